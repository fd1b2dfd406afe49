import type { Action } from '../model/action';
import type { Classification, Effect } from '../model/effect';
import { isGrave } from '../model/effect';
import type { Consent, RuleTerms } from '../model/policy';
import type { Session } from '../model/session';
import { namesItsSite } from './address-pattern';
import { isPlainVisit } from './effects/address';
import { isForPerson } from './for-person';
import { fitsOneControl } from './one-control';
import { addressesToGrant, addressesToRestrict } from './reach';
import { mayOnlyRead } from './requests/reading-rule';
import { type Address, addressOf, siteGrants, siteRestricts } from './site';

/** A stored rule, or one from a policy file, which has no id. */
export type JudgedRule = RuleTerms & { id?: string; session?: string };

/** A project's name can come from a folder, and some file systems store accents decomposed. */
const within = (scope?: string, name?: string) =>
  scope === undefined || scope.normalize() === name?.trim().normalize();

/** In force now, and for this session. */
export const ruleApplies = (rule: JudgedRule, session: Session, now: number): boolean =>
  (rule.expires === undefined || now < Date.parse(rule.expires)) &&
  (rule.session === undefined || rule.session === session.id) &&
  within(rule.agent, session.agent) &&
  within(rule.project, session.project);

function fitsAction({ kinds, methods, tool }: RuleTerms, action: Action): boolean {
  if (kinds ? !kinds.includes(action.kind) : isForPerson(action)) return false;
  if (tool !== undefined) return action.kind === 'tool' && action.name === tool;
  if (!methods) return true;
  return action.kind === 'request' ? methods.includes(action.method.toUpperCase()) : !!kinds;
}

const grantsAll = (sites: string[], addresses: (Address | undefined)[]): boolean =>
  addresses.length > 0 &&
  addresses.every((address) => address && sites.some((site) => siteGrants(site, address)));

/** An address that names its site answers for the destination. A bare path is on the rule's site. */
function reachOf({ address }: RuleTerms, action: Action): (Address | undefined)[] {
  if (!address) return addressesToGrant(action);
  const page = addressOf(action.place.origin);
  if (namesItsSite(address)) return [page];
  return action.kind === 'submit'
    ? [page, addressOf(action.form.destination)]
    : addressesToGrant(action);
}

/** What was said of a request with no operation holds for none that has one. */
const vouchesFor = ({ operations }: RuleTerms, action: Action) =>
  action.kind === 'request' && !operations === !action.operation && mayOnlyRead(action);

/** Whether the terms reach this action, leaving scope and expiry aside. */
export function ruleCovers(rule: RuleTerms, action: Action, effect: Effect): boolean {
  const { verdict, site, effects, tool } = rule;
  if (!fitsAction(rule, action) || (effects && !effects.includes(effect))) return false;
  // A rule for a whole site stops its actions, and lets it be read.
  if (isPlainVisit(action, effect) && (verdict === 'allow' || !rule.kinds)) return false;
  if (!fitsOneControl(rule, action)) return false;
  if (verdict !== 'allow')
    return !site || addressesToRestrict(action).some((address) => siteRestricts(site, address));
  if (isForPerson(action) || isGrave(effect)) return false;
  if (rule.reads ? !vouchesFor(rule, action) : effect === 'send' && !effects) return false;
  const isOnSite = !!site && grantsAll([site], reachOf(rule, action));
  return action.kind === 'tool' ? tool !== undefined && (!site || isOnSite) : isOnSite;
}

/** Whether a person has said that such a request only reads. Give it `rulesInForce`. */
export const readsByRule = (rules: readonly RuleTerms[], action: Action): boolean =>
  rules.some((rule) => rule.reads && rule.verdict === 'allow' && ruleCovers(rule, action, 'read'));

/** Whether any consent could let this pass. */
export const takesConsent = (action: Action, { deletesAccount }: Classification): boolean =>
  !deletesAccount && action.kind !== 'tool' && !isForPerson(action);

export const consentCovers = (
  consent: Consent,
  action: Action,
  classification: Classification,
  now: number,
): boolean =>
  takesConsent(action, classification) &&
  consent.effect === classification.effect &&
  now < Date.parse(consent.expires) &&
  grantsAll(consent.sites, addressesToGrant(action));
