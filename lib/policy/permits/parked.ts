// The parked actions, as a person answers them.
import type { ActionRecord } from '../../model/record';
import { identityOf, unseenIn } from './same-action';

/** The times that one agent proposed one action. The latest comes first, and stands for them all. */
export type Twins = [ActionRecord, ...ActionRecord[]];

/** In the order in which they were first parked. */
export function twinsIn(parked: ActionRecord[]): Twins[] {
  const groups = new Map<string, Twins>();
  for (const record of parked.toSorted((a, b) => a.at - b.at)) {
    const { agent, client, project } = record.session;
    const key = JSON.stringify([agent ?? [client], project]) + identityOf(record.action);
    groups.set(key, [record, ...(groups.get(key) ?? [])]);
  }
  return [...groups.values()];
}

/** Why no permit could let this action through next time, if none could. */
export function obstacleTo({
  action,
  because,
}: ActionRecord): 'secret' | 'part' | 'ask-rule' | undefined {
  if (action.kind === 'question') return undefined;
  return because.step === 'ask-rule' ? 'ask-rule' : unseenIn(action);
}
