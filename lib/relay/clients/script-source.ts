import { parseUrl, stringsIn } from '../../model/plain-data';
import { type Command, stringIn } from '../cdp/command';
import { evaluatedCode } from './playwright-code';

/** The parameter that holds the code, by method. */
export const SOURCE_PARAMS = new Map([
  ['Runtime.evaluate', 'expression'],
  ['Runtime.compileScript', 'expression'],
  ['Runtime.callFunctionOn', 'functionDeclaration'],
  ['Page.addScriptToEvaluateOnNewDocument', 'source'],
  ['Page.addScriptToEvaluateOnLoad', 'scriptSource'],
  ['Page.reload', 'scriptToEvaluateOnLoad'],
]);

export const isScriptUrl = ({ method, params }: Command): boolean =>
  method === 'Page.navigate' && parseUrl(stringIn(params, 'url') ?? '')?.protocol === 'javascript:';

/** No client's helper has a use for these. */
export const MAY_SEND =
  /\b(fetch|XMLHttpRequest|sendBeacon|WebSocket|postMessage|import|Function)\b|document\.write|\.submit\(/;

/** The texts that the command passes to its function. */
export function textArgumentsOf({ params }: Command): string[] {
  const passed = Array.isArray(params.arguments) ? params.arguments : [];
  return stringsIn([evaluatedCode(params)?.written, passed.map((argument) => argument?.value)]);
}

/** The code that the command runs, or empty. */
export function sourceOf(command: Command): string {
  const name = isScriptUrl(command) ? 'url' : SOURCE_PARAMS.get(command.method);
  return (name && (evaluatedCode(command.params)?.code ?? stringIn(command.params, name))) ?? '';
}
