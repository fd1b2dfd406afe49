import type { Part } from '../words/language';
import { NOUNS, STAKES } from './lexicon';
import {
  atStake,
  DOUBTFUL,
  FIRM,
  gravest,
  isHarmless,
  type Meaning,
  meaningOf,
  OPEN,
} from './meaning';
import { isIdeographic, visible } from './normalise';
import { has, is, type Parsed, parse, type Term } from './terms';

/**
 * How much a control's role says before its words do.
 * - `button`: nothing, so every word must be known to be harmless.
 * - `opener`: it shows more, unless a word could be a command.
 * - `link`: it navigates, unless the label is worded as a command.
 * - `address`: a link that is seen to lead somewhere, so only a listed verb makes a command.
 * - `title`: it names something, unless it has a verb that can be nothing else.
 */
export type Stance = 'button' | 'opener' | 'link' | 'address' | 'title';

const HARMLESS: Part[] = ['reads', 'writes', 'formats', 'dismisses', 'own', 'screen', 'page'];
const VERBS: Part[] = [...FIRM, ...DOUBTFUL, ...OPEN];

const verbMayBe = (term: Term | undefined, end: 'start' | 'end') =>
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

function clausesOf(terms: Term[]): Term[][] {
  const clauses: Term[][] = [[]];
  const isFilled = terms.some((term) => onlyFills(term, terms));
  for (const term of withoutDescriptions(terms))
    if (is(term, 'joins')) clauses.push([]);
    else if (!onlyFills(term, terms))
      clauses.at(-1)?.push(isFilled ? withoutDismissal(term) : term);
  return clauses.filter((clause) => clause.length);
}

/** The terms that stand where their language puts a command's verb. */
const leadsOf = (clause: Term[]): Term[] =>
  clause.filter(
    (term, index) =>
      (index === 0 && verbMayBe(term, 'start')) ||
      (index === clause.length - 1 && verbMayBe(term, 'end')),
  );

/** "Order history", but not "Clear history" or パスワード設定. */
function namesPage(clause: Term[]): boolean {
  const head = clause.at(-1);
  if (!is(head, 'page') || has(clause.slice(0, -1), ...OPEN)) return false;
  return !is(head, ...DOUBTFUL) || !has(clause, 'money', 'secret', 'access', 'audience');
}

/** "Save draft" and "Clear search", but not "Clear drafts" or "Save page". */
function staysPrivate(verbs: Term[], objects: Term[]): boolean {
  if (has(verbs, ...DOUBTFUL.filter((part) => part !== 'mayAct'))) return false;
  if (!objects.length) return false;
  const all = (...parts: Part[]) => objects.every((term) => is(term, ...parts));
  if (has(verbs, 'removes')) return all('erasable', 'formats');
  if (has(verbs, 'ends')) return all('screen', 'erasable', 'formats');
  return (
    has(objects, 'own', 'screen', 'formats') &&
    all('own', 'screen', 'formats', 'thing', 'page', 'reads', 'message', 'edits')
  );
}

function ofHarmlessLead(clause: Term[], stance: Stance): Meaning | undefined {
  const leads = leadsOf(clause);
  const lead = leads.find((term) => is(term, 'looks', 'edits'));
  if (!lead || leads.some((term) => term !== lead && is(term, ...OPEN, 'maySecure')))
    return undefined;
  const objects = clause.filter((term) => term !== lead);
  const looks = is(lead, 'looks');
  const guarded: Part[] = looks
    ? ['secret', 'audience']
    : ['secret', 'audience', 'money', 'access', 'loss'];
  if (stance === 'button' && has(objects, ...guarded))
    return { effect: looks && has(objects, 'secret') ? 'security' : atStake(objects) };
  return { effect: looks || stance !== 'button' ? 'read' : 'write' };
}

/** Whether a word such as "Order" is a verb here. */
function commands(term: Term, clause: Term[], stance: Stance, shaped: boolean): boolean {
  if (stance === 'title') return false;
  if (!verbMayBe(term, 'start') && shaped) return true;
  // On a button, "Order history" names a page, but "Request help" and "Share history" may not.
  const mayName = stance !== 'button' || term !== clause[0] || is(term, 'mayPay', 'page');
  if (mayName && namesPage(clause)) return false;
  if (stance === 'button' || stance === 'opener') return true;
  if (clause.length === 1) return stance === 'link' && !is(term, 'destination');
  return term === clause[0] && Boolean(verbMayBe(term, 'start'));
}

/** A button with no verb: "Settings", "Next page", "Orders", but not "Remboursement". */
function ofNouns(clause: Term[]): Meaning | undefined {
  const stakes = clause.filter((term) => is(term, ...STAKES));
  const lists = stakes.length > 0 && stakes.every(({ senses }) => senses.some((s) => s.plural));
  const known = clause.every((term) =>
    is(term, ...NOUNS, ...HARMLESS, 'looks', 'describesNext', 'describesLast'),
  );
  const grave = has(stakes, 'loss', 'money', 'secret', 'access', 'audience');
  if (namesPage(clause) && clause.every(({ senses }) => senses.length)) return { effect: 'read' };
  if (known && (lists || has(clause, 'page') || (has(clause, ...HARMLESS) && !grave)))
    return { effect: has(clause, 'writes', 'formats') ? 'write' : 'read' };
  return stakes.length && atStake(stakes) !== 'security' ? meaningOf([], stakes) : undefined;
}

