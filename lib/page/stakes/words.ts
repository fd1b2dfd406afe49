// What a part of the page says, as a person reads it.

import { secretIn } from '../describe/field';
import { attribute, is, isElement, isRichText, isTextBox, matches, tagOf } from '../dom';
import { isNotice } from '../overlay';
import { steady, steadyTitle } from './steady';
import { childrenOf, hintsOf, isShown, namedAs, roles } from './tree';

const ELEMENTS = 500;
const PIECE_LENGTH = 1000;

const WORDLESS = `script,style,template,noscript,svg,select,textarea,datalist,dialog,[popover],.sr-only,.visually-hidden,.screen-reader-text,[class*=material-icons],[class*=material-symbols],${roles(
  'menu,tooltip,toolbar,dialog,timer,progressbar',
)}`;
export const BUTTONS = `button,summary,input[type=submit],input[type=button],${roles('button,menuitem')}`;
const INLINE = /^(a|b|i|u|s|em|strong|mark|code|sub|sup|wbr|bdi)$/;
const TIMES = 'time,relative-time,time-ago,[role=status]';
/** A button that says more than this is a title that can be pressed. */
const COMMAND_LENGTH = 24;

const isActions = namedAs('actions|toolbar|controls|menu|tooltip|tooltiptext');
const isTitle = namedAs('(file)?name|title|subject|name (link|text)');

/** A run of text, and the element that holds it. */
export interface Piece {
  text: string;
  element: Element;
}

export interface WordOptions {
  /** Also read what style hides, which may come and go as the pointer moves. */
  hidden?: boolean;
  skip?(element: Element): boolean;
  /** How many elements to look at. */
  elements?: number;
}

const isCommand = (element: Element) =>
  matches(element, BUTTONS) &&
  (element.textContent ?? '').trim().length <= COMMAND_LENGTH &&
  !isTitle(element);

const saysNothing = (element: Element) =>
  matches(element, WORDLESS) ||
  isNotice(element) ||
  isRichText(element) ||
  isCommand(element) ||
  // A page's whole content may lie in a wrapper named "with-side-menu".
  (isActions(element) && !element.querySelector('h1,h2,h3,p,table'));

function textInPlaceOf(element: Element): string | undefined {
  if (is(element, 'input')) return isTextBox(element) && !secretIn(element) ? element.value : '';
  return is(element, 'br') ? ' ' : undefined;
}

/** The text under an element, without its commands, menus and editors. */
export function piecesOf(root: Element, reading: WordOptions = {}): Piece[] {
  const pieces: Piece[] = [];
  let left = reading.elements ?? ELEMENTS;
  const isRead = (element: Element) =>
    left-- > 0 &&
    !reading.skip?.(element) &&
    !saysNothing(element) &&
    (reading.hidden || isShown(element));

  function read(element: Element, outer?: Piece): void {
    const children = childrenOf(element);
    const own = textInPlaceOf(element);
    const hasText =
      own || children.some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());
    const piece = outer ?? (hasText ? { text: '', element } : undefined);
    if (piece && !outer) pieces.push(piece);
    const add = (text: string) => {
      if (piece && piece.text.length < PIECE_LENGTH) piece.text += text.slice(0, PIECE_LENGTH);
    };
    const gap = INLINE.test(tagOf(element)) ? '' : ' ';
    add(gap + (own ?? ''));
    for (const node of children) {
      if (node.nodeType === Node.TEXT_NODE) add(node.nodeValue ?? '');
      else if (isElement(node) && isRead(node)) read(node, piece);
    }
    add(gap);
  }

  read(root);
  return pieces
    .map(({ text, element }) => ({ text: text.replace(/\s+/g, ' ').trim(), element }))
    .filter(({ text }) => /[\p{L}\p{N}\p{Sc}]/u.test(text));
}

export const wordsOf = (root: Element, reading?: WordOptions): string =>
  [...new Set(piecesOf(root, reading).map(({ text }) => text))].join(' · ');

function changesByItself(element: Element): boolean {
  const hints = `${hintsOf(element)} ${attribute(element, 'aria-label') ?? ''}`;
  if (matches(element, TIMES)) return true;
  if (element.childElementCount > 1) return false;
  const text = (element.textContent ?? '').trim();
  if (/\b(clock|timer|countdown|ago|timeago|elapsed)\b/i.test(hints)) return text.length < 40;
  return /^\(\d+\)$/.test(text) || (/^\d*\+?$/.test(text) && /badge|count|unread/i.test(hints));
}

/** What an approval is bound to: the words, without times and counts, wherever the pointer is. */
export const steadyWordsOf = (root: Element, skip?: WordOptions['skip']): string =>
  piecesOf(root, { hidden: true, skip: (element) => changesByItself(element) || !!skip?.(element) })
    .map(({ text }) => steady(text))
    .filter(Boolean)
    .join(' ');

export const steadyHeading = (heading: Element): string => steadyTitle(steadyWordsOf(heading));
