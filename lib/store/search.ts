import { stringsIn } from '../model/plain-data';
import type { ActionRecord } from '../model/record';

const fold = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/\p{Mn}/gu, '')
    // Nobody types a page's curly quotes.
    .replace(/[‘’]/g, "'")
    .replace(/[“”«»"]/g, ' ')
    .toLowerCase();

/** Makes a test of whether a record, or the words that it is shown in, hold every word of the search. */
export function searchFor(
  search: string,
  wordsOf?: (record: ActionRecord) => string,
): (record: ActionRecord) => boolean {
  const words = fold(search).split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  return (record) => {
    const { action, session, outcome, effect, reason, answer, because } = record;
    const stored = [action, session, outcome, effect, reason, answer, because.text];
    const text = fold(stringsIn([stored, wordsOf?.(record)]).join('\n'));
    return words.every((word) => text.includes(word));
  };
}
