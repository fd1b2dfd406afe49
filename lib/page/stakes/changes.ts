// What fields held before the agent changed them.

import { attribute, closest, firstLabelOf, is, matches, navigationOf, rootOf } from '../dom';
import { contentOf, fieldAt, isTicked } from './contents';
import { noteSetByAgent } from './hidden-fields';
import { visibleLabel } from './label';
import { noteTouched } from './touched';

const RADIOS = 'input[type=radio],[role=radio]';

/**
 * Kept on the element, because an editor in a frame is changed there and saved from the document
 * around it. A property that a content script sets is hidden from the page.
 */
const ORIGINAL = Symbol.for('countersign.original');

interface Original {
  text: string;
  view: string | undefined;
}

const originalIn = (field: Element): Original | undefined => Reflect.get(field, ORIGINAL);

export const isRadio = (field: Element): boolean => matches(field, RADIOS);

export const answerOf = (radio: Element): string =>
  (is(radio, 'input') ? '' : radio.textContent?.trim()) ||
  (firstLabelOf(radio) || matches(radio, '[aria-label],[aria-labelledby]')
    ? visibleLabel(radio)
    : '') ||
  radio.nextSibling?.textContent?.trim() ||
  attribute(radio, 'value') ||
  '';

function setOf(radio: Element): Element[] {
  const name = attribute(radio, 'name');
  const set = name
    ? (rootOf(radio) as ParentNode).querySelectorAll(`[type=radio][name="${CSS.escape(name)}"]`)
    : (closest(radio, '[role=radiogroup]') ?? radio.parentElement)?.querySelectorAll(RADIOS);
  return [...(set ?? [radio])].filter(
    (other) => Reflect.get(other, 'form') === Reflect.get(radio, 'form'),
  );
}

/** For a radio button, the answer that its set gives. */
export function currentValueOf(field: Element): string {
  if (!isRadio(field)) return contentOf(field);
  const chosen = setOf(field).find(isTicked);
  return chosen ? answerOf(chosen) : '';
}

/** A one-page app may show another record in the same fields. */
const viewOf = (field: Element) =>
  field.ownerDocument === document ? navigationOf()?.currentEntry?.key : undefined;

function originalOf(field: Element): string | undefined {
  const original = originalIn(field);
  const view = viewOf(field);
  return view === undefined || original?.view === view ? original?.text : undefined;
}

/** The agent is about to act on this element. */
export function noteOriginal(element: Element): void {
  const field = fieldAt(element);
  if (field) noteTouched(field);
  if (!field || originalOf(field) !== undefined) return;
  const original: Original = { text: currentValueOf(field), view: viewOf(field) };
  for (const each of isRadio(field) ? setOf(field) : [field]) Reflect.set(each, ORIGINAL, original);
}

/** An agent's script is about to set the field, which raises no event. */
export function noteAgentWrite(field: Element): void {
  noteOriginal(field);
  noteSetByAgent(field);
}

/** Absent if the agent has not changed the field. */
export function formerValueOf(field: Element): string | undefined {
  const original = originalOf(field);
  return original === undefined || original === currentValueOf(field) ? undefined : original;
}

/** They were saved, so the next change starts from what they hold now. */
export function forgetOriginals(fields: Element[]): void {
  for (const field of fields)
    for (const each of isRadio(field) ? setOf(field) : [field])
      Reflect.deleteProperty(each, ORIGINAL);
}
