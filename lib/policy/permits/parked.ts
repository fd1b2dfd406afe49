// The parked actions, as a person answers them.
import type { ActionRecord } from '../../model/record';
import { isSignIn } from '../for-person';
import { couldHaveAged } from './ages';
import { identityOf, unseenIn } from './same-action';

/** The times that one agent proposed one action. The latest comes first, and stands for them all. */
export type Twins = [ActionRecord, ...ActionRecord[]];

export function twinKey({ session: { agent, client, project }, action }: ActionRecord): string {
  return JSON.stringify([agent ?? [client], project]) + identityOf(action);
}

/** In the order in which they were first parked. */
export function twinsIn(parked: ActionRecord[]): Twins[] {
  const groups: Twins[] = [];
  const byKey = new Map<string, Twins[]>();
  for (const record of parked.toSorted((a, b) => a.at - b.at)) {
    const key = twinKey(record);
    const alike = byKey.get(key) ?? [];
    const twins = alike.find(([latest]) => couldHaveAged(latest, record));
    if (twins) twins.unshift(record);
    else {
      const own: Twins = [record];
      groups.push(own);
      byKey.set(key, [...alike, own]);
    }
  }
  return groups;
}

/** Gives each parked record the decision that was made on it, or on a later twin that stood for it. */
export function withDecisions(records: ActionRecord[], decided: ActionRecord[]): ActionRecord[] {
  const inOrder = decided.toSorted((a, b) => a.at - b.at);
  const keys = inOrder.map(twinKey);
  return records.map((record) => {
    if (record.outcome !== 'parked') return record;
    const key = twinKey(record);
    const decision = inOrder.find(
      (later, n) => later.at >= record.at && keys[n] === key && couldHaveAged(record, later),
    )?.decision;
    return decision ? { ...record, decision } : record;
  });
}

/** Why no permit could let this action through next time, if none could. */
export function obstacleTo({
  action,
  because,
}: ActionRecord): 'secret' | 'part' | 'ask-rule' | 'sign-in' | undefined {
  if (action.kind === 'question') return undefined;
  if (isSignIn(action)) return 'sign-in';
  return because.step === 'ask-rule' ? 'ask-rule' : unseenIn(action);
}
