// Every script of an agent is named after its session, so that a call stack tells whose it is.
import { AGENT_SCRIPT_PREFIX } from '../model/names';
import { z } from '../model/zod';
import { type Command, type Params, stringIn } from './command';
import { parseUrl } from './urls';

const SOURCE_PARAMS: Record<string, string> = {
  'Runtime.evaluate': 'expression',
  'Runtime.compileScript': 'expression',
  'Runtime.callFunctionOn': 'functionDeclaration',
  'Page.addScriptToEvaluateOnNewDocument': 'source',
  'Page.addScriptToEvaluateOnLoad': 'scriptSource',
  'Page.reload': 'scriptToEvaluateOnLoad',
};

const PlaywrightArguments = z.tuple(
  [z.unknown(), z.unknown(), z.unknown(), z.object({ value: z.string() })],
  z.unknown(),
);

/** Playwright passes the caller's code as an argument, to a function of its own that evals it. */
function playwrightArguments({ params }: Command) {
  if (!stringIn(params, 'functionDeclaration')?.includes('utilityScript.evaluate(')) return;
  return PlaywrightArguments.safeParse(params.arguments).data;
}

export const isScriptUrl = ({ method, params }: Command): boolean =>
  method === 'Page.navigate' && parseUrl(stringIn(params, 'url') ?? '')?.protocol === 'javascript:';

/** The code that the command runs, or empty. */
export function sourceOf(command: Command): string {
  const name = isScriptUrl(command) ? 'url' : SOURCE_PARAMS[command.method];
  return playwrightArguments(command)?.[3].value ?? stringIn(command.params, name ?? '') ?? '';
}

export function marked(command: Command, session: string): Params {
  const { method, params } = command;
  // Of several such comments, the last one counts.
  const mark = `\n//# sourceURL=${AGENT_SCRIPT_PREFIX}${session}\n`;
  if (isScriptUrl(command)) return { ...params, url: params.url + encodeURIComponent(mark) };
  const name = SOURCE_PARAMS[method];
  const source = name && stringIn(params, name);
  if (!name || !source) return params;
  const inner = playwrightArguments(command);
  return {
    ...params,
    [name]: source + mark,
    ...(inner && { arguments: inner.with(3, { value: inner[3].value + mark }) }),
  };
}
