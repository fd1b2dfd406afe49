import type { Action } from '../model/action';
import { type Classification, Effect, isGrave } from '../model/effect';
import type { Judgement, Remedy, RuleTerms } from '../model/policy';
import { ruleCovers, takesConsent } from './match';
import { addressesToGrant } from './reach';
import { commonSite, siteAt } from './site';

/** What an allow rule covers anyway, and `send`. Naming `send` alone would leave the others asking. */
const WITH_SEND = Effect.options.filter((effect) => !isGrave(effect));

function ruleOn(
  site: string | undefined,
  action: Action,
  { effect, deletesAccount }: Classification,
): RuleTerms | undefined {
  const rule: RuleTerms =
    action.kind === 'tool'
      ? { verdict: 'allow', kinds: ['tool'], tool: action.name }
      : { verdict: 'allow', site, kinds: [action.kind] };
  if (effect === 'send') rule.effects = [...WITH_SEND];
  return !deletesAccount && ruleCovers(rule, action, effect) ? rule : undefined;
}

/** What "Always allow" makes, before its scope: this kind of action on this one site. */
export function ruleFor(action: Action, classification: Classification): RuleTerms | undefined {
  const [address] = addressesToGrant(action);
  return ruleOn(address && siteAt(address), action, classification);
}

/** What would let this action pass with nobody attending. */
export function remedyFor(
  action: Action,
  classification: Classification,
  { because }: Judgement,
): Remedy {
  const { effect } = classification;
  const site = commonSite(addressesToGrant(action));
  const consentable = isGrave(effect) && takesConsent(action, classification);
  if (because.step === 'always-ask' && consentable && site) return { by: 'consent', effect, site };
  const rule = because.step === 'mode' && ruleOn(site, action, classification);
  return rule ? { by: 'rule', rule } : { by: 'person' };
}
