import type { Action } from '../model/action';
import { type Classification, Effect, isGrave } from '../model/effect';
import type { Judgement, Remedy, RuleTerms } from '../model/policy';
import { isHarmless } from './effects/meaning';
import { ruleCovers, takesConsent } from './match';
import { oneControlTerms } from './one-control';
import { addressesToGrant, addressesToRestrict } from './reach';
import { normaliseRule } from './rules';
import { addressOf, commonSite, siteAt } from './site';

/** What an allow rule covers anyway, and `send`. Naming `send` alone would leave the others asking. */
const WITH_SEND = Effect.options.filter((effect) => !isGrave(effect));

/** The rule as it would be stored, if it then covers the action. */
function ifCovering(terms: RuleTerms | undefined, action: Action, effect: Effect) {
  const stored = terms && normaliseRule(terms);
  return stored?.ok && ruleCovers(stored.rule, action, effect) ? stored.rule : undefined;
}

function siteOfPage({ place }: Action): string | undefined {
  const address = addressOf(place.origin);
  return address && siteAt(address);
}

function forOneControl(action: Action, more?: Partial<RuleTerms>): RuleTerms | undefined {
  const site = siteOfPage(action);
  const terms = site && oneControlTerms(action, site);
  return terms ? { verdict: 'allow', site, kinds: [action.kind], ...terms, ...more } : undefined;
}

/**
 * What "Always allow" makes, before its scope: from a `read` or `write`, both on that site; from a
 * `send` or `unknown`, that control only. It covers the action, or there is none.
 */
export function ruleFor(action: Action, classification: Classification): RuleTerms | undefined {
  const { effect, deletesAccount } = classification;
  if (deletesAccount) return undefined;
  const covering = (terms?: RuleTerms) => ifCovering(terms, action, effect);
  if (action.kind === 'tool') return covering({ verdict: 'allow', tool: action.name });
  if (!isHarmless(classification))
    return covering(forOneControl(action, effect === 'send' ? { effects: WITH_SEND } : {}));
  const effects: Effect[] = ['read', 'write'];
  return (
    covering({ verdict: 'allow', site: siteOfPage(action), effects }) ??
    // No rule for a whole site reaches a request to another.
    covering(forOneControl(action, { effects }))
  );
}

/** What "This only reads" makes, before its scope. Absent if the request shows that it does more. */
export const readingRuleFor = (action: Action): RuleTerms | undefined =>
  ifCovering(forOneControl(action, { reads: true }), action, 'read');

/** A rule that asks about this action or denies it. It covers the action, whatever that is. */
export function restrictionFor(
  verdict: 'ask' | 'deny',
  action: Action,
  { effect }: Classification,
): RuleTerms {
  if (action.kind === 'tool') return { verdict, kinds: ['tool'], tool: action.name };
  const [address] = addressesToRestrict(action);
  const anywhere: RuleTerms = { verdict, kinds: [action.kind], effects: [effect] };
  const site = address && commonSite([address])?.replace(/^https:\/\//, '');
  return ifCovering({ ...anywhere, site }, action, effect) ?? anywhere;
}

/** What would let this action pass with nobody attending. */
export function remedyFor(
  action: Action,
  classification: Classification,
  { because }: Judgement,
): Remedy {
  // What a page sends again asks whatever the rules say.
  if (action.kind === 'request' && action.cause?.by === 'retry') return { by: 'person' };
  const { effect } = classification;
  const site = commonSite(addressesToGrant(action));
  const consentable = isGrave(effect) && takesConsent(action, classification);
  if (because.step === 'always-ask' && consentable && site) return { by: 'consent', effect, site };
  const rule = because.step === 'mode' && ruleFor(action, classification);
  return rule ? { by: 'rule', rule } : { by: 'person' };
}
