// Only the worker calls these. Each resolves once its transaction has committed.
import type { Rule } from '../model/policy';
import type { ActionRecord } from '../model/record';
import type { Run } from '../model/session';
import { database, type Schema } from './database';

export { putPermit } from './permit-writes';

/**
 * Fails if the id is taken, so that no message can rewrite history. `ifLost` is what will
 * stand in its place if the worker dies before `amendRecord` or `confirmRecord`.
 */
export async function addRecord(record: ActionRecord, ifLost?: ActionRecord): Promise<void> {
  const writing = (await database()).transaction(['records', 'pending', 'inbox'], 'readwrite');
  const pending = writing.objectStore('pending');
  const requests = [
    writing.objectStore('records').add(record),
    ifLost ? pending.put(ifLost) : pending.delete(record.id),
    record.outcome === 'parked' && writing.objectStore('inbox').put({ id: record.id }),
  ];
  writing.commit();
  await Promise.all([...requests, writing.done]);
}

export async function amendRecord(record: ActionRecord): Promise<void> {
  const writing = (await database()).transaction(['records', 'pending'], 'readwrite');
  await Promise.all([
    writing.objectStore('records').put(record),
    writing.objectStore('pending').delete(record.id),
    writing.done,
  ]);
}

/** The action ran as its record says. */
export async function confirmRecord(id: string): Promise<void> {
  await (await database()).delete('pending', id);
}

/** Notes on an action's record the requests that it covered. */
export async function noteRequests(id: string, requests: ActionRecord['requests']): Promise<void> {
  const writing = (await database()).transaction('records', 'readwrite');
  const note = async () => {
    const record = await writing.store.get(id);
    if (record) await writing.store.put({ ...record, requests });
  };
  await Promise.all([note(), writing.done]);
}

export async function putPending(record: ActionRecord): Promise<void> {
  await (await database()).put('pending', record);
}

/** Moves into the history what an earlier worker left waiting or running, and returns it. */
export async function recordPending(at: number): Promise<ActionRecord[]> {
  const writing = (await database()).transaction(['records', 'pending'], 'readwrite');
  const move = async () => {
    const history = writing.objectStore('records');
    const moved: ActionRecord[] = [];
    for (const record of await writing.objectStore('pending').getAll()) {
      const stored = await history.get(record.id);
      if (stored && !record.allowedAs) continue;
      const last = { ...stored, ...record, at: stored?.at ?? at };
      moved.push(last);
      await history.put(last);
    }
    await writing.objectStore('pending').clear();
    return moved;
  };
  const [moved] = await Promise.all([move(), writing.done]);
  return moved;
}

/** All or nothing. */
export async function putRules(rules: Rule[]): Promise<void> {
  const writing = (await database()).transaction('rules', 'readwrite');
  await Promise.all([...rules.map((rule) => writing.store.put(rule)), writing.done]);
}

export async function deleteRule(id: string): Promise<void> {
  await (await database()).delete('rules', id);
}

export async function putRun(run: Run): Promise<void> {
  await (await database()).put('runs', run);
}

export async function putState(key: Schema['state']['key'], value: unknown): Promise<void> {
  await (await database()).put('state', value, key);
}
