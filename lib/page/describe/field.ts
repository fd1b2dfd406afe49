import { computeAccessibleName } from 'dom-accessibility-api';
import { secretNamed } from '../../model/secrets';
import type { Purpose, Secret } from '../../model/value';
import { attribute, closest, firstLabelOf, is, isRichText, isTextBox, lineage } from '../dom';

const SEARCH_NAME = /(^| )(q|s|query|keywords?)( |$)|search|recherche|suche|buscar|検索|搜索/i;
const ADDRESS_NAME = /address-l|street|postal|post_?code|\bzip/i;
const BOXES = { fewest: 4, usual: 6, most: 12 };
const CAPTION_LENGTH = 40;

/** A password stays one after the site's "show" button turns its field into plain text. */
const passwordFields = new WeakSet<Element>();

export function notePassword(field: Element): void {
  if (is(field, 'input') && field.type === 'password') passwordFields.add(field);
}

export const nameOf = (element: Element): string =>
  computeAccessibleName(element, { hidden: false }) || attribute(element, 'placeholder') || '';

/** What the markup calls a field. Cheaper than `nameOf`, since a form can have thousands. */
function wordsFor(field: Element): string {
  const attributes = ['autocomplete', 'name', 'id', 'aria-label', 'placeholder', 'title'];
  const labels = field.ariaLabelledByElements ?? [];
  return [
    ...attributes.map((name) => attribute(field, name)),
    ...labels.map((label) => label.textContent),
    labelOf(field),
  ].join(' ');
}

export const labelOf = (field: Element): string =>
  attribute(field, 'aria-label') ??
  [...(firstLabelOf(field)?.childNodes ?? [])]
    .filter((node) => !node.contains(field))
    .map((node) => node.textContent)
    .join('');

/** The text just before a field that has no label of its own. */
function captionOf(field: Element): string {
  if (labelOf(field) || attribute(field, 'placeholder')) return '';
  const isAlone = field.parentElement?.childElementCount === 1;
  const [caption = ''] = [field, ...(isAlone ? lineage(field).slice(1, 2) : [])].flatMap((node) => {
    const { previousSibling: text, previousElementSibling: element } = node;
    const beside = text?.nodeType === Node.TEXT_NODE && text.textContent?.trim();
    if (beside) return beside;
    const isCaption = element?.matches('label,span,td,th,dt,div,b,strong');
    return (isCaption && !element?.querySelector('input,a,button') && element?.textContent) || [];
  });
  return caption.trim().length <= CAPTION_LENGTH ? caption : '';
}

/** The row of boxes, one for each character of a code, that the field is in. They are named only "Digit 1". */
export function boxesWith(field: Element): HTMLInputElement[] {
  if (!is(field, 'input') || !isTextBox(field)) return [];
  const isLimited = field.maxLength === 1;
  if (!isLimited && (field.value.length > 1 || closest(field, 'td'))) return [];
  for (const around of lineage(field).slice(1, 5)) {
    // A large form is no row, and is not searched once for each of its fields.
    if (around.childElementCount > 3 * BOXES.most) break;
    const boxes = [...around.querySelectorAll('input')].filter(
      (box) => isTextBox(box) && box.maxLength === field.maxLength,
    );
    if (boxes.length < BOXES.fewest) continue;
    if (isLimited) return boxes.length <= BOXES.most ? boxes : [];
    return boxes.length === BOXES.usual && areSquaresInLine(boxes) ? boxes : [];
  }
  return [];
}

function areSquaresInLine(boxes: HTMLInputElement[]): boolean {
  const rects = boxes.map((box) => box.getBoundingClientRect());
  return rects.every(({ top, width, height }) => top === rects[0]?.top && width < 2 * height);
}

const showsDots = (field: Element) =>
  /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'));

export function secretIn(field: Element): Secret | undefined {
  if (!isTextBox(field) && (field as HTMLInputElement).type !== 'hidden') return undefined;
  notePassword(field);
  if (passwordFields.has(field)) return 'password';
  if (!isTextBox(field)) return secretNamed(wordsFor(field));
  if (boxesWith(field).length) return 'one-time-code';
  const named = secretNamed(`${wordsFor(field)} ${is(field, 'input') ? captionOf(field) : ''}`);
  if (named || !showsDots(field)) return named;
  passwordFields.add(field);
  return 'password';
}

export function purposeOf(field: Element): Purpose | undefined {
  if (isRichText(field)) return 'multiline';
  if (is(field, 'select')) return 'choice';
  if (!is(field, 'input') && !is(field, 'textarea')) return undefined;
  const { type } = field;
  if (type === 'hidden' || type === 'file') return type;
  if (/^(checkbox|radio|range|color)$/.test(type)) return 'choice';
  if (/^(submit|image|button|reset)$/.test(type)) return undefined;
  const secret = secretIn(field);
  if (secret) return secret === 'key' ? 'password' : secret;
  const words = wordsFor(field);
  if (/\bcc-/.test(words)) return 'card';
  if (type === 'search' || closest(field, 'search,[role=search],[role=searchbox]')) return 'search';
  if (type === 'textarea') return 'multiline';
  if (type === 'email') return 'email';
  if (SEARCH_NAME.test(words)) return 'search';
  return ADDRESS_NAME.test(words) ? 'address' : 'text';
}
