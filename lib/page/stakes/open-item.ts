// The item that is open: the mail in the reading pane, or the record that the page is about.

import { purposeOf } from '../describe/field';
import { formOf, isSubmitButton } from '../describe/form';
import { attribute, is, lineage, matches, tagOf } from '../dom';
import { amountIn } from './amount';
import { currentValueOf, formerValueOf } from './changes';
import { isMultiline } from './contents';
import { type Items, isOneOfMany, oneItem } from './item';
import { visibleLabel } from './label';
import { isPopup } from './popup';
import {
  type Budget,
  elementsIn,
  hintsOf,
  isShown,
  namedAs,
  neighboursOf,
  queryAll,
  roles,
  walk,
} from './tree';
import { piecesOf, steadyHeading, steadyWordsOf, wordsOf } from './words';

const HEADINGS = 'h1,h2,h3,h4,[role=heading]';
const ARTICLES = `article,${roles('article,document')}`;
const ASIDES = `nav,aside,footer,script,svg,button,${roles('navigation,banner,complementary,contentinfo,tree,toolbar,tablist,button')}`;
const TITLE_FIELD = /\b(title|titel|titre|título|summary|file ?name)/i;
const CURRENT_CLASS = /^(on|([\w ]* )?(active|current|open|opened))$/m;
const HEADING_PX = 19;
const SEARCH = 1200;
/** The subject, the sender and the beginning say which it is. What follows may load later. */
const OPENING_PIECES = 4;

const isNamedPane = namedAs(
  'reader|reading|reading pane|preview|details?|viewer|open (message|mail|item)|(message|mail|thread|item) (view|pane)',
);
const isNamedPreview = namedAs('preview|diff');
const isNamedTitle = namedAs('title|subject');

const isPane = (element: Element) =>
  (matches(element, ARTICLES) ||
    isNamedPane(element) ||
    /reading pane|^message$/i.test(attribute(element, 'aria-label') ?? '')) &&
  !neighboursOf(element, 1).some((other) => is(other, 'article')) &&
  piecesOf(element, { elements: 100 }).length > 0;

const follows = (one: Element, other: Element) =>
  !!(other.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING);

const rankOf = (heading: Element) =>
  Number(attribute(heading, 'aria-level') ?? /\d/.exec(tagOf(heading))?.[0] ?? 4);

/** A post with no title of its own, such as an issue's text, goes by that of the page. */
function titleAbove(pane: Element): Element | undefined {
  const main = matches(pane, ARTICLES) && !isNamedPane(pane) && pane.closest('main,[role=main]');
  const [title, other] = main ? [...queryAll(main, 'h1')].filter(isShown) : [];
  return title && !other && follows(pane, title) ? title : undefined;
}

function ofPane(pane: Element): Items {
  const pieces = piecesOf(pane);
  const title = pieces.find(({ element }) => element.closest(HEADINGS) || isNamedTitle(element));
  const opening = [...new Set([...(title ? [title] : []), ...pieces])].slice(0, OPENING_PIECES);
  const above = title ? undefined : titleAbove(pane);
  const words = [above && wordsOf(above), ...opening.map(({ text }) => text)];
  const steadyWords = opening.map(({ element }) => steadyWordsOf(element)).filter(Boolean);
  return {
    of: 'open',
    count: 1,
    names: [words.filter(Boolean).join(' · ')],
    identity: [above && steadyHeading(above), ...steadyWords.slice(0, OPENING_PIECES - 1)],
  };
}

/** The last item of a list has no neighbour to be told by. */
function isSmallBox(node: Element, control: Element): boolean {
  if (matches(node, `html,body,main,form,${roles('toolbar,main')}`) || node.childElementCount > 6)
    return false;
  const pieces = piecesOf(node, { elements: 40, skip: (each) => each === control });
  return (
    // A toolbar says "403 messages".
    pieces.some(({ text }) => /^\p{L}/u.test(text)) &&
    pieces.length < 6 &&
    // A bill is told by its total.
    !amountIn(pieces.map(({ text }) => text).join(' '), true) &&
    !node.querySelector('h1,input,textarea,select,[contenteditable]')
  );
}

const isSameKind = (one: Element, other: Element) =>
  matches(one, ARTICLES) && !!one.classList[0] && other.classList.contains(one.classList[0]);

