// The row, list item, tile or comment that a control is in.

import { isControl } from '../describe/target';
import { attribute, closest, is, isWithin, lineage, matches, tagOf } from '../dom';
import { isPopup } from './popup';
import { elementsIn, isPage, namedAs, neighboursOf, roles, walk } from './tree';
import { piecesOf, steadyWordsOf, wordsOf } from './words';

const ITEMS = `tr,li,article,${roles('row,listitem,article,option,treeitem')}`;
const ROWS = `tr,li,${roles('row,listitem,option')}`;
const NEVER_ITEMS = `td,th,tbody,table,ul,ol,main,label,${roles('cell,gridcell,main,list,grid,tab,menuitem')}`;
const CHROME = `thead,tfoot,${roles('toolbar,menubar,tablist')}`;
const KEY_ATTRIBUTE = /^data-(?!test|qa|cy|react|v-)([\w-]*-)?(id|uid|key|uuid)$/;
const LEVELS = 20;
const TWIN_SEARCH = 250;

const isNamedItem = namedAs(
  'item|tile|card|comment|entry|post|message|mail|note|task|todo|product|file|result',
);
const isNamedRow = namedAs('row|line');
const isNamedChrome = namedAs(
  'toolbar|nav item|menu item|toolbar item|form item|header|head|footer|bar|actions',
);

/** Things that an action is about, before they are masked. */
export interface Items {
  of: 'row' | 'selection' | 'open';
  count: number;
  names: string[];
  noun?: string;
  /** Those of a selection. */
  rows?: Element[];
  /** What the approval is bound to. */
  identity: unknown;
}

export interface Item {
  element: Element;
  /**
   * `twin`: its neighbour has the same control. `markup`: its tag, role, key or class says so.
   * `shape`: it only looks like its neighbours, as a page's columns do too.
   */
  by: 'twin' | 'markup' | 'shape';
}

const keysOf = (element: Element) =>
  [...Reflect.get(Element.prototype, 'attributes', element)]
    .filter(({ name }) => KEY_ATTRIBUTE.test(name))
    .map(({ value }) => value);

/** Without those that a library makes from an element's style, which differ from row to row. */
const classesOf = (element: Element): string[] =>
  (
    `${attribute(element, 'class') ?? ''} ${attribute(element, 'data-testid') ?? ''}`.match(
      /\S+/g,
    ) ?? []
  ).filter((name) => !/^(css|jss|sc)-?\w+$/.test(name));

function areAlike(one: Element, other: Element): boolean {
  if (tagOf(one) !== tagOf(other)) return false;
  const [ours, theirs] = [classesOf(one), classesOf(other)];
  // One of them may have a class for its state, such as "unread", where the other has none.
  return !ours.length || !theirs.length || ours.some((name) => theirs.includes(name));
}

const shapeOf = (element: Element) => `${elementsIn(element).slice(0, 3).map(tagOf)}`;

/** The first word only, since a label may go on to name its row: "Delete invoice 12". */
function lookOf(control: Element): string {
  const label =
    attribute(control, 'aria-label') ?? attribute(control, 'title') ?? control.textContent ?? '';
  const word = /\S+/.exec(label.slice(0, 200))?.[0];
  const look = word ?? [
    attribute(control, 'type'),
    attribute(control, 'name'),
    classesOf(control)[0],
  ];
  return `${tagOf(control)} ${attribute(control, 'role')} ${look}`;
}

function hasTwin(node: Element, siblings: Element[], control: Element): boolean {
  const [tag, look] = [tagOf(control), lookOf(control)];
  const depth = lineage(control).length;
  let isFound = false;
  for (const sibling of siblings.slice(0, 3)) {
    // A toolbar's neighbour is its list, whose rows have the same control further down.
    const isSameKind = classesOf(sibling).some((name) => classesOf(node).includes(name));
    const isTwin = (element: Element) =>
      tagOf(element) === tag &&
      lookOf(element) === look &&
      ((isSameKind && shapeOf(sibling) === shapeOf(node)) || lineage(element).length === depth);
    walk(sibling, { left: TWIN_SEARCH }, (element) => {
      isFound ||= isTwin(element);
      return !isFound;
    });
  }
  return isFound;
}

