import { computeAccessibleName } from 'dom-accessibility-api';
import { secretNamed } from '../../model/secrets';
import type { Purpose, Secret } from '../../model/value';
import { attribute, closest, is, isRichText, isTextBox, matches, rootOf } from '../dom';

const SEARCH_NAME = /(^| )(q|s|query|keywords?)( |$)|search|recherche|suche|buscar|検索|搜索/i;
const ADDRESS_NAME = /address-l|street|postal|post_?code|\bzip/i;
/** A code is often asked for in a row of these, each named only "Digit 1". */
const ONE_CHARACTER = 'input[maxlength="1"]';

/** A password stays one after the site's "show" button turns its field into plain text. */
const passwordFields = new WeakSet<Element>();

export function notePassword(field: Element): void {
  if (is(field, 'input') && field.type === 'password') passwordFields.add(field);
}

export const nameOf = (element: Element): string =>
  computeAccessibleName(element, { hidden: false }) || attribute(element, 'placeholder') || '';

/** What the markup calls a field. It avoids computing styles, since a form can have thousands. */
function wordsFor(field: Element): string {
  const attributes = ['autocomplete', 'name', 'id', 'aria-label', 'placeholder'];
  const labels = field.ariaLabelledByElements ?? [];
  return [
    ...attributes.map((name) => attribute(field, name)),
    ...labels.map((label) => label.textContent),
    labelOf(field),
  ].join(' ');
}

export const labelOf = (field: Element): string =>
  attribute(field, 'aria-label') ??
  [...((field as HTMLInputElement).labels?.[0]?.childNodes ?? [])]
    .filter((node) => !node.contains(field))
    .map((node) => node.textContent)
    .join('');

export function secretIn(field: Element): Secret | undefined {
  if (!isTextBox(field) && (field as HTMLInputElement).type !== 'hidden') return undefined;
  notePassword(field);
  if (passwordFields.has(field)) return 'password';
  const isOneOfRow =
    matches(field, ONE_CHARACTER) &&
    (rootOf(field) as ParentNode).querySelectorAll(ONE_CHARACTER).length > 3;
  return isOneOfRow ? 'one-time-code' : secretNamed(wordsFor(field));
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
