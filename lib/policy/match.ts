import type { Action } from '../model/action';
import type { Classification, Effect } from '../model/effect';
import { isGrave } from '../model/effect';
import type { Consent, RuleTerms } from '../model/policy';
import type { Session } from '../model/session';
import { isForPerson } from './for-person';
import { addressesToGrant, addressesToRestrict } from './reach';
import { siteGrants, siteRestricts } from './site';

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

function grantsAll(sites: string[], action: Action): boolean {
  const addresses = addressesToGrant(action);
  return (
    addresses.length > 0 &&
    addresses.every((address) => sites.some((site) => siteGrants(site, address)))
  );
}

/** Whether the terms reach this action, leaving scope and expiry aside. */
export function ruleCovers(rule: RuleTerms, action: Action, effect: Effect): boolean {
  const { verdict, site, effects, tool } = rule;
  if (!fitsAction(rule, action) || (effects && !effects.includes(effect))) return false;
  if (verdict !== 'allow')
    return !site || addressesToRestrict(action).some((address) => siteRestricts(site, address));
  if (isForPerson(action) || isGrave(effect) || (effect === 'send' && !effects)) return false;
  if (action.kind === 'tool') return tool !== undefined && (!site || grantsAll([site], action));
  return !!site && grantsAll([site], action);
}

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
  grantsAll(consent.sites, action);
