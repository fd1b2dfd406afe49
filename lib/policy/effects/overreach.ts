// A harmless verb that its object carries beyond the screen: "Open door" against "Open menu".

import type { Part } from '../words/language';
import { HARMLESS, leadsOf } from './grammar';
import { NOUNS } from './lexicon';
import type { Meaning } from './meaning';
import { folded, visible } from './normalise';
import { has, is, parse, type Term } from './terms';

const VIEWABLE: Part[] = [
  ...NOUNS.filter((part) => part !== 'access'),
  ...HARMLESS,
  'looks',
  'edits',
  'describesNext',
  'describesLast',
];

/** The objects of a leading verb that plays this part, unless they name a view: "Open billing settings". */
function objectsOf(clause: Term[], ...parts: Part[]): Term[] {
  const verb = leadsOf(clause).find((term) => is(term, ...parts));
  const objects = verb ? clause.filter((term) => term !== verb) : [];
  const namesView = objects.some((term) => is(term, 'screen', 'page') && !is(term, 'capacity'));
  return namesView ? [] : objects;
}

/** "Choose Pro" and "Expand storage". */
export function ofPurchase(clause: Term[]): Meaning | undefined {
  const picked = objectsOf(clause, 'picks');
  // "Basic" names a plan in "Choose Basic", but not in "Choose basic template".
  const picksTier = picked.length > 0 && picked.every((term) => is(term, 'tier', 'money'));
  const buys = (picksTier && has(picked, 'tier')) || has(objectsOf(clause, 'grows'), 'capacity');
  return buys ? { effect: 'money' } : undefined;
}

/** "Show API key" and "Copy token", but not "Manage tokens". */
export const ofDisclosure = (clause: Term[]): Meaning | undefined =>
  has(objectsOf(clause, 'shows', 'delivers'), 'secret') ? { effect: 'security' } : undefined;

/** Whatever "View" takes is only looked at. "Open" and "Choose" prove nothing until their object is known. */
export const ofStrangeObject = (clause: Term[]): Meaning | undefined =>
  objectsOf(clause, 'opens', 'picks').every((term) => is(term, ...VIEWABLE))
    ? undefined
    : { effect: 'unknown' };

function staysHere(destination: string, lang: string): boolean {
  const terms = parse(destination, lang).terms.filter((term) => !is(term, 'filler', 'delivers'));
  const isNear = has(terms, 'local', 'own', 'basket', 'screen');
  return !terms.length || (isNear && terms.every(({ senses }) => senses.length));
}

/** "Export to Dropbox", but not "Export to CSV". It reads the text, since a clause has lost its prepositions. */
export function ofDelivery(clause: Term[], text: string): Meaning | undefined {
  const leaves = leadsOf(clause)
    .flatMap(({ senses }) => senses)
    .some(({ part, language }) => {
      const destination = part === 'delivers' && language.towards.exec(folded(visible(text)))?.[1];
      return destination && !staysHere(destination, language.code);
    });
  return leaves ? { effect: 'send' } : undefined;
}
