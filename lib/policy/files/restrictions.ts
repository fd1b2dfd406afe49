import { Budgets, type Policy } from '../../model/policy';
import { stricter } from '../mode';

/** An edit that takes a restriction out loosens too, so those of the trusted version go on applying. */
export function keepingRestrictions(edited: Policy, trusted: Policy): Policy {
  const budgets = { ...edited.budgets };
  for (const name of Budgets.keyof().options) {
    const kept = trusted.budgets[name];
    if (kept !== undefined) budgets[name] = Math.min(kept, budgets[name] ?? kept);
  }
  return {
    ...edited,
    mode: trusted.mode ? stricter(trusted.mode, edited.mode ?? trusted.mode) : edited.mode,
    rules: [...edited.rules, ...trusted.rules.filter(({ verdict }) => verdict !== 'allow')],
    blockedSites: [...edited.blockedSites, ...trusted.blockedSites],
    budgets,
  };
}