/** The row that is highlighted. A folder is highlighted too, but has only its name. */
const isCurrent = (element: Element) =>
  (matches(element, '[aria-current=true]') || CURRENT_CLASS.test(hintsOf(element))) &&
  neighboursOf(element, 1).some(
    (other) =>
      tagOf(other) === tagOf(element) && other.childElementCount === element.childElementCount,
  ) &&
  piecesOf(element, { elements: 60 }).filter(({ text }) => /\p{L}/u.test(text)).length > 1;

function isHeading(element: Element): boolean {
  const isLarge = () => Number.parseFloat(getComputedStyle(element).fontSize) >= HEADING_PX;
  const looksLikeOne = !element.firstElementChild && (isNamedTitle(element) || isLarge());
  return (matches(element, HEADINGS) || looksLikeOne) && /\p{L}/u.test(wordsOf(element));
}

/** `isWriting`: the control is an editor's, so a preview shows its own text. */
function search(branches: Element[], budget: Budget, isWriting: boolean) {
  const found = { panes: [] as Element[], headings: [] as Element[], current: [] as Element[] };
  for (const branch of branches)
    walk(branch, budget, (element) => {
      if (matches(element, ASIDES) || !isShown(element) || isPopup(element)) return false;
      if (isWriting && isNamedPreview(element)) return false;
      if (isPane(element)) found.panes.push(element);
      else if (isCurrent(element)) found.current.push(element);
      else if (isOneOfMany(element)) return false;
      else if (isHeading(element)) found.headings.push(element);
      else return true;
      return false;
    });
  return found;
}

/** What an editor is open on, by the field that holds its title. */
export function editedItem(fields: Element[]): Items | undefined {
  // A summary under the text is of the change.
  const body = fields.findLastIndex(isMultiline);
  const title = fields.slice(0, body < 0 ? 20 : Math.min(body + 1, 20)).find((field) => {
    const words = `${visibleLabel(field)} ${attribute(field, 'name')} ${hintsOf(field)}`;
    return (
      TITLE_FIELD.test(words.replaceAll('_', ' ')) &&
      /^(text|multiline)$/.test(purposeOf(field) ?? '')
    );
  });
  const name = title && (formerValueOf(title) ?? currentValueOf(title));
  return name ? { of: 'open', count: 1, names: [name], identity: null } : undefined;
}

/** `byHeading`: a mere heading will do, where the page has no pane. */
export function openItemNear(control: Element, byHeading: boolean): Items | undefined {
  const budget = { left: SEARCH };
  let heading: Element | undefined;
  const line = lineage(control);
  const form = isSubmitButton(control) ? formOf(control) : undefined;
  const hasFields = !!form?.querySelector('textarea,select,input:not([type=hidden],[type=submit])');
  const isWriting = !!form?.querySelector('textarea');
  for (const [level, node] of line.slice(1).entries()) {
    if (tagOf(node) === 'html') break;
    if (tagOf(node) !== 'body' && !isPopup(node) && isPane(node)) return ofPane(node);
    const inner = line[level] ?? control;
    // What is built like the control's own part of the page is another item, not this one.
    const branches = elementsIn(node).filter(
      (child) => child !== inner && !isSameKind(child, inner),
    );
    const { panes, current, ...found } = search(branches, budget, isWriting);
    // What follows a form with fields, such as its log, is not what it is about.
    const headings = found.headings.filter((each) => !hasFields || !follows(each, control));
    // Several are a thread or a feed, which only a heading can name.
    if (panes[0] && !panes[1]) return ofPane(panes[0]);
    if (current[0]) return oneItem('open', current[0]);
    // What follows a toolbar is what it works on. What precedes it may be the name of the app.
    const following = headings.filter((each) => follows(each, control));
    const isBar =
      control.parentElement?.querySelectorAll(':scope>button,:scope>[role=button]').length !== 1;
    heading ??= (isBar && following.length === 1 ? following : headings).sort(
      (a, b) => rankOf(a) - rankOf(b),
    )[0];
    if (heading && (level > 3 || matches(node, 'main,section,[role=main]'))) break;
  }
  if (!byHeading) return undefined;
  const isAhead = heading && follows(heading, control);
  const box = !isAhead && line.slice(1, 3).find((node) => isSmallBox(node, control));
  if (box) return oneItem('open', box, control);
  if (!heading) return undefined;
  return { of: 'open', count: 1, names: [wordsOf(heading)], identity: steadyHeading(heading) };
}
