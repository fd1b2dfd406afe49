// The items that are selected in the list nearest to a control.

import { attribute, closest, isRichText, lineage, matches } from '../dom';
import { type Items, identityOf, itemAround, nameOfItem } from './item';
import { isPopup } from './popup';
import { hintsOf, isPage, isShown, queryAll, roles } from './tree';
import { piecesOf } from './words';

const TICKED = ['input[type=checkbox]:checked', '[aria-checked=true]'];
const HIGHLIGHTED = [
  '[aria-selected=true]',
  '[data-selected=true]',
  '[data-state=selected]',
  '[class*=elected]',
];
const SELECTED_CLASS = /^(?!.*\b(not|un|de) ?selected)[\w ]*\bselected( row)?$/m;
const NOT_OF_A_LIST = `nav,thead,tfoot,select,${roles(
  'navigation,tablist,tab,menu,menubar,toolbar,switch,radio,radiogroup,columnheader',
)}`;
const STARS = /\b(star|starred|flag|flagged|favou?rite|important|pin)\b/i;
const LISTS = `table,ul,ol,${roles('list,listbox,grid,table,tree,treegrid,feed')}`;
const NAMED = 20;
/** Marks past these are counted, and not read. */
const READ = 40;

const STATED_COUNT =
  /(\d[\d,.]*) (?:of \d+ )?(?:(\p{L}+)(?:\(s\))? )?(?:are |is )?(?:selected|ausgewählt|sélectionnée?s?|seleccionad[oa]s?)|selected:? (\d+)|(\d+) ?件を?選択|已选择? ?(\d+)/iu;

export interface Selection extends Items {
  rows: Element[];
}

const serials = new WeakMap<Element, number>();
let nextSerial = 0;

function serialOf(element: Element): number {
  if (!serials.has(element)) serials.set(element, nextSerial++);
  return serials.get(element) ?? 0;
}

function rowMarkedBy(mark: Element): Element | undefined {
  const isTick = matches(mark, TICKED.join());
  const isStated = isTick || matches(mark, '[aria-selected=true],[data-selected],[data-state]');
  if (!isStated && !SELECTED_CLASS.test(hintsOf(mark))) return undefined;
  // An editor marks the block that has the caret.
  if (closest(mark, NOT_OF_A_LIST) || isRichText(mark)) return undefined;
  const listbox = closest(mark, '[role=listbox]');
  // A drop-down marks its value.
  if (listbox && isPopup(listbox)) return undefined;
  if (isTick && STARS.test(`${hintsOf(mark)} ${/^\S+/.exec(attribute(mark, 'aria-label') ?? '')}`))
    return undefined;
  const isBox =
    matches(mark, `input,td,button,${roles('gridcell,cell')}`) || !mark.textContent?.trim();
  const row = isBox ? itemAround(mark)?.element : mark;
  return row && isShown(row) ? row : undefined;
}

/** Rows may each have a wrapper, or lie in groups by day. */
const listOf = (row: Element): Element | undefined =>
  (row.parentElement && closest(row.parentElement, LISTS)) ??
  lineage(row)
    .slice(1)
    .find((node) => node.childElementCount > 1);

function nounOf(list: Element): string | undefined {
  const label =
    attribute(list, 'aria-label') ??
    list.ariaLabelledByElements?.[0]?.textContent ??
    (list as HTMLTableElement).caption?.textContent;
  const [, plural, singular] =
    /^(?:(\p{L}+s)(?: list)?|(\p{L}+[^\Wsyxh]) list)$/iu.exec(label?.trim() ?? '') ?? [];
  return (plural ?? (singular && `${singular}s`))?.toLowerCase();
}

/** "12 selected". A virtual list holds only the selected rows that are in view. */
function statedNear(control: Element): { count: number; noun?: string } | undefined {
  for (const node of lineage(control).slice(1, 5)) {
    const text = piecesOf(node, { elements: 60 })
      .map((piece) => piece.text)
      .join(' ');
    const [, count, noun, ...others] = STATED_COUNT.exec(text) ?? [];
    const digits = count ?? others.find(Boolean);
    if (digits) return { count: Number(digits.replace(/\D/g, '')), noun };
  }
  return undefined;
}

function selectionAmong(marks: Element[], control: Element): Selection | undefined {
  const line = lineage(control);
  const rows = [...new Set(marks.slice(0, READ).flatMap((mark) => rowMarkedBy(mark) ?? []))];
  const lists = [...Map.groupBy(rows, listOf)].flatMap(([list, own]) =>
    list
      ? {
          list,
          own,
          distance: line.indexOf(lineage(list).find((node) => line.includes(node)) ?? list),
        }
      : [],
  );
  // Of lists equally near, folders come before what is in them.
  const nearest = lists.reverse().sort((a, b) => a.distance - b.distance)[0];
  if (!nearest) return undefined;
  const { list } = nearest;
  const own = nearest.own.filter(
    (row) => !nearest.own.some((other) => other !== row && other.contains(row)),
  );
  const last = own.at(-1);
  // The unread rows are taken to be marked as often as the first one that was read.
  const marksPerRow = marks.slice(0, READ).filter((mark) => own[0]?.contains(mark)).length || 1;
  const rest = marks.slice(READ).filter((mark) => list.contains(mark) && !last?.contains(mark));
  const stated = statedNear(control);
  const count = Math.max(own.length + Math.round(rest.length / marksPerRow), stated?.count ?? 0);
  return {
    of: 'selection',
    rows: own,
    count,
    names: own.slice(0, NAMED).map((row) => nameOfItem(row)),
    noun: count > 1 ? (stated?.noun ?? nounOf(list)) : undefined,
    identity: [count, own.map((row) => identityOf(row)), rest.map(serialOf)],
  };
}

/** Chrome is several times quicker with one selector than with a list, and a page has few kinds of mark. */
function marksOf(selectors: string[], query: (selector: string) => NodeListOf<Element>): Element[] {
  const [first, second] = selectors.map(query).filter(({ length }) => length > 0);
  return [...(second ? query(selectors.join()) : (first ?? []))];
}

/** Ticked boxes count before a highlight, which may only show where the focus is. */
export function selectionNear(control: Element, within?: Element): Selection | undefined {
  const line = lineage(control);
  // A query does not enter shadow roots, so each tree around the control is asked, the nearest first.
  const scopes = within
    ? [within]
    : line.filter((node) => (isPage(node) ? node.localName === 'body' : !node.parentElement));
  for (const scope of scopes) {
    const tree = scope.parentElement || within ? undefined : (scope.getRootNode() as ParentNode);
    const query = (selector: string) =>
      tree?.querySelectorAll(selector) ?? queryAll(scope, selector);
    const ticks = marksOf(TICKED, query);
    const others = ticks.length ? [...TICKED, ...HIGHLIGHTED] : HIGHLIGHTED;
    const found = selectionAmong(ticks, control) ?? selectionAmong(marksOf(others, query), control);
    if (found) return found;
  }
  const stated = within ? undefined : statedNear(control);
  if (!stated?.count) return undefined;
  return {
    of: 'selection',
    rows: [],
    names: [],
    count: stated.count,
    noun: stated.count > 1 ? stated.noun : undefined,
    identity: stated.count,
  };
}
