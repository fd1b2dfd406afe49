import { Outcome } from '../model/record';
import { database } from './database';

/** Small, because a batch holds back the record that an action is waiting for. */
const BATCH = 200;

const before = (outcome: Outcome, time: number) => IDBKeyRange.bound([outcome], [outcome, time]);

/** How many records `forgetBefore` would delete. */
export async function countBefore(time: number): Promise<number> {
  const db = await database();
  const counts = Outcome.options.map((outcome) =>
    db.countFromIndex('records', 'outcome', before(outcome, time)),
  );
  return (await Promise.all(counts)).reduce((sum, count) => sum + count);
}

/** Deletes the records made before this time, and the old runs that have none left. */
export async function forgetBefore(time: number): Promise<void> {
  const db = await database();
  for (const outcome of Outcome.options) {
    const old = before(outcome, time);
    for (;;) {
      const ids = await db.getAllKeysFromIndex('records', 'outcome', old, BATCH);
      if (ids.length === 0) break;
      const stores = ['records', 'inbox'] as const;
      const writing = db.transaction(stores, 'readwrite');
      const deletions = stores.flatMap((name) =>
        ids.map((id) => writing.objectStore(name).delete(id)),
      );
      await Promise.all([...deletions, writing.done]);
    }
  }
  for (const { id, startedAt, endedAt } of await db.getAll('runs')) {
    if ((endedAt ?? startedAt) >= time) continue;
    const record = await db.getKeyFromIndex('records', 'run', IDBKeyRange.bound([id], [id, []]));
    if (!record) await db.delete('runs', id);
  }
}
