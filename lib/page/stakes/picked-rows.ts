// A selection that nothing in the markup shows: the rows whose leading box the agent has pressed.

import { attribute, isWithin, lineage } from '../dom';
import { type Items, identityOf, nameOfItem } from './item';
import { walk } from './tree';
import { piecesOf } from './words';

const REMEMBERED = 200;

/** By the row's identity, since a list may draw it anew or reuse its element. */
const picked = new Map<string, { row: Element; name: string }>();

const keyOf = (row: Element) => JSON.stringify(identityOf(row));

/** A box has no words, and comes before those of its row. */
function isLeadingBox(control: Element, row: Element): boolean {
  const first = piecesOf(row)[0]?.element;
  if (!first || control.textContent?.trim() || isWithin(first, control)) return false;
  return !!(control.compareDocumentPosition(first) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** Gives a function that notes the press of this control, if it is a row's box. */
export function pickingOf(control: Element, row: Element): (() => void) | undefined {
  if (!isLeadingBox(control, row)) return undefined;
  const [key, name] = [keyOf(row), nameOfItem(row)];
  return () => {
    if (!picked.delete(key) && picked.size < REMEMBERED) picked.set(key, { row, name });
  };
}

export const forgetPicked = (): void => picked.clear();

/** The page agrees: by the control it says "2 selected" or "2 payments". Gives that word. */
function wordCounting(control: Element, count: number): string | undefined {
  const pattern = new RegExp(`^\\(?${count}\\)?(?: (\\p{L}+)|$)|\\(${count}\\)$`, 'u');
  let match: RegExpExecArray | null | undefined;
  for (const node of lineage(control).slice(0, 4))
    walk(node, { left: 80 }, (element) => {
      const own = [...element.childNodes]
        .slice(0, 10)
        .map((child) => (child.nodeType === Node.TEXT_NODE ? child.nodeValue : ''));
      match ??= pattern.exec(own.join('').trim());
      return !match;
    });
  return match ? (match[1] ?? '') : undefined;
}

export function pickedRowsNear(control: Element): Items | undefined {
  // Rows that were picked for an earlier step have since been deleted or moved.
  for (const [key, { row }] of picked)
    if (!row.isConnected || keyOf(row) !== key) picked.delete(key);
  const word = picked.size ? wordCounting(control, picked.size) : undefined;
  if (word === undefined) return undefined;
  const rows = [...picked.values()];
  return {
    of: 'selection',
    count: rows.length,
    names: rows.map(({ name }) => name),
    noun: rows.length > 1 && word.endsWith('s') ? word : undefined,
    // A selection that moves leaves a row's classes changed, whatever they are called.
    identity: [...picked].map(([key, { row }]) => [key, attribute(row, 'class')]),
  };
}
