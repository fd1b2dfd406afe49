// Only the worker calls these. Each resolves once its transaction has committed.
import type { Rule } from '../model/policy';
import type { ActionRecord } from '../model/record';
import type { Run } from '../model/session';
import { database, type Schema } from './database';

/** Fails if the id is taken, so that no message can rewrite history. */
export async function addRecord(record: ActionRecord, wasPending = false): Promise<void> {
  const db = await database();
  const writing = db.transaction(wasPending ? ['records', 'pending'] : ['records'], 'readwrite');
  const requests = [
    writing.objectStore('records').add(record),
    wasPending && writing.objectStore('pending').delete(record.id),
  ];
  writing.commit();
  await Promise.all([...requests, writing.done]);
}

export async function amendRecord(record: ActionRecord): Promise<void> {
  await (await database()).put('records', record);
}

export async function putPending(record: ActionRecord): Promise<void> {
  await (await database()).put('pending', record);
}

/** Moves into the history what an earlier worker left waiting, and returns it. */
export async function recordPending(at: number): Promise<ActionRecord[]> {
  const writing = (await database()).transaction(['records', 'pending'], 'readwrite');
  const move = async () => {
    const history = writing.objectStore('records');
    const moved: ActionRecord[] = [];
    for (const record of await writing.objectStore('pending').getAll()) {
      if (await history.getKey(record.id)) continue;
      moved.push({ ...record, at });
      await history.add({ ...record, at });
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
