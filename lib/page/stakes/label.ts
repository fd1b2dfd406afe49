// A field's name as the person sees it.

import { labelOf } from '../describe/field';
import { attribute, is, lineage, matches } from '../dom';
import { labelledBy, textBefore } from './question';
import { namedAs } from './tree';

const OTHER_FIELDS = 'input:not([type=hidden]),select,textarea,[contenteditable=true]';
const LABEL_LENGTH = 60;

const isNamedRow = namedAs('row');

const tidy = (label: string) =>
  label
    .replace(/\s+/g, ' ')
    .replace(/[\s:：*]+$/, '')
    .trim();

/** The frame of an editor that is all of its document. */
function frameOf(field: Element): Element | undefined {
  const { body, defaultView } = field.ownerDocument;
  const isAlone =
    field === body ||
    (field.parentElement === body && body.querySelectorAll(OTHER_FIELDS).length === 1);
  return (isAlone && defaultView?.frameElement) || undefined;
}

/** In a row of many cells, the text before a field is another value. Its column names it, if anything does. */
function labelOfColumn(field: Element): string | undefined {
  const cell = lineage(field)
    .slice(1, 4)
    .find((node) => (node.parentElement?.childElementCount ?? 0) > 3);
  const row = cell?.parentElement;
  if (!cell || !row || !(matches(row, 'tr,[role=row]') || isNamedRow(row))) return undefined;
  if (cell.querySelector('label') || cell.previousElementSibling?.matches('label'))
    return undefined;
  const header = is(cell, 'td') && cell.closest('table')?.tHead?.rows[0]?.cells[cell.cellIndex];
  return header ? header.innerText : '';
}

function labelBeside(field: Element): string {
  const column = labelOfColumn(field);
  if (column !== undefined) return column;
  // Chips lie between a label and its input, so the row's own label counts first.
  const first = field.parentElement?.firstElementChild;
  const isOnlyField = () => field.parentElement?.querySelectorAll(OTHER_FIELDS).length === 1;
  const text =
    is(first, 'label') && !first.control && isOnlyField()
      ? (first.textContent ?? '')
      : textBefore(field, OTHER_FIELDS);
  return text.length <= LABEL_LENGTH ? text : '';
}

export function visibleLabel(field: Element): string {
  const hint = (...names: string[]) => names.map((name) => attribute(field, name)).find(Boolean);
  const frame = frameOf(field);
  return tidy(
    labelledBy(field) ||
      labelOf(field).trim() ||
      hint('placeholder', 'aria-placeholder', 'data-placeholder', 'title') ||
      (frame ? visibleLabel(frame) : labelBeside(field)),
  );
}
