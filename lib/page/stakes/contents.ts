// What a field holds, for native fields and for those that a page builds itself.

import { attribute, is, isRichText, lineage, matches } from '../dom';
import { TICKS } from './question';
import { namedAs, roles, walk } from './tree';

/** Code editors that draw their text beside an empty textarea. */
export const DRAWN_EDITORS = '.CodeMirror,.monaco-editor,.ace_editor';
const DRAWN_LINES = '.CodeMirror-line,.view-line,.ace_line';
const NATIVE =
  'textarea,select,input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image])';
const WIDGETS = `${DRAWN_EDITORS},${roles('checkbox,radio,switch,slider,spinbutton,textbox')},[role=combobox]:not(:has(input))`;
const FIELDS = `${NATIVE},${WIDGETS}`;

export const isChip = namedAs(
  'chip|chip root|pill|token|tag|recipient|(multi|single) ?value|selection item',
);

export const isField = (element: Element): boolean =>
  matches(element, FIELDS) || isRichText(element);

export const isNative = (element: Element): boolean => matches(element, NATIVE);

export const isMultiline = (field: Element): boolean =>
  matches(field, `textarea,${DRAWN_EDITORS}`) ||
  (isRichText(field) && attribute(field, 'aria-multiline') !== 'false');

/** The field that an action on this element changes. */
export function fieldAt(element: Element): Element | undefined {
  const line = lineage(element);
  return (
    line.find((node) => matches(node, DRAWN_EDITORS)) ??
    line.findLast(isRichText) ??
    (isField(element) || matches(element, 'input[type=hidden]') ? element : undefined)
  );
}

export const isTicked = (tick: Element): boolean =>
  is(tick, 'input') ? tick.checked : attribute(tick, 'aria-checked') === 'true';

/** The wrappers that hold this field and no other, the nearest first. */
export function wrappersOf(field: Element, levels: number): Element[] {
  const line = lineage(field).slice(1, levels + 1);
  const isShared = (node: Element) =>
    matches(node, 'form,body') ||
    [
      ...node.querySelectorAll(`${NATIVE},iframe,[contenteditable]:not([contenteditable=false])`),
    ].some((other) => other !== field && !field.contains(other) && other.checkVisibility());
  const end = line.findIndex(isShared);
  return end < 0 ? line : line.slice(0, end);
}

/** The tags or choices that stand before an input, which is itself empty. */
function chipsBeside(input: Element): string[] {
  const chips: string[] = [];
  const wrapper = wrappersOf(input, 3).at(-1);
  if (wrapper)
    walk(wrapper, { left: 150 }, (element) => {
      if (!isChip(element) || element.contains(input)) return true;
      chips.push((element.textContent ?? '').replace(/[×✕]\s*$/, '').trim());
      return false;
    });
  return chips.filter(Boolean);
}

function richTextOf(editor: HTMLElement): string {
  const pictures = [...editor.querySelectorAll('img[src]')].map(
    (image) => `[${attribute(image, 'alt') || 'image'}]`,
  );
  // A link's words need not say where it leads.
  const links = [...editor.querySelectorAll('a[href]')]
    .map((link) => attribute(link, 'href') ?? '')
    .filter((href) => !editor.textContent?.includes(href.replace(/^mailto:|\/$/g, '')));
  return [
    editor.innerText.replace(/[\u200b\ufeff]/g, '').trim(),
    ...pictures,
    ...links.map((href) => `<${href}>`),
  ]
    .join('\n')
    .trim();
}

export function contentOf(field: Element): string {
  if (matches(field, TICKS)) return isTicked(field) ? 'on' : 'off';
  if (matches(field, DRAWN_EDITORS))
    return [...field.querySelectorAll(DRAWN_LINES)]
      .map((line) => line.textContent?.replace(/\u200b/g, ''))
      .join('\n');
  if (is(field, 'select')) return [...field.selectedOptions].map(({ label }) => label).join(', ');
  if (is(field, 'textarea')) return field.value;
  if (is(field, 'input'))
    return field.files
      ? [...field.files].map(({ name }) => name).join(', ')
      : field.value || chipsBeside(field).join(', ');
  if (isRichText(field)) return richTextOf(field as HTMLElement);
  return (
    attribute(field, 'aria-valuetext') ??
    attribute(field, 'aria-valuenow') ??
    (field.textContent ?? '').trim()
  );
}
