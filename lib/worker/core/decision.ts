import type { Decision } from '../../model/approval';
import type { RuleTerms } from '../../model/policy';
import { shownValue } from '../../model/secrets';
import { alwaysRuleOf, readingRulesOf } from './cards';
import type { Ending, PendingAction } from './pending-action';

/** Throws if the decision does not fit the action. */
export function endingOf(decision: Decision, { action }: PendingAction): Ending {
  if (decision.type === 'refuse')
    return { outcome: 'refused', reason: shownValue(decision.reason).text };
  if ((decision.type === 'answer') !== (action.kind === 'question'))
    throw new Error('A question takes an answer, and nothing else does.');
  if (decision.type === 'answer') return { outcome: 'allowed', answer: decision.answer };
  return { outcome: 'allowed', ...(decision.always && { always: decision.always }) };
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
