// Every script of an agent is named after its session, so that a call stack tells whose it is.

import { AGENT_SCRIPT_PREFIX } from '../../model/names';
import { parseUrl } from '../../model/plain-data';
import { type Command, type Params, stringIn } from '../cdp/command';
import { evaluatedCode } from '../clients/playwright-code';

const SOURCE_PARAMS = new Map([
  ['Runtime.evaluate', 'expression'],
  ['Runtime.compileScript', 'expression'],
  ['Runtime.callFunctionOn', 'functionDeclaration'],
  ['Page.addScriptToEvaluateOnNewDocument', 'source'],
  ['Page.addScriptToEvaluateOnLoad', 'scriptSource'],
  ['Page.reload', 'scriptToEvaluateOnLoad'],
]);

export const isScriptUrl = ({ method, params }: Command): boolean =>
  method === 'Page.navigate' && parseUrl(stringIn(params, 'url') ?? '')?.protocol === 'javascript:';

/** The code that the command runs, or empty. */
export function sourceOf(command: Command): string {
  const name = isScriptUrl(command) ? 'url' : SOURCE_PARAMS.get(command.method);
  return (name && (evaluatedCode(command.params)?.code ?? stringIn(command.params, name))) ?? '';
}

export function marked(command: Command, session: string): Params {
  // Of several such comments, the last one counts.
  const mark = `\n//# sourceURL=${AGENT_SCRIPT_PREFIX}${session}\n`;
  if (isScriptUrl(command)) {
    return { ...command.params, url: command.params.url + encodeURIComponent(mark) };
  }
  const name = SOURCE_PARAMS.get(command.method);
  if (!name || !stringIn(command.params, name)) return command.params;
  const params = evaluatedCode(command.params)?.followedBy(mark) ?? command.params;
  return { ...params, [name]: params[name] + mark };
}
