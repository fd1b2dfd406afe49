// What a client's command does in a tab that could make the page send something.
import { stringsIn } from '../../model/plain-data';
import type { TabEvent } from '../../model/request';
import { type Reach, reachOf } from '../../policy/requests/script';
import { type Command, numberIn, stringIn } from '../cdp/command';
import { Recent } from '../cdp/waiting';
import { isScriptUrl, sourceOf, textArgumentsOf } from '../clients/script-source';

/** They change the page, or what it is served, with no script of their own. */
const EDITS_PAGE =
  /^(DOM\.(copyTo|moveTo|redo|remove(Attribute|Node)|set(Attribute|NodeName|NodeValue|OuterHTML)\w*|undo)|CSS\.(addRule|setStyleSheetText|setStyleTexts)|Page\.setDocumentContent|Fetch\.fulfillRequest|WebMCP\.invoke\w*|Runtime\.runScript|ServiceWorker\.(deliver|dispatch)\w+|DOMStorage\.set\w+|Autofill\.trigger|Network\.replayXHR)$/;
const LONGEST_TEXT = 100_000;
const LONGEST_KEPT = 10_000;

/** Clients send the same few scripts again and again. */
const reaches = new Recent<string, Reach>(500);

const described = (source: string, texts: string[]) =>
  [source, ...texts.map((text) => JSON.stringify(text))]
    .map((each) => each.slice(0, LONGEST_TEXT))
    .join('\n');

/** `code` is what the command runs for the client's caller. */
export function causeOfScript(command: Command, code: string): TabEvent | undefined {
  if (command.method === 'Runtime.runScript') return { type: 'script' };
  if (isScriptUrl(command)) return { type: 'script', source: described(sourceOf(command), []) };
  if (!code.trim()) return undefined;
  const reach = reaches.get(code) ?? reachOf(code);
  if (code.length < LONGEST_KEPT) reaches.set(code, reach);
  if (reach === 'reads') return undefined;
  if (reach === 'scrolls') return { type: 'scroll' };
  if (reach === 'focuses') return { type: 'key' };
  const texts = textArgumentsOf(command)
    .filter((text) => !text.includes(code))
    .slice(0, 100);
  return { type: 'script', source: described(code, texts), direct: reach === 'controls' };
}

export const visitTo = (url: string | undefined): TabEvent => ({
  type: 'visit',
  url,
  isJudged: true,
});

/** For a command that runs no script. An action is noted by the worker, when it runs. */
export function causeOf({ method, params }: Command): TabEvent | undefined {
  const type = stringIn(params, 'type');
  if (method === 'Page.navigate') return visitTo(stringIn(params, 'url'));
  if (method === 'Page.navigateToHistoryEntry') return { type: 'visit' };
  if (method === 'Page.reload') return { type: 'reload' };
  if (type === 'mouseWheel' || /^Input\.synthesize(Scroll|Pinch)/.test(method))
    return { type: 'scroll' };
  if (type === 'mouseMoved') return numberIn(params, 'buttons') ? undefined : { type: 'hover' };
  if (method === 'DOM.focus' || (method === 'Input.dispatchKeyEvent' && type !== 'keyUp'))
    return { type: 'key' };
  if (!EDITS_PAGE.test(method)) return undefined;
  const texts = method === 'Fetch.fulfillRequest' ? [] : stringsIn(params).slice(0, 100);
  return { type: 'script', source: described(method, texts) };
}
