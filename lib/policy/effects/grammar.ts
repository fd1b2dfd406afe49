import type { Part } from '../words/language';
import { NOUNS } from './lexicon';
import { DOUBTFUL, FIRM, OPEN } from './meaning';
import { visible } from './normalise';
import { has, is, type Parsed, type Term } from './terms';

export const HARMLESS: Part[] = [
  'reads',
  'writes',
  'formats',
  'dismisses',
  'own',
  'basket',
  'screen',
  'page',
];
const VERBS: Part[] = [...FIRM, ...DOUBTFUL, ...OPEN];

export const verbMayBe = (term: Term | undefined, end: 'start' | 'end') =>
  term?.senses.some(({ language }) => language.verbAt === end || language.verbAt === 'both');

/** "All" says something only when it stands alone. */
const onlyFills = (term: Term, terms: Term[]) =>
  is(term, 'filler') &&
  term.senses.every(({ part }) => part === 'filler' || (part === 'reads' && terms.length > 1));

/** Takes the verb out of 已发送, 送信済み and 送信履歴. */
function withoutDescriptions(terms: Term[]): Term[] {
  return terms.map((term, index) => {
    const [last, next] = [terms[index - 1], terms[index + 1]];
    const describes =
      is(last, 'describesNext') ||
      is(next, 'describesLast') ||
      (!verbMayBe(term, 'start') && is(next, ...NOUNS) && !is(next, ...VERBS));
    if (!describes || !is(term, ...VERBS)) return term;
    const senses = term.senses.map((sense) =>
      VERBS.includes(sense.part) ? { ...sense, part: 'thing' as const } : sense,
    );
    return { ...term, senses };
  });
}

/** "Cancel" backs out, but "Cancel all" cancels something. */
const withoutDismissal = (term: Term): Term =>
  is(term, 'ends')
    ? { ...term, senses: term.senses.filter(({ part }) => part !== 'dismisses') }
    : term;

export function clausesOf(terms: Term[]): Term[][] {
  const clauses: Term[][] = [[]];
  const isFilled = terms.some((term) => onlyFills(term, terms));
  for (const term of withoutDescriptions(terms))
    if (is(term, 'joins')) clauses.push([]);
    else if (!onlyFills(term, terms))
      clauses.at(-1)?.push(isFilled ? withoutDismissal(term) : term);
  return clauses.filter((clause) => clause.length);
}

/** The terms that stand where their language puts a command's verb. */
export const leadsOf = (clause: Term[]): Term[] =>
  clause.filter(
    (term, index) =>
      (index === 0 && verbMayBe(term, 'start')) ||
      (index === clause.length - 1 && verbMayBe(term, 'end')),
  );

/** "Order history", but not "Clear history" or パスワード設定. */
export function namesPage(clause: Term[]): boolean {
  const head = clause.at(-1);
  if (!is(head, 'page') || has(clause.slice(0, -1), ...OPEN)) return false;
  return !is(head, ...DOUBTFUL) || !has(clause, 'money', 'secret', 'access', 'audience');
}

/**
 * Whether the clause is a noun phrase, though some of its words are unknown. Its main noun shows
 * that where it takes the verb's place ("Options d'impression"), or is part of the screen.
 */
export function isNounPhrase(clause: Term[]): boolean {
  return clause.some((term, index) =>
    term.senses.some(({ language, part, plural }) => {
      if (index !== (language.nounFirst ? 0 : clause.length - 1)) return false;
      if (part === 'screen') return true;
      if (language.nounFirst) return part === 'page' || plural;
      return language.verbAt !== 'start' && part === 'page' && !is(term, ...DOUBTFUL);
    }),
  );
}

/** In 許可する拡張子 and 允许上传的附件, a verb stands before the noun that it describes. */
export function modifiesNoun(term: Term, clause: Term[]): boolean {
  const later = clause.slice(clause.indexOf(term) + 1);
  if (!verbMayBe(term, 'start'))
    return is(later.at(-1), ...NOUNS, 'looks', 'edits') && !has(later, ...OPEN, ...DOUBTFUL);
  return term !== clause[0] && has(later, 'describesLast');
}

/** "Move to…" opens a form first. "Restart…" may only ask yes or no, so it does not count. */
export const asksForMore = (text: string, { terms }: Parsed): boolean =>
  visible(text).endsWith('...') &&
  has(terms, 'changes', 'starts') &&
  terms.every((term) => term.senses.length && !is(term, ...FIRM, ...DOUBTFUL, 'removes', 'ends'));

export function isShapedAsCommand(text: string, { terms, languages }: Parsed): boolean {
  const plain = visible(text).replace(/[^\p{L}]+$/u, '');
  return languages.some(({ commandShape, verbAt }) => {
    const edge = verbAt === 'start' ? terms[0] : terms.at(-1);
    const isNoun = is(edge, ...DOUBTFUL)
      ? is(edge, 'destination') && terms.length === 1
      : is(edge, ...NOUNS, ...HARMLESS);
    return !isNoun && commandShape?.test(plain);
  });
}
