// What a radio button, box or switch answers.

import { attribute, closest, firstLabelOf, is, lineage, matches, rootOf } from '../dom';
import { isPage, roles } from './tree';
import { piecesOf, wordsOf } from './words';

export const TICKS = `input[type=checkbox],input[type=radio],${roles('checkbox,radio,switch,menuitemcheckbox,menuitemradio')}`;
const GROUPS = `fieldset,${roles('radiogroup,group')}`;
const LEVELS = 4;

export const labelledBy = (element: Element): string =>
  (element.ariaLabelledByElements ?? [])
    .filter((label) => label !== element)
    .map((label) => label.textContent?.trim())
    .join(' ');

function nameOfGroup(group: Element): string {
  const legend = is(group, 'fieldset') && group.querySelector(':scope>legend');
  return labelledBy(group) || attribute(group, 'aria-label') || (legend ? wordsOf(legend) : '');
}

/** The last text before the element, unless another field lies between them. */
export function textBefore(element: Element, fields: string): string {
  for (const node of lineage(element).slice(0, LEVELS)) {
    if (isPage(node) || (node !== element && matches(node, 'form,dialog,[role=dialog]'))) break;
    let before = node.previousSibling;
    for (let step = 0; before && step < 6; step++, before = before.previousSibling) {
      const text = before.nodeType === Node.TEXT_NODE ? before.nodeValue?.trim() : '';
      if (text && /[\p{L}\p{N}]/u.test(text)) return text;
      if (before.nodeType !== Node.ELEMENT_NODE) continue;
      const sibling = before as Element;
      if (matches(sibling, `${fields},article,[role=article]`) || sibling.querySelector(fields))
        return '';
      const [first] =
        sibling.checkVisibility() && !matches(sibling, 'button')
          ? piecesOf(sibling, { elements: 20 })
          : [];
      if (first) return first.text;
    }
  }
  return '';
}

/** The first answer of the set, with its label. */
function firstAnswer(tick: Element): Element {
  const name = attribute(tick, 'name');
  const root = rootOf(tick) as ParentNode;
  const first = name
    ? root.querySelector(`input[name="${CSS.escape(name)}"]`)
    : matches(tick, '[role=radio]') && tick.parentElement?.querySelector('[role=radio]');
  const label = first && firstLabelOf(first);
  return label && label.nextElementSibling === first ? label : first || tick;
}

export function questionOf(tick: Element): string {
  const group = closest(tick, GROUPS);
  const named = group && nameOfGroup(group);
  if (named) return named;
  const text = textBefore(firstAnswer(tick), `${TICKS},input:not([type=hidden]),select,textarea`);
  // A box has a label of its own, and the text before it may be about anything.
  const hasLabel = firstLabelOf(tick) || attribute(tick, 'aria-label') || labelledBy(tick);
  const isOneOfSet = matches(tick, '[type=radio],[role=radio]');
  return isOneOfSet || !hasLabel || /[?？:：]$/.test(text) ? text : '';
}
