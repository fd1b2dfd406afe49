// Only the worker calls these. Each resolves once its transaction has committed.
import type { ParkedDecision } from '../model/parked-decision';
import { leftOf, type Permit } from '../model/permit';
import type { ActionRecord } from '../model/record';
import { database } from './database';

/** `isGone` deletes it. The decision that made an exact permit says what has become of it. */
export async function putPermit(permit: Permit, isGone?: 'revoked' | 'ended'): Promise<void> {
  const writing = (await database()).transaction(['permits', 'records'], 'readwrite');
  const [permits, records] = [writing.objectStore('permits'), writing.objectStore('records')];
  const noteOnDecision = async () => {
    const record = permit.type === 'exact' ? await records.get(permit.id) : undefined;
    if (record?.decision?.type !== 'allow') return;
    const { permit: _before, ...decision } = record.decision;
    const fate = leftOf(permit) === 0 ? 'used' : isGone === 'revoked' && isGone;
    await records.put({ ...record, decision: { ...decision, ...(fate && { permit: fate }) } });
  };
  await Promise.all([
    isGone ? permits.delete(permit.id) : permits.put(permit),
    noteOnDecision(),
    writing.done,
  ]);
}

export interface Settlement {
  /** The tries at one action. The first stands for them all. */
  twins: ActionRecord[];
  decision: ParkedDecision;
  permit?: Permit;
}

/** All or nothing. */
export async function settleParked(settlements: Settlement[]): Promise<void> {
  const writing = (await database()).transaction(['inbox', 'permits', 'records'], 'readwrite');
  const inbox = writing.objectStore('inbox');
  const requests = settlements.flatMap(({ twins, decision, permit }) => [
    permit && writing.objectStore('permits').put(permit),
    ...twins.flatMap((record, index) => [
      writing.objectStore('records').put({ ...record, decision }),
      index === 0
        ? inbox.put({ id: record.id, decidedAt: decision.at, isTold: decision.type === 'done' })
        : inbox.delete(record.id),
    ]),
  ]);
  await Promise.all([...requests, writing.done]);
}

export async function markTold(decided: ActionRecord[]): Promise<void> {
  const writing = (await database()).transaction('inbox', 'readwrite');
  const requests = decided.map(({ id, decision }) =>
    writing.store.put({ id, decidedAt: decision?.at, isTold: true }),
  );
  await Promise.all([...requests, writing.done]);
}
