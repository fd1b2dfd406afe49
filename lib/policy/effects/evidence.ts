import type { Classification, Evidence } from '../../model/effect';
import { shownLabel } from '../../model/secrets';
import type { Meaning } from './meaning';

const QUOTE_LENGTH = 120;

const WORDING: Record<Evidence['from'], string> = {
  label: 'its label',
  icon: 'its icon',
  stakes: 'what it is about',
  role: 'its role',
  state: 'its state',
  link: 'where the link goes',
  'form-method': "the form's method",
  'form-destination': "the form's destination",
  'form-fields': "the form's fields",
  dialog: 'the dialog',
  heading: 'the heading above it',
  field: 'the field',
  typed: 'what is typed',
  key: 'the key',
  request: 'the request',
  address: 'its address',
  carried: 'the private text that it carries from',
  kind: 'the kind of action',
  nothing: '',
};

/** One English clause, such as `going by its label "Send"`. */
export function evidenceText({ from, quote }: Evidence): string {
  if (from === 'nothing') return 'nothing shows what this does';
  return `going by ${WORDING[from]}${quote ? ` "${quote}"` : ''}`;
}

/** Joins a meaning to its evidence. Every quote passes here, so none holds a secret. */
export function found(meaning: Meaning, from: Evidence['from'], quote?: string): Classification;
export function found(
  meaning: Meaning | undefined,
  from: Evidence['from'],
  quote?: string,
): Classification | undefined;
export function found(meaning: Meaning | undefined, from: Evidence['from'], quote = '') {
  if (!meaning) return undefined;
  const letters = [...shownLabel(quote)];
  const cut = letters.slice(0, QUOTE_LENGTH).join('') + (letters.length > QUOTE_LENGTH ? '…' : '');
  return { ...meaning, evidence: cut ? { from, quote: cut } : { from } };
}

export const noEvidence = (): Classification => found({ effect: 'unknown' }, 'nothing');
