import { beforeEach, describe, expect, test } from 'vitest';
import { ActionRecord } from '../../../lib/model/record';
import { Run } from '../../../lib/model/session';
import {
  DATABASE_NAME,
  database,
  MIGRATIONS,
  type Migration,
  openMigrated,
} from '../../../lib/store/database';
import { undecidedParked } from '../../../lib/store/inbox';
import { queryRecords, type RecordFilter } from '../../../lib/store/records';
import { listRuns } from '../../../lib/store/runs';
import { loadSaved } from '../../../lib/store/saved';
import { recordPending } from '../../../lib/store/writes';
import VERSION_1 from '../../fixtures/database/version-1.json';
import { restoreDump, takeDump } from '../../support/database-dump';
import { freshDatabase } from './fresh-database';

const { records, pending, rules, runs, state } = VERSION_1.stores;
const byId = (rows: { id: string }[]) => Object.fromEntries(rows.map((row) => [row.id, row]));
const read = async (filter: RecordFilter) =>
  (await queryRecords(filter, { limit: Infinity })).records;

async function layout() {
  await database();
  const { version, stores } = await takeDump(DATABASE_NAME);
  return [version, Object.entries(stores).map(([name, store]) => ({ name, ...store, rows: {} }))];
}

beforeEach(async () => {
  await freshDatabase();
  await restoreDump(VERSION_1);
});

// If one of these fails, add a migration. The stored file is what people have on their disks.
describe('a stored database of version 1', () => {
  test('gives every record whole, in a shape that the schemas still take', async () => {
    const history = ActionRecord.array().parse(await read({}));
    expect(byId(history)).toEqual(records.rows);
    expect(new Set(history.map(({ action }) => action.kind)).size).toBe(14);
    expect(new Set(history.map(({ outcome }) => outcome)).size).toBe(9);
  });

  test('gives its rules, settings, halts and runs whole', async () => {
    const saved = await loadSaved();
    expect({ ...saved, rules: byId(saved.rules) }).toEqual({ ...state.rows, rules: rules.rows });
    expect(byId(Run.array().parse(await listRuns()))).toEqual(runs.rows);
  });

  test('has its parked actions in the Inbox', async () => {
    const parked = await read({ outcome: 'parked' });
    expect(parked).not.toEqual([]);
    expect(byId(await undecidedParked())).toEqual(byId(parked));
  });

  test('finds its records through each index', async () => {
    const history = await read({});
    for (const { id, outcome, site, action, session } of history) {
      const { agent, run } = session;
      const filters = [{ outcome }, { site }, { kind: action.kind }, { agent }, { run }];
      for (const filter of [...filters, { session: session.id }])
        expect(byId(await read(filter))).toHaveProperty([id]);
    }
    expect(await read({ agent: 'Mailer' })).toHaveLength(14);
  });

  test('has what it left waiting recorded as interrupted', async () => {
    const [left] = Object.values(pending.rows);
    const moved = await recordPending(left?.at ?? 0);
    expect(ActionRecord.array().parse(moved)).toEqual([left]);
  });

  test('is then closed to the build that wrote it, which would drop newer terms', async () => {
    await database();
    await expect(openMigrated(MIGRATIONS.slice(0, 1))).rejects.toThrow('A newer Countersign wrote');
  });

  test('ends with the stores and indexes of a new one', async () => {
    const migrated = await layout();
    await freshDatabase();
    expect(await layout()).toEqual(migrated);
  });
});

describe('later versions', () => {
  const marks =
    (mark: string): Migration =>
    async (_db, transaction) => {
      for await (const row of transaction.objectStore('records'))
        await row.update({ ...row.value, site: row.value.site + mark });
    };

  test('migrate in order, each once', async () => {
    const later = [...MIGRATIONS, marks(' two'), marks(' three')];
    (await openMigrated(later)).close();
    const db = await openMigrated([...later, marks(' four')]);
    expect((await db.getAll('records')).map(({ site }) => site)).toEqual(
      Object.values(records.rows).map(({ site }) => `${site} two three four`),
    );
  });

  test('change nothing if one fails', async () => {
    const fails = () => Promise.reject(new Error('No such field'));
    await expect(openMigrated([...MIGRATIONS, marks(' two'), fails])).rejects.toThrow(
      'No such field',
    );
    expect(await takeDump(DATABASE_NAME)).toEqual(VERSION_1);
  });

  test('are not kept waiting by this one, which then refuses what they wrote', async () => {
    await database();
    (await openMigrated([...MIGRATIONS, marks(' two')])).close();
    await expect(loadSaved()).rejects.toThrow('A newer Countersign wrote');
  });
});
