// The price or total that goes with a control.

import { lineage, matches } from '../dom';
import { isPopup } from './popup';
import { isPage } from './tree';
import { type Piece, piecesOf } from './words';

const CODE = '(?:USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|INR|SEK|NOK|DKK|PLN|BRL|MXN)';
const NUMBER = "\\d+(?:[.,'’\\u00a0\\u202f]\\d+| \\d{3}\\b)*";
const PRICE = new RegExp(
  `[-−]?(?:(?:\\b[A-Z]{1,2})?\\p{Sc}|\\b${CODE}) ?${NUMBER}|[-−]?${NUMBER} ?(?:\\p{Sc}(?! ?\\d)|[円元]|(?:${CODE}|kr|zł)(?!\\p{L}))`,
  'gu',
);
const TOTAL =
  /(?<!sub[- ]?|sous-)\b(total|amount|due|to pay|you pay|charged?|gesamt\w*|summe|betrag|montant|importe)\b[^\d]{0,30}$|(合計|合计|总计)[^\d]{0,10}$/i;
/** Beside a price, these name a part of what is paid. */
const EXTRA =
  /\b(shipping|delivery|postage|tax|vat|fee|livraison|frais|versand\w*|envío)\b|送料|运费/i;
const LEVELS = 8;
/** A price that is not called a total must be the only one in a box this small. */
const SMALL_BOX = 300;

/** The last total, or else the only price. */
export function amountIn(text: string, mustBeTotal = false): string | undefined {
  const prices = [...text.matchAll(PRICE)];
  const total = prices.findLast(({ index }) =>
    TOTAL.test(text.slice(Math.max(0, index - 50), index)),
  );
  const isOnly = !mustBeTotal && new Set(prices.map(([price]) => price)).size === 1;
  return (total ?? (isOnly ? prices[0] : undefined))?.[0];
}

/** The price of an option, or of delivery. */
function mayBePart(price: string, pieces: Piece[]): boolean {
  const at = pieces.findIndex(({ text }) => text.includes(price));
  const [before, own] = [pieces[at - 1], pieces[at]];
  if (!own) return false;
  const isOption = lineage(own.element).some((each) => matches(each, 'label,[role=radio]'));
  return isOption || EXTRA.test(own.text === price ? (before?.text ?? '') : own.text);
}

/** `bound`: the item or editor that the control is in, beyond which a price is another's. */
export function amountNear(control: Element, label: string, bound?: Element): string | undefined {
  const own = amountIn(label);
  if (own) return own;
  const skip = (element: Element) => matches(element, 'nav,del,s,[role=navigation],[role=banner]');
  let part: string | undefined;
  for (const [level, node] of lineage(control).slice(1, LEVELS).entries()) {
    const pieces = piecesOf(node, { skip, elements: 400 });
    const text = pieces.map((piece) => piece.text).join(' ');
    const mustBeTotal = !!part || (node !== bound && (level > 2 || text.length > SMALL_BOX));
    const amount = amountIn(text, mustBeTotal);
    if (node === bound || isPage(node) || isPopup(node)) return amount ?? part;
    if (!amount) continue;
    if (amountIn(text, true) || !mayBePart(amount, pieces)) return amount;
    // A checkout's total often stands beside its form.
    part = amount;
  }
  return part;
}
