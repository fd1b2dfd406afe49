import type { Language, Part } from '../words/language';
import { LANGUAGES, lexicon, NOUNS, type Sense } from './lexicon';
import { isIdeographic, unitsOf } from './normalise';

/** A word or phrase of a text. It has no senses when no list holds it. */
export interface Term {
  text: string;
  senses: Sense[];
}

export const is = (term: Term | undefined, ...parts: Part[]): boolean =>
  term?.senses.some(({ part }) => parts.includes(part)) ?? false;

export const has = (terms: Term[], ...parts: Part[]): boolean =>
  terms.some((term) => is(term, ...parts));

const SHORTEST_PIECE = 4;
const LONGEST_COMPOUND = 48;
const COMPOUND_ENDS: Part[] = [...NOUNS, 'destroys', 'pays', 'secures', 'sends', 'acts'];

const piece = (text: string, parts: Part[]): Term => ({
  text,
  senses: (lexicon().senses.get(text) ?? []).filter(
    ({ language, part }) => language.compounds && parts.includes(part),
  ),
});

/** "Zahlungsverlauf" is "Zahlung" and "Verlauf". */
function splitCompound(word: string): Term[] {
  if (word.length <= LONGEST_COMPOUND)
    for (let cut = 3; cut <= word.length - SHORTEST_PIECE; cut++) {
      const head = piece(word.slice(cut), COMPOUND_ENDS);
      if (!head.senses.length) continue;
      const start = word.slice(0, cut);
      const known = [start, start.replace(/s$/, '')]
        .map((text) => piece(text, NOUNS))
        .find(({ senses }) => senses.length);
      return [known ?? { text: start, senses: [] }, head];
    }
  return [{ text: word, senses: [] }];
}

/** "Melden Sie sich ab" is "abmelden". */
function rejoinParticle(units: string[]): string[] {
  const [first, last] = [units[0], units.at(-1) ?? ''];
  if (units.length < 2 || !LANGUAGES.some(({ particles }) => particles?.includes(last)))
    return units;
  const verb = ['', 'n', 'en']
    .map((ending) => last + first + ending)
    .find((word) => lexicon().senses.has(word));
  return verb ? [...units.slice(1, -1), verb] : units;
}

function longestMatches(units: string[]): Term[] {
  const { senses, beginnings } = lexicon();
  const terms: Term[] = [];
  for (let start = 0; start < units.length; ) {
    const word = units[start] ?? '';
    let match: Term | undefined;
    let next = start + 1;
    for (let end = next, text = word; end <= units.length; text += ` ${units[end++]}`) {
      const found = senses.get(text);
      if (found) [match, next] = [{ text, senses: found }, end];
      if (!beginnings.has(text)) break;
    }
    terms.push(...(match ? [match] : splitCompound(word)));
    start = next;
  }
  return terms;
}

/** The languages that explain most of the text. The page's own only breaks a tie. */
function likeliest(terms: Term[], units: string[], hint: Language | undefined): Language[] {
  const scores = LANGUAGES.map(
    (language) =>
      units.filter((unit) => lexicon().articles.get(unit)?.includes(language)).length +
      terms
        .filter(({ senses }) => senses.some((sense) => sense.language === language))
        .reduce((sum, { text }) => sum + text.length, 0),
  );
  const best = LANGUAGES.filter((_, index) => scores[index] === Math.max(...scores));
  return hint && best.includes(hint) ? [hint] : best;
}

export interface Parsed {
  terms: Term[];
  /** The likeliest, and the page's own. */
  languages: Language[];
}

/** Reads a text in all languages at once, since a page may mix them or declare the wrong one. */
export function parse(text: string, lang?: string): Parsed {
  const units = unitsOf(text);
  const terms = longestMatches(rejoinParticle(units.filter((u) => !lexicon().articles.has(u))));
  const code = lang?.trim().slice(0, 2).toLowerCase();
  const hint = LANGUAGES.find((language) => language.code === code);
  const languages = likeliest(terms, units, hint);
  const narrowed = (term: Term): Term => {
    const senses = term.senses.filter(({ language }) => languages.includes(language));
    return senses.length ? { ...term, senses } : term;
  };
  return { terms: terms.map(narrowed), languages: hint ? [...languages, hint] : languages };
}

/** About how many words a text has. */
export const wordCount = (text: string): number =>
  unitsOf(text).reduce((count, unit) => count + (isIdeographic(unit) ? 0.4 : 1), 0);
