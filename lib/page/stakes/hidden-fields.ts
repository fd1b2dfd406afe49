// Which hidden fields an approval is bound to. One may name the record to delete, and another only tell the time.

import { secretNamed } from '../../model/secrets';
import { attribute, isElement, matches } from '../dom';

const DECIDES =
  /(^|[\W_])(id|ids|to|b?cc|amount|price|total|sum|qty|quantity|account|iban|recipient|action|method|role)($|[\W_])|[a-z]Ids?$/;
const KEEPS_TIME =
  /stamp|nonce|tick|elapsed|heartbeat|clock|captcha|(^|[\W_])(ts|now)($|[\W_])|time_?(on|spent)/i;
const NEAR_NOW_MS = 3_600_000;
/** One change may be the page's answer to something. This many, with nobody acting, are a timer's. */
const TIMER_CHANGES = 2;

const unpromptedChanges = new WeakMap<Element, { count: number; since: number }>();
const setByAgent = new WeakSet<Element>();
const boundValues = new WeakMap<Element, string>();
let actionsRun = 0;

/** Setting a hidden field's value sets its attribute. */
function countChanges(records: MutationRecord[]): void {
  for (const field of new Set(records.map(({ target }) => target))) {
    if (!isElement(field) || !matches(field, '[type=hidden]')) continue;
    const earlier = unpromptedChanges.get(field);
    const goesOn = earlier && (earlier.since === actionsRun || earlier.count >= TIMER_CHANGES);
    unpromptedChanges.set(field, { count: goesOn ? earlier.count + 1 : 1, since: actionsRun });
  }
}

let observer: MutationObserver | undefined;
const stopWatching = () => observer?.disconnect();

export function watchHiddenFields(signal: AbortSignal): void {
  observer ??= new MutationObserver(countChanges);
  observer.observe(document, { subtree: true, attributeFilter: ['value'] });
  signal.addEventListener('abort', stopWatching);
}

export function noteActionRan(): void {
  actionsRun++;
}

export function noteSetByAgent(field: Element): void {
  setByAgent.add(field);
}

function tellsTheTime(value: string): boolean {
  const times = /^\d{10,13}(\.\d+)?$/.test(value)
    ? [Number(value), Number(value) * 1000]
    : [/\d:\d\d:\d\d/.test(value) ? Date.parse(value) : 0];
  return times.some((time) => Math.abs(time - Date.now()) < NEAR_NOW_MS);
}

const lettersOf = (text: string) => text.replace(/<[^>]*>|&\w+;|[^\p{L}\p{N}]/gu, '');

function changesByItself(field: Element, value: string, editorTexts: string[]): boolean {
  const name = attribute(field, 'name') ?? '';
  if (setByAgent.has(field) || DECIDES.test(name)) return false;
  return (
    secretNamed(name) === 'key' ||
    KEEPS_TIME.test(name) ||
    tellsTheTime(value) ||
    (unpromptedChanges.get(field)?.count ?? 0) >= TIMER_CHANGES ||
    // It has caught up with an editor, whose text the card showed.
    editorTexts.some((text) => text && lettersOf(text) === lettersOf(value))
  );
}

/** The value that an approval is bound to: for a field that changes by itself, the one that it was first bound with. */
export function boundValueOf(field: Element, value: string, editorTexts: string[]): string {
  const earlier = boundValues.get(field);
  if (earlier !== undefined && earlier !== value && changesByItself(field, value, editorTexts))
    return earlier;
  boundValues.set(field, value);
  return value;
}
