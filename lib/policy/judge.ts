import type { Action } from '../model/action';
import { type Classification, isGrave } from '../model/effect';
import type { Because, Judgement, Mode, Policy, Settings, Verdict } from '../model/policy';
import type { Session } from '../model/session';
import { isForPerson } from './for-person';
import { consentCovers, type JudgedRule, ruleApplies, ruleCovers } from './match';
import { addressesToBlock } from './reach';
import { describeRule, termsOf } from './rules';
import { shownSite, siteRestricts } from './site';

export interface Case {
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

/** A policy file can always tighten the mode. It can loosen it only when trusted. */
const modeFor = (settings: Settings, policy?: Policy): Mode =>
  policy?.mode && (policy.trusted || policy.mode === 'everything') ? policy.mode : settings.mode;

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
  const { action, classification, session, policy, rules, now } = subject;
  const decides = (rule: JudgedRule) =>
    rule.verdict === verdict &&
    ruleApplies(rule, session, now) &&
    ruleCovers(rule, action, classification.effect);
  const own = rules.find(decides);
  const filed = verdict !== 'allow' || policy?.trusted ? policy?.rules : undefined;
  const rule = own ?? filed?.find(decides);
  if (!rule) return undefined;
  const text = `${own ? 'a rule' : 'the policy file'} says to ${describeRule(rule)}`;
  const more = { rule: termsOf(rule), ...(own?.id && { ruleId: own.id }) };
  return judgement(verdict, `${verdict}-rule`, text, more);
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

function byMode({ action, classification: { effect }, settings, policy }: Case): Judgement {
  if (action.kind === 'tool')
    return judgement('ask', 'mode', 'a tool asks unless a rule allows it by name');
  if (modeFor(settings, policy) === 'everything')
    return judgement('ask', 'mode', 'the mode is everything, and no rule allows it');
  return effect === 'read' || effect === 'write'
    ? judgement('allow', 'mode', `its effect is ${effect}, which risky mode lets pass`)
    : judgement('ask', 'mode', `its effect is ${effect}, and no rule allows it`);
}

/** The order of judgement. The first step that has something to say decides. */
export function judge(subject: Case): Judgement {
  if (subject.halted) return judgement('deny', 'halted', 'the session is halted');
  return (
    byFloor(subject) ??
    byRule('deny', subject) ??
    byRule('ask', subject) ??
    byGravity(subject) ??
    byRule('allow', subject) ??
    byMode(subject)
  );
}
