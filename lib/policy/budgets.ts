import { Budgets, type Policy, type Settings } from '../model/policy';

/** A policy file can always lower a budget. It can raise one only when trusted. */
export function budgetsFor(settings: Settings, policy?: Policy): Budgets {
  const budgets = { ...settings.budgets };
  for (const name of Budgets.keyof().options) {
    const filed = policy?.budgets[name];
    if (filed === undefined) continue;
    budgets[name] = policy?.trusted ? filed : Math.min(filed, budgets[name] ?? filed);
  }
  return budgets;
}
