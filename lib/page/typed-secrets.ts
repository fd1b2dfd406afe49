// Tells the worker and the relay what goes into secret fields, and whether the person put it there.

import type { KnownSecret } from '../model/value';
import { type Author, tellRelay } from './catch/frame-status';
import { boxesWith, secretIn } from './describe/field';
import { everyElement, focusedElement, isElement, isTextBox, matches, textOf } from './dom';
import { randomId } from './random-id';

const MOST_TEXTS = 50;

interface Entry {
  slot: string;
  text: string;
  /** It is what was left after deleting, and no secret of its own. */
  isRemnant: boolean;
}

const entries = new WeakMap<Element, Entry>();
const agentTextIn = new WeakMap<Element, string>();
const filledByOthers = new WeakSet<Element>();
let agentTexts: string[] = [];
/** By slot. Where no agent is near, a secret does not leave its frame. */
const kept = new Map<string, KnownSecret>();

/** Sites regroup what is typed, change its case, and copy it to other fields. */
const bare = (text: string) => text.replace(/[\s/-]/g, '').toLowerCase();

const isAgents = (text: string) => agentTexts.some((each) => each.includes(bare(text)));

/** The agent knows the `result` of its typing, unless that keeps some of the person's text. */
export function noteAgentTyping(field: Element, typed: string, result: string): void {
  const known = typed === result || isAgents(textOf(field)) ? result : typed;
  if (!known || !secretIn(field)) return;
  agentTextIn.set(field, known);
  const text = bare(known);
  agentTexts = [...agentTexts.filter((each) => !text.startsWith(each)), text].slice(-MOST_TEXTS);
}

/** A password manager's fill asks as an agent's would, but its text is the person's. */
export function noteAuthor(element: Element, { isPresumed }: Author): void {
  if (isPresumed) filledByOthers.add(element);
  else filledByOthers.delete(element);
}

function keep(secret: KnownSecret): void {
  kept.set(secret.slot, secret);
  const [oldest = ''] = kept.keys();
  if (kept.size > MOST_TEXTS) kept.delete(oldest);
}

export function tellKeptSecrets(): void {
  for (const secret of kept.values()) tell(secret);
  kept.clear();
}

function tell(secret: KnownSecret): void {
  // The relay must know before the page's handlers can send it, which the way by the worker is not.
  if (secret.isPersons) tellRelay({ type: 'secret', secret });
  if (chrome.runtime?.id) chrome.runtime.sendMessage(secret).catch(() => {});
}

function report(field: Element, isFinal: boolean, to = tell): void {
  const kind = isTextBox(field) && secretIn(field);
  if (!kind) return;
  const boxes = boxesWith(field);
  const [first = field] = boxes;
  const text = boxes.length ? boxes.map(textOf).join('') : textOf(field);
  const last = entries.get(first);
  if (text !== (last?.text ?? '')) {
    // What is half typed gives way to the whole. What is typed over was a secret too, and stays.
    const replaces = last?.slot && (last.isRemnant || text.startsWith(last.text));
    const slot = replaces ? last.slot : randomId();
    entries.set(first, { slot, text, isRemnant: !!last?.text.startsWith(text) });
    const isEachAgents =
      boxes.length > 0 && boxes.every((box) => (agentTextIn.get(box) ?? '') === textOf(box));
    const isPersons =
      matches(field, ':autofill') || filledByOthers.has(field) || !(isEachAgents || isAgents(text));
    to({ text, kind, slot, source: origin, isPersons, isSplit: boxes.length > 0 });
  }
  const entry = entries.get(first);
  if (isFinal && entry && !boxes.length) entry.slot = '';
}

/** An `input` or a `change`, once the gate has had its say. */
export function noteEdit(event: Event, isInReach: boolean): void {
  const [target] = event.composedPath();
  // A closed shadow root hides the field from the event.
  const field = isElement(target) && isTextBox(target) ? target : focusedElement();
  if (field && (!event.cancelBubble || matches(field, ':autofill')))
    report(field, event.type === 'change', isInReach ? tell : keep);
}

/** An agent has come, and the relay may be newer than what the fields hold. */
export function reportFilledFields(): void {
  for (const field of everyElement()) {
    if (!isTextBox(field) || !field.value) continue;
    // A key that the site shows is there to be copied.
    if (secretIn(field) === 'key' && field.value === field.defaultValue) continue;
    entries.delete(field);
    report(field, false);
  }
}