/** Chinese verbs double as nouns: 查看付款 looks at payments, and a link to 购买记录 lists purchases. */
function servesAsNoun(term: Term, clause: Term[], stance: Stance): boolean {
  if (!isIdeographic(term.text) || !verbMayBe(term, 'start') || !is(term, 'pays', 'sends'))
    return false;
  const [lead] = clause;
  if (lead !== term && is(lead, 'looks') && verbMayBe(lead, 'start')) return true;
  return stance !== 'button' && namesPage(clause);
}

function ofClause(clause: Term[], stance: Stance, shaped: boolean): Meaning | undefined {
  const others = (verbs: Term[]) => clause.filter((term) => !verbs.includes(term));
  const firm = clause.filter((term) => is(term, ...FIRM) && !servesAsNoun(term, clause, stance));
  if (firm.length) return meaningOf(firm, others(firm));
  if (clause.length === 1 && has(clause, 'dismisses', 'reads')) return { effect: 'read' };
  if (clause.length === 1 && has(clause, 'writes', 'formats')) return { effect: 'write' };

  const harmless = ofHarmlessLead(clause, stance);
  if (harmless) return harmless;

  const open = clause.filter((term) => is(term, ...OPEN));
  const doubtful = clause.filter((t) => is(t, ...DOUBTFUL) && commands(t, clause, stance, shaped));
  // With an open verb beside it, a doubtful word is the object: "Cancel order".
  const verbs = open.length ? open : doubtful;
  if (!verbs.length) return stance === 'button' ? ofNouns(clause) : undefined;
  const objects = others(verbs);
  if (staysPrivate(verbs, objects)) return { effect: 'write' };
  const leadsToForm =
    verbs.every((verb) => is(verb, 'starts')) && !has(objects, 'audience', 'access', 'loss');
  if (stance !== 'button' && leadsToForm) return { effect: 'read' };
  if (stance === 'title' && !has(verbs, 'removes', 'ends')) return undefined;
  return meaningOf(verbs, objects);
}

function isShapedAsCommand(text: string, { terms, languages }: Parsed): boolean {
  const plain = visible(text).replace(/[^\p{L}]+$/u, '');
  return languages.some(({ commandShape, verbAt }) => {
    const edge = verbAt === 'start' ? terms[0] : terms.at(-1);
    const isNoun = is(edge, ...DOUBTFUL)
      ? is(edge, 'destination') && terms.length === 1
      : is(edge, ...NOUNS, ...HARMLESS);
    return !isNoun && commandShape?.test(plain);
  });
}

/** What a label says that its control does. Nothing, when it only names something or is not understood. */
export function readLabel(text: string, stance: Stance, lang?: string): Meaning | undefined {
  const parsed = parse(text, lang);
  const shaped = isShapedAsCommand(text, parsed);
  const clauses = clausesOf(parsed.terms);
  const meanings = clauses.map((clause) => ofClause(clause, stance, shaped));
  const meaning = gravest(meanings);
  if (!meaning) return stance === 'link' && shaped ? { effect: 'unknown' } : undefined;
  if (!isHarmless(meaning) || stance !== 'button' || meanings.every(Boolean)) return meaning;
  // What was not understood must be more objects of a harmless verb: "View terms and conditions".
  const governs = (clause: Term[]) => clause.length > 1 && has(leadsOf(clause), 'looks');
  return clauses.some(governs) ? meaning : undefined;
}

/** Whether the whole label plays this part, as "No, thanks" dismisses. */
export function labelOnly(text: string, part: Part, lang?: string): boolean {
  const clauses = clausesOf(parse(text, lang).terms);
  const plays = (clause: Term[]) =>
    has(clause, part) && clause.filter((term) => !is(term, 'screen')).length <= 1;
  return clauses.length > 0 && clauses.every(plays);
}

export const mentions = (text: string, parts: Part[], lang?: string): boolean =>
  has(parse(text, lang).terms, ...parts);

/** What a sentence warns of, such as "This project will be deleted". Never harmless. */
export function readProse(text: string, lang?: string): Meaning | undefined {
  const { terms } = parse(text, lang);
  const firm = terms.filter((term) => is(term, ...FIRM, 'removes', 'ends'));
  const verbs = firm.length ? firm : terms.filter((term) => is(term, ...DOUBTFUL, ...OPEN));
  if (!verbs.length && !has(terms, 'loss')) return undefined;
  return meaningOf(
    verbs,
    terms.filter((term) => !verbs.includes(term)),
  );
}
