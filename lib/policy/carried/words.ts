// Runs of words, whatever stands between them and in any letter case.
import { type Print, printOf, printsOfRuns } from './prints';

/** Each print stands for this many words in a row. */
const SHINGLE = 4;
/** A search names its subject in a few words, and those often stand on the page that prompted it. */
const FEWEST_WORDS = { search: 7, other: 5 };
const FEWEST_LONG_WORDS = 3;

/** Where words are not spaced, each character counts as half of one. */
const UNSPACED = /^[\u3040-\u30ff\u3400-\u9fff]/;
const WORD =
  /[\u3040-\u30ff\u3400-\u9fff]|(?:(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{M}\p{N}])+/gu;

const shinglesOf = (words: string[]) =>
  printsOfRuns(
    words.map((word) => printOf(word.toLowerCase())),
    SHINGLE,
  );

export const runsIn = (text: string): Print[] => shinglesOf(text.match(WORD) ?? []);

function isDistinctive(words: string[], isSearch: boolean): boolean {
  const unspaced = words.filter((word) => UNSPACED.test(word)).length;
  const long = words.filter((word) => /\p{L}{4}/u.test(word)).length;
  return (
    words.length - unspaced / 2 >= FEWEST_WORDS[isSearch ? 'search' : 'other'] &&
    long + unspaced / 4 >= FEWEST_LONG_WORDS
  );
}

export interface Passage {
  from: string;
  start: number;
  end: number;
}

/** The distinctive stretches of a text, each of whose prints has a source. */
export function runsFrom(
  text: string,
  sourceOf: (print: Print) => string | undefined,
  isSearch: boolean,
): Passage[] {
  const matches = [...text.matchAll(WORD)];
  const words = matches.map(([word]) => word);
  const sources = shinglesOf(words).map(sourceOf);
  const runs: Passage[] = [];
  for (let first = 0; first < sources.length; first++) {
    const from = sources[first];
    if (from === undefined) continue;
    let last = first;
    while (sources[last + 1] !== undefined) last++;
    const [opening, closing] = [matches[first], matches[last + SHINGLE - 1]];
    if (opening && closing && isDistinctive(words.slice(first, last + SHINGLE), isSearch))
      runs.push({ from, start: opening.index, end: closing.index + closing[0].length });
    first = last;
  }
  return runs;
}
