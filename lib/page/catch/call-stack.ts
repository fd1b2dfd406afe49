// Whose script is running. Chrome hides the main world's frames from a content script, so the
// main-world script reads them. A caller in any other world leaves the stack empty.
import { AGENT_SCRIPT_PREFIX, EXTENSION_ID } from '../../model/names';
import { type MainWorldRequest, TO_PAGE } from './world-signals';

/** `marked`: named by the relay. `tool`: named by another client or extension. `nameless`: evaluated. */
export type Caller =
  | { from: 'page'; name: string }
  | { from: 'tool' | 'nameless' }
  /** `script` tells apart the scripts of a session. */
  | { from: 'marked'; session: string; script?: string };

let answer: string | undefined;

export function askMainWorld(request: MainWorldRequest): void {
  performance.dispatchEvent(new CustomEvent(TO_PAGE, { detail: request }));
}

export function hearStack(stack: string): void {
  answer ??= stack;
}

export function callerIn(line: string): Caller | undefined {
  if (!/:\d+:\d+\)?$/.test(line) || line.includes(EXTENSION_ID)) return undefined;
  const [, session, script] =
    /^([\w-]+)(?:\/(\d+))?/.exec(line.split(AGENT_SCRIPT_PREFIX)[1] ?? '') ?? [];
  if (session) return { from: 'marked', session, script };
  if (/pptr:|chrome-extension:/.test(line)) return { from: 'tool' };
  // Sites name their evaluated modules too: "webpack://…", or TiddlyWiki's "$:/core/…".
  if (!/[\w$]:\/|about:/.test(line)) return { from: 'nameless' };
  return { from: 'page', name: /at (.*?) \(/.exec(line)?.[1] ?? '' };
}

/**
 * jQuery and its kin do not dispatch an event to their handlers. `trigger()` calls those itself, and
 * raises the browser's event afterwards, for its default action.
 */
export const hasRunHandlers = (stack: Caller[]): boolean =>
  stack[0]?.from === 'page' &&
  stack.some((caller) => caller.from === 'page' && caller.name === 'Object.trigger');

/** Whether the page's own code is making the call. A setter that a framework put on a field is not that. */
export function isCalledByPage(stack: Caller[]): boolean {
  const isSetter = (caller: Caller) => caller.from === 'page' && /(^|\.)set\b/.test(caller.name);
  return stack.find((caller) => !isSetter(caller))?.from === 'page';
}

/** Innermost first. */
export function callers(): Caller[] {
  answer = undefined;
  askMainWorld('stack');
  return (answer ?? '').split('\n').flatMap((line) => callerIn(line) ?? []);
}
