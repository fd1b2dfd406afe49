// Whose script is running. Chrome hides the main world's frames from a content script, so the
// main-world script reads them. A caller in any other world leaves the stack empty.
import { AGENT_SCRIPT_PREFIX, EXTENSION_ID } from '../../model/names';
import { type Request, TO_PAGE } from './world-signals';

/** `marked`: named by the relay. `tool`: named by another client or extension. `nameless`: evaluated. */
export type Caller = { from: 'page' | 'tool' | 'nameless' } | { from: 'marked'; session: string };

let answer: string | undefined;

export function askMainWorld(request: Request): void {
  performance.dispatchEvent(new CustomEvent(TO_PAGE, { detail: request }));
}

export function hearStack(stack: string): void {
  answer ??= stack;
}

export function callerIn(line: string): Caller | undefined {
  if (!/:\d+:\d+\)?$/.test(line) || line.includes(EXTENSION_ID)) return undefined;
  const session = /^[\w-]+/.exec(line.split(AGENT_SCRIPT_PREFIX)[1] ?? '')?.[0];
  if (session) return { from: 'marked', session };
  if (/pptr:|chrome-extension:/.test(line)) return { from: 'tool' };
  // Sites name their evaluated modules too: "webpack://…", or TiddlyWiki's "$:/core/…".
  return { from: /[\w$]:\/|about:/.test(line) ? 'page' : 'nameless' };
}

/** Innermost first. */
export function callers(): Caller[] {
  answer = undefined;
  askMainWorld('stack');
  return (answer ?? '').split('\n').flatMap((line) => callerIn(line) ?? []);
}
