import type { Part } from '../words/language';
import {
  asksForMore,
  clausesOf,
  HARMLESS,
  isNounPhrase,
  isShapedAsCommand,
  leadsOf,
  modifiesNoun,
  namesPage,
  verbMayBe,
} from './grammar';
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
import { isIdeographic } from './normalise';
import { ofDelivery, ofDisclosure, ofPurchase, ofStrangeObject } from './overreach';
import { has, is, parse, type Term, wordCount } from './terms';

/**
 * How much a control's role says before its words do.
 * - `button`: nothing, so every word must be known to be harmless.
 * - `opener`: it shows more, unless a word could be a command.
 * - `link`: it navigates, unless the label is worded as a command.
 * - `address`: a link that is seen to lead somewhere, so only a listed verb makes a command.
 * - `title`: it names something, unless it has a verb that can be nothing else.
 */
export type Stance = 'button' | 'opener' | 'link' | 'address' | 'title';

const GRAVE: Part[] = ['loss', 'money', 'secret', 'access', 'audience'];

/** "Save draft" and "Clear search", but not "Clear drafts" or "Save page". */
function staysPrivate(verbs: Term[], objects: Term[]): boolean {
  if (has(verbs, ...DOUBTFUL.filter((part) => part !== 'mayAct'))) return false;
  if (!objects.length) return false;
  const all = (...parts: Part[]) => objects.every((term) => is(term, ...parts));
  if (has(verbs, 'removes')) return all('erasable', 'formats');
  if (has(verbs, 'ends')) return all('screen', 'erasable', 'formats');
  if (has(objects, 'basket')) return !has(objects, ...STAKES, ...DOUBTFUL);
  return (
    has(objects, 'own', 'screen', 'formats') &&
    all('own', 'screen', 'formats', 'thing', 'page', 'reads', 'message', 'edits')
  );
}

function ofHarmlessLead(clause: Term[], stance: Stance, shaped: boolean): Meaning | undefined {
  const leads = leadsOf(clause);
  const lead = leads.find((term) => is(term, 'looks', 'edits'));
  if (!lead || leads.some((term) => term !== lead && is(term, ...OPEN, 'maySecure')))
    return undefined;
  const last = clause.at(-1);
  // German may begin with "Neue" and end with a verb that no list holds.
  if (shaped && verbMayBe(lead, 'end') && last?.text.endsWith('n') && !last.senses.length)
    return undefined;
  const objects = clause.filter((term) => term !== lead);
  const looks = is(lead, 'looks');
  const guarded: Part[] = looks ? ['secret', 'audience'] : GRAVE;
  if (stance === 'button' && has(objects, ...guarded))
    return { effect: looks && has(objects, 'secret') ? 'security' : atStake(objects) };
  return { effect: looks || stance !== 'button' ? 'read' : 'write' };
}

/** Whether a word such as "Order" is a verb here. */
function commands(term: Term, clause: Term[], stance: Stance, shaped: boolean): boolean {
  if (stance === 'title') return false;
  if (!verbMayBe(term, 'start') && shaped) return true;
  // On a button, "Order history" names a page, but "Request help" and "Share history" may not.
  const mayName =
    stance !== 'button' ||
    is(term, 'mayPay', 'page') ||
    (term !== clause[0] && is(term, ...STAKES));
  if (mayName && namesPage(clause)) return false;
  if (stance === 'button' || stance === 'opener') return true;
  if (clause.length === 1) return stance === 'link' && !is(term, 'destination');
  // "Email notifications" and 配送地址 name pages, where "Trash file" does not.
  const isTopic = is(term, 'destination') && !is(term, 'mayDestroy', 'mayAct');
  if (isTopic && is(clause.at(-1), 'thing', 'own', 'screen')) return false;
  return term === clause[0] && Boolean(verbMayBe(term, 'start'));
}