/** It is one of a series, as rows are and the parts of a page are not. */
export function isOneOfMany(element: Element): boolean {
  if (matches(element, ROWS)) return true;
  const [shape, classes] = [shapeOf(element), classesOf(element)];
  const others = neighboursOf(element, 3).filter(
    (other) => areAlike(element, other) && shapeOf(other) === shape,
  );
  return !!shape && others.length > (classes.length ? 1 : 2);
}

function evidenceFor(node: Element, control: Element): Item['by'] | undefined {
  if (matches(node, NEVER_ITEMS) || node.querySelector(':scope>[role=columnheader]'))
    return undefined;
  const alike = neighboursOf(node, 3).filter(
    (sibling) => areAlike(node, sibling) && !isPopup(sibling),
  );
  const shaped = alike.filter((sibling) => shapeOf(sibling) === shapeOf(node));
  // Plain text has twins everywhere, as in the next cell.
  const mayHaveTwin = node !== control && (isControl(control) || !control.textContent?.trim());
  // A list may have the same toolbar above it and below.
  const framesList =
    alike.length === 1 &&
    neighboursOf(node, 2).some((other) => matches(other, 'table,ul,ol,[role=grid]'));
  if (mayHaveTwin && !framesList && hasTwin(node, alike, control)) return 'twin';
  if (matches(node, ITEMS)) return 'markup';
  // A form for writing a comment is named like one.
  if (is(node, 'form') && node.querySelector('textarea')) return undefined;
  if (isNamedChrome(node) || framesList) return undefined;
  // The parts of a form are named like anything else.
  if (node.parentElement?.closest('form') && !isOneOfMany(node)) return undefined;
  const { parentElement } = node;
  if (isNamedRow(node) && parentElement?.childElementCount === 1 && isOneOfMany(parentElement))
    return 'markup';
  if (keysOf(node).length || isNamedItem(node) || matches(node, '[draggable=true]'))
    return 'markup';
  const isRepeated = shaped.length > (isNamedRow(node) ? 0 : 1) && node.childElementCount > 1;
  return isRepeated ? 'shape' : undefined;
}

/** An item is not named by its control, nor by the hints in a form that the control is in. */
const skipping = (control?: Element) => (each: Element) =>
  each === control
    ? isControl(each)
    : !!control && is(each, 'form') && isWithin(control, each) && !!each.querySelector('textarea');

function saysMoreThan(node: Element, control: Element): boolean {
  if (node === control) return matches(node, `${ITEMS},[draggable=true]`);
  const skip = (each: Element) => each === control || skipping(control)(each);
  return piecesOf(node, { skip }).length > 0;
}

export function itemAround(control: Element): Item | undefined {
  if (matches(control, 'a[href]') && closest(control, 'nav,[role=navigation]')) return undefined;
  let shaped: Item | undefined;
  for (const element of lineage(control).slice(0, LEVELS)) {
    if (isPage(element) || matches(element, 'main,[role=main],thead,tfoot')) break;
    // A dialog may lie in the markup of a row that has nothing to do with it, but a menu does not.
    if (isPopup(element) === 'dialog' && !closest(element, ITEMS)) break;
    const by = evidenceFor(element, control);
    if (!by || (by !== 'twin' && closest(element, CHROME))) continue;
    if (!saysMoreThan(element, control) && !(by === 'twin' && nameOfItem(element, control)))
      continue;
    if (by !== 'shape') return { element, by };
    shaped ??= { element, by };
  }
  return shaped;
}

/** An item that has no plain text is named by its label, its picture or its other button. */
function standInName(item: Element, control?: Element): string {
  const other = [...item.querySelectorAll('img[alt],button,textarea')].find(
    (each) => !control || !(isWithin(each, control) || lookOf(each) === lookOf(control)),
  );
  const name = attribute(item, 'aria-label') ?? attribute(item, 'title');
  return (name ?? (other && (attribute(other, 'alt') ?? other.textContent)) ?? '').trim();
}

export const nameOfItem = (item: Element, control?: Element): string =>
  wordsOf(item, { skip: skipping(control) }) || standInName(item, control);

/** Its key tells apart two items that read alike. */
export const identityOf = (item: Element, control?: Element): unknown => [
  keysOf(item),
  steadyWordsOf(item, skipping(control)) || standInName(item, control),
];

export const oneItem = (of: Items['of'], item: Element, control?: Element): Items => ({
  of,
  count: 1,
  names: [nameOfItem(item, control)],
  identity: identityOf(item, control),
});
