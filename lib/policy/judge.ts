import type { Action } from '../model/action';
import { type Classification, isGrave } from '../model/effect';
import type { Because, Judgement, Policy, Settings, Verdict } from '../model/policy';
import type { Session } from '../model/session';
import { isPlainVisit } from './effects/address';
import { isForPerson } from './for-person';
import { consentCovers, type JudgedRule, ruleApplies, ruleCovers } from './match';
import { isWorthTrying, modeFor } from './mode';
import { type PermitCase, permitFor } from './permits/cover';
import { addressesToBlock } from './reach';
import { describeRule, termsOf } from './rules';
import { shownSite, siteRestricts } from './site';

export interface Case extends Pick<PermitCase, 'permits' | 'previous'> {
  action: Action;
  classification: Classification;
  session: Session;
  settings: Settings;
  policy?: Policy;
  /** The person's own rules. The policy file's come from `policy`. */
  rules: readonly JudgedRule[];
  halted: boolean;
  /** How the action reaches for the gate, when the relay saw that it does. */
  floor?: string;
  /**
   * The gate can read and hold whatever this action would send, and has no blind spot here.
   * Without that, `outgoing` judges as `risky` does.
   */
  canTry?: boolean;
  /** The record of the step that the person has just allowed, and that this only confirms. */
  confirms?: string;
  now: number;
}

const BROWSER_PAGE =
  /^(blob:|filesystem:)?((chrome(-extension|-untrusted|-search)?|devtools|edge|brave|view-source):|about:(?!blank|srcdoc))/i;

const judgement = (
  verdict: Verdict,
  step: Because['step'],
  text: string,
  more?: Partial<Because>,
): Judgement => ({ verdict, because: { step, text, ...more } });

function byFloor({ action, settings, policy, floor }: Case): Judgement | undefined {
  if (floor !== undefined) return judgement('deny', 'floor', floor);
  const { url, origin, topOrigin = '' } = action.place;
  const urls = [url, origin, topOrigin, action.kind === 'request' ? action.url : ''];
  if (urls.some((each) => BROWSER_PAGE.test(each)))
    return judgement(
      'deny',
      'floor',
      "agents may not act on the browser's own pages or an extension's",
    );
  const addresses = addressesToBlock(action);
  const blockedSite = [...settings.blockedSites, ...(policy?.blockedSites ?? [])].find((site) =>
    addresses.some((address) => siteRestricts(site, address)),
  );
  if (!blockedSite) return undefined;
  return judgement('deny', 'floor', `${shownSite(blockedSite)} is a blocked site`, { blockedSite });
}

function byRule(verdict: Verdict, subject: Case): Judgement | undefined {
  const { action, classification, rules } = subject;
  const rule = rulesInForce(subject).find(
    (each) => each.verdict === verdict && ruleCovers(each, action, classification.effect),
  );
  if (!rule) return undefined;
  const own = rules.includes(rule) ? rule : undefined;
  const text = `${own ? 'a rule' : 'the policy file'} says to ${describeRule(rule)}`;
  const more = { rule: termsOf(rule), ...(own?.id && { ruleId: own.id }) };
  return judgement(verdict, `${verdict}-rule`, text, more);
}

function byPermit(subject: Case): Judgement | undefined {
  const permit = permitFor(subject);
  if (!permit) return undefined;
  if (permit.exact)
    return judgement('allow', 'permit', 'the user allowed it after it was parked', { permit });
  // Reply only opens an editor, and would use up what was meant for the reply.
  if (subject.classification.effect === 'send' && byMode(subject).because.tried) return undefined;
  const text = `the user's permit covers it, with ${permit.left} left`;
  return judgement('allow', 'permit', text, { permit });
}

function byConfirmation({ confirms, settings, policy }: Case): Judgement | undefined {
  if (!confirms || modeFor(settings, policy) !== 'outgoing') return undefined;
  const text = 'it only confirms the step that the person has just allowed';
  return judgement('allow', 'mode', text, { confirms });
}

function byGravity({ action, classification, settings, policy, now }: Case): Judgement | undefined {
  const { effect, deletesAccount } = classification;
  if (isForPerson(action))
    return judgement('ask', 'always-ask', `a ${action.kind} always needs a person`);
  if (deletesAccount)
    return judgement('ask', 'always-ask', 'deleting an account always needs a person');
  if (!isGrave(effect)) return undefined;
  const consent = [...settings.consents, ...(policy?.trusted ? policy.consents : [])].find((each) =>
    consentCovers(each, action, classification, now),
  );
  if (!consent) return judgement('ask', 'always-ask', `its effect is ${effect}, which always asks`);
  const text = `a consent lets ${effect} pass on this site until ${consent.expires}`;
  return judgement('allow', 'consent', text, { consent });
}

function byMode({ action, classification, settings, policy, canTry }: Case): Judgement {
  const { effect } = classification;
  const mode = modeFor(settings, policy);
  if (action.kind === 'tool')
    return judgement('ask', 'mode', 'a tool asks unless a rule allows it by name');
  if (isPlainVisit(action, effect)) return judgement('allow', 'visit', 'it only opens a page');
  if (mode === 'everything')
    return judgement('ask', 'mode', 'the mode is everything, and no rule allows it');
  if (effect === 'read' || effect === 'write')
    return judgement('allow', 'mode', `its effect is ${effect}, which ${mode} mode lets pass`);
  if (mode === 'outgoing' && canTry && isWorthTrying(action, classification))
    return judgement('allow', 'mode', 'outgoing mode tries it, and holds what it would send', {
      tried: true,
    });
  return judgement('ask', 'mode', `its effect is ${effect}, and no rule allows it`);
}

/** The rules that hold for this session now: the stored ones, then those of the policy file. */
export function rulesInForce({
  rules,
  policy,
  session,
  now,
}: Pick<Case, 'rules' | 'policy' | 'session' | 'now'>): JudgedRule[] {
  const filed = policy?.rules.filter(({ verdict }) => policy.trusted || verdict !== 'allow') ?? [];
  return [...rules, ...filed].filter((rule) => ruleApplies(rule, session, now));
}

/** What the floor, a blocked site or a deny rule says, whether or not the session is halted. */
export const denialOf = (subject: Case): Judgement | undefined =>
  byFloor(subject) ?? byRule('deny', subject);

/** The order of judgement. The first step that has something to say decides. */
export function judge(subject: Case): Judgement {
  if (subject.halted) return judgement('deny', 'halted', 'the session is halted');
  return (
    denialOf(subject) ??
    byRule('ask', subject) ??
    byConfirmation(subject) ??
    byPermit(subject) ??
    byGravity(subject) ??
    byRule('allow', subject) ??
    byMode(subject)
  );
}