/** A button with no verb: "Settings", "Next page", "Orders", but not "Remboursement". */
function ofNouns(clause: Term[], shaped: boolean): Meaning | undefined {
  const stakes = clause.filter((term) => is(term, ...STAKES));
  const lists = stakes.length > 0 && stakes.every(({ senses }) => senses.some((s) => s.plural));
  const known = clause.every((term) =>
    is(term, ...NOUNS, ...HARMLESS, 'looks', 'describesNext', 'describesLast'),
  );
  const grave = has(stakes, ...GRAVE);
  if (namesPage(clause) && clause.every(({ senses }) => senses.length)) return { effect: 'read' };
  if (known && (lists || has(clause, 'page') || (has(clause, ...HARMLESS) && !grave)))
    return { effect: has(clause, 'writes', 'formats') ? 'write' : 'read' };
  if (!grave && !shaped && isNounPhrase(clause)) return { effect: 'read' };
  return stakes.length && atStake(stakes) !== 'security' ? meaningOf([], stakes) : undefined;
}

/** Chinese verbs double as nouns: 查看付款 looks at payments, and a link to 购买记录 lists purchases. */
function servesAsNoun(term: Term, clause: Term[], stance: Stance): boolean {
  if (stance !== 'button' && !is(term, 'destroys') && modifiesNoun(term, clause)) return true;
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

  const harmless = ofHarmlessLead(clause, stance, shaped);
  if (harmless) return harmless;

  // Off a button, "Terms of use" and 使用说明 have no verb.
  const mayChange = (term: Term) =>
    stance === 'button' ||
    has(clause, ...GRAVE) ||
    (leadsOf(clause).includes(term) && !(isIdeographic(term.text) && is(clause.at(-1), 'page')));
  const open = clause.filter(
    (term) => is(term, 'removes', 'ends', 'starts') || (is(term, 'changes') && mayChange(term)),
  );
  const doubtful = clause.filter((t) => is(t, ...DOUBTFUL) && commands(t, clause, stance, shaped));
  // With an open verb beside it, a doubtful word is the object: "Cancel order".
  const verbs = open.length ? open : doubtful;
  if (!verbs.length) return stance === 'button' ? ofNouns(clause, shaped) : undefined;
  const objects = others(verbs);
  if (staysPrivate(verbs, objects)) return { effect: has(verbs, 'ends') ? 'read' : 'write' };
  const leadsToForm =
    verbs.every((verb) => is(verb, 'starts')) && !has(objects, 'audience', 'access', 'loss');
  if (stance !== 'button' && leadsToForm) return { effect: 'read' };
  if (stance === 'title' && !has(verbs, 'removes', 'ends')) return undefined;
  return meaningOf(verbs, objects);
}

/** From this many words on, a link that begins with a harmless verb is a headline. */
const HEADLINE_WORDS = 6;

function ofOverreach(clause: Term[], text: string, stance: Stance): Meaning | undefined {
  if (stance === 'title' || (stance === 'address' && wordCount(text) >= HEADLINE_WORDS))
    return undefined;
  return (
    ofPurchase(clause) ??
    ofDisclosure(clause) ??
    ofDelivery(clause, text) ??
    (stance === 'button' ? ofStrangeObject(clause) : undefined)
  );
}

/** What a label says that its control does. Nothing, when it only names something or is not understood. */
export function readLabel(text: string, stance: Stance, lang?: string): Meaning | undefined {
  const parsed = parse(text, lang);
  const shaped = isShapedAsCommand(text, parsed);
  const clauses = clausesOf(parsed.terms);
  const meanings = clauses.map((clause) =>
    gravest([ofClause(clause, stance, shaped), ofOverreach(clause, text, stance)]),
  );
  const meaning = gravest(meanings);
  if (!meaning) return stance === 'link' && shaped ? { effect: 'unknown' } : undefined;
  if (meaning.effect === 'unknown' && asksForMore(text, parsed)) return { effect: 'write' };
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
