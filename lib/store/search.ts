import { stringsIn } from '../model/plain-data';
import type { ActionRecord } from '../model/record';

const fold = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/\p{Mn}/gu, '')
    .toLowerCase();

/** Makes a test of whether a record holds every word of the search. */
export function searchFor(search: string): (record: ActionRecord) => boolean {
  const words = fold(search).split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  return ({ action, session, outcome, effect, reason, answer, because }) => {
    const shown = [action, session, outcome, effect, reason, answer, because.text];
    const text = fold(stringsIn(shown).join('\n'));
    return words.every((word) => text.includes(word));
  };
}
