// Whether a call stack shows that an agent's script made a request.
import type { Protocol } from 'devtools-protocol';
import { AGENT_SCRIPT_PREFIX } from '../../model/names';
import type { Chrome } from '../cdp/chrome';
import { within } from '../cdp/waiting';
import { EXTENSION_ORIGIN } from '../hiding/urls';
import { enableDebugger } from '../scripts/evaluated-scripts';

type CallFrame = Protocol.Runtime.CallFrame;

export interface Suspect {
  session: string;
  /** Where the agent's script called into the page's code, if the request came from there. */
  entry?: CallFrame;
}

/** Calls that only raise an event. What the page's handler then sends is the page's own. */
const RAISES_EVENT =
  /^(focus|blur|click|select|setSelectionRange|scroll(To|By|IntoView(IfNeeded)?)?|dispatchEvent|execCommand|requestSubmit|reset|(check|report)Validity|showModal|(show|hide|toggle)Popover)\s*\(/;

const SOURCE_MS = 2000;

/** Looks from the innermost call outward. A frame of our extension means the replay of something allowed. */
export function suspectIn(frames: CallFrame[]): Suspect | undefined {
  const index = frames.findIndex(
    ({ url }) => url.startsWith(AGENT_SCRIPT_PREFIX) || url.startsWith(EXTENSION_ORIGIN),
  );
  const frame = frames[index];
  if (!frame?.url.startsWith(AGENT_SCRIPT_PREFIX)) return undefined;
  const throughPage = frames.slice(0, index).some(({ url }) => url !== '');
  return {
    session: frame.url.slice(AGENT_SCRIPT_PREFIX.length).replace(/\/.*/, ''),
    entry: throughPage ? frame : undefined,
  };
}

/** The stack is the same for `api.remove()` and for `field.focus()`, so the source has to tell. */
export async function onlyRaisedEvent(
  chrome: Chrome,
  targetId: string,
  { scriptId, lineNumber, columnNumber }: CallFrame,
): Promise<boolean> {
  const cdpSession = await chrome.attach(targetId);
  if (!cdpSession) return false;
  const reading = enableDebugger(chrome, cdpSession).then(() =>
    chrome.send(cdpSession, 'Debugger.getScriptSource', { scriptId }),
  );
  const source = (await within(SOURCE_MS, reading))?.result?.scriptSource ?? '';
  void chrome.detach(cdpSession);
  const line = source.split(/\r\n|[\n\r\u2028\u2029]/)[lineNumber] ?? '';
  return RAISES_EVENT.test(line.slice(columnNumber));
}
