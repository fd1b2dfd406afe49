import type { Decision } from '../../model/approval';
import type { PermitTerms } from '../../model/permit-terms';
import type { RuleTerms } from '../../model/policy';
import { alwaysRuleOf, readingRulesOf } from './cards';
import { nextFewOf } from './next-few';
import type { Ending, PendingAction } from './pending-action';

export const lowered = (terms: PermitTerms, count = terms.count): PermitTerms => ({
  ...terms,
  count: Math.min(count, terms.count),
});

/** The permit that a yes with this count grants, if any. Throws if the card offers none. */
function permittedBy(count: number | undefined, pending: PendingAction): PermitTerms | undefined {
  const { action } = pending;
  if (action.kind === 'checkpoint' && action.permit) return lowered(action.permit, count);
  if (count === undefined) return undefined;
  const offered = nextFewOf(pending);
  if (!offered) throw new Error('This card offers no permit.');
  return lowered(offered, count);
}

/** Throws if the decision does not fit the action. */
export function endingOf(decision: Decision, pending: PendingAction): Ending {
  const { action } = pending;
  if (decision.type === 'refuse') return { outcome: 'refused', reason: decision.reason };
  if ((decision.type === 'answer') !== (action.kind === 'question'))
    throw new Error('A question takes an answer, and nothing else does.');
  if (decision.type === 'answer') return { outcome: 'allowed', answer: decision.answer };
  const { always, count } = decision;
  const permitted = permittedBy(count, pending);
  return { outcome: 'allowed', ...(always && { always }), ...(permitted && { permitted }) };
}

/** The rules that the decision makes, if any. Throws if the card offers no such rule. */
export function rulesOf(
  decision: Decision,
  pending: PendingAction,
  together: PendingAction[],
): { terms: RuleTerms[]; session?: string } | undefined {
  if (decision.type !== 'allow' || !decision.always) return undefined;
  const { always: scope, reads } = decision;
  const rule = alwaysRuleOf(pending);
  const terms = reads ? readingRulesOf([pending, ...together]) : rule && [rule];
  if (!terms) throw new Error('This action always asks, so no rule can allow it.');
  if (scope === 'everywhere') return { terms };
  if (scope === 'session') return { terms, session: pending.session.who.id };
  const name = pending.session.who[scope];
  if (!name) throw new Error(`This session names no ${scope}.`);
  return { terms: terms.map((each) => ({ ...each, [scope]: name })) };
}
