import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { type ActionRecord, Outcome, wasAllowed } from '../../../lib/model/record';
import {
  type Cursor,
  eachRecord,
  getRecord,
  listAgents,
  listSites,
  queryRecords,
  type RecordFilter,
  recentReasons,
} from '../../../lib/store/records';
import { forgetBefore } from '../../../lib/store/retention';
import { listRuns, recordsOfRun } from '../../../lib/store/runs';
import {
  addRecord,
  confirmRecord,
  putPending,
  putRun,
  recordPending,
} from '../../../lib/store/writes';
import { actionsAt, caseOf, recordOf, SHOP } from '../policy/samples';
import { freshDatabase } from './fresh-database';

beforeEach(freshDatabase);

const made = (more: Partial<ActionRecord> = {}) =>
  recordOf(caseOf(actionsAt().click, 'write'), more);
const store = (records: ActionRecord[]) => Promise.all(records.map((record) => addRecord(record)));
const ids = (records: ActionRecord[]) => records.map(({ id }) => id);
const found = async (filter: RecordFilter) =>
  ids((await queryRecords(filter, { limit: 99 })).records);

const name = fc.constantFrom('a', 'ab');
const time = fc.nat(6);
const outcome = fc.constantFrom(...Outcome.options);
const kind = fc.constantFrom('click', 'type');

const anyRecord = fc
  .record({
    at: time,
    proposedAt: fc.nat(1),
    outcome,
    site: fc.constantFrom('', 'a', 'ab'),
    session: fc.record({ id: name, agent: name, run: name }, { requiredKeys: ['id'] }),
    action: kind.map((each) => actionsAt()[each]),
  })
  .map(made);

const FILTERS = {
  decisionsOnly: fc.boolean(),
  blocked: fc.boolean(),
  outcome,
  kind,
  site: name,
  agent: name,
  session: name,
  run: name,
  from: time,
  to: time,
};
const anyFilter: fc.Arbitrary<RecordFilter> = fc
  .subarray(Object.entries(FILTERS), { maxLength: 3 })
  .chain((some) => fc.record(Object.fromEntries(some)));

const matches = (r: ActionRecord, f: RecordFilter) =>
  (!f.decisionsOnly || ['allowed', 'refused'].includes(r.outcome)) &&
  (!f.blocked || !wasAllowed(r.outcome)) &&
  r.outcome === (f.outcome ?? r.outcome) &&
  r.action.kind === (f.kind ?? r.action.kind) &&
  r.site === (f.site ?? r.site) &&
  r.session.id === (f.session ?? r.session.id) &&
  r.session.agent === (f.agent ?? r.session.agent) &&
  r.session.run === (f.run ?? r.session.run) &&
  r.at >= (f.from ?? 0) &&
  r.at <= (f.to ?? r.at);

test(
  'the pages of any query hold exactly its matches, newest first',
  () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(anyRecord, { maxLength: 30, size: 'max' }),
        anyFilter,
        fc.integer({ min: 1, max: 5 }),
        async (records, filter, limit) => {
          await freshDatabase();
          await store(records);
          const pages: ActionRecord[][] = [];
          let before: Cursor | undefined;
          do {
            const page = await queryRecords(filter, { before, limit });
            pages.push(page.records);
            before = page.next;
          } while (before);

          const expected = records
            .filter((record) => matches(record, filter))
            .sort((a, b) => b.at - a.at || b.proposedAt - a.proposedAt || (a.id < b.id ? 1 : -1));
          expect(ids(pages.flat())).toEqual(ids(expected));
          expect(pages).toHaveLength(Math.max(Math.ceil(expected.length / limit), 1));
        },
      ),
    ),
  30_000,
);

test('search ignores letter case, accents, spacing and the order of words, but not field names', async () => {
  const wanted = made({ action: actionsAt(SHOP, 'Créer un dépôt').click, reason: 'Too early' });
  await store([wanted, made()]);
  expect(await found({ search: '  EARLY  depot ' })).toEqual([wanted.id]);
  expect(await found({ search: 'gesture' })).toEqual([]);
});

test('an export goes on past its first page', async () => {
  await store(Array.from({ length: 501 }, () => made()));
  const seen = new Set<string>();
  for await (const { id } of eachRecord({})) seen.add(id);
  expect(seen.size).toBe(501);
}, 30_000);

test('sites, agents and recent reasons are listed once each', async () => {
  await store([
    made({
      site: 'b.example',
      session: { id: '1', agent: 'one' },
      outcome: 'refused',
      reason: 'Old',
    }),
    made({ site: 'a.example', session: { id: '2' }, outcome: 'refused', reason: 'New' }),
    made({
      site: 'a.example',
      session: { id: '3', agent: 'one' },
      outcome: 'refused',
      reason: 'New',
    }),
    made({ site: '', session: { id: '4', agent: 'two' } }),
  ]);
  expect(await listSites()).toEqual(['a.example', 'b.example']);
  expect(await listAgents()).toEqual(['one', 'two']);
  expect(await recentReasons()).toEqual(['New', 'Old']);
});

test('a record cannot be replaced by another with its id', async () => {
  const record = made({ outcome: 'refused' });
  await addRecord(record);
  await expect(addRecord({ ...record, outcome: 'allowed' })).rejects.toThrow();
  expect(await getRecord(record.id)).toEqual(record);
});

test('what was left pending is recorded once, and what was decided is left alone', async () => {
  const [left, decided] = [made({ outcome: 'interrupted' }), made({ outcome: 'interrupted' })];
  for (const record of [left, decided]) await putPending(record);
  await addRecord({ ...decided, outcome: 'allowed' });
  expect(await recordPending(5)).toEqual([{ ...left, at: 5 }]);
  expect(await recordPending(6)).toEqual([]);
  expect((await getRecord(decided.id))?.outcome).toBe('allowed');
});

test('an allow whose run was never confirmed is not left as allowed', async () => {
  const [lost, ran] = [made({ outcome: 'allowed' }), made({ outcome: 'allowed' })];
  const unconfirmed = {
    outcome: 'interrupted',
    cause: 'unconfirmed',
    allowedAs: 'allowed',
  } as const;
  for (const record of [lost, ran]) await addRecord(record, { ...record, ...unconfirmed });
  await confirmRecord(ran.id);
  expect(await recordPending(5)).toEqual([{ ...lost, ...unconfirmed }]);
  expect(await getRecord(lost.id)).toEqual({ ...lost, ...unconfirmed });
  expect(await getRecord(ran.id)).toEqual(ran);
});

test('retention deletes old records, and an old run once it has none', async () => {
  const inRun = (run: string, at: number) => made({ at, session: { id: 's', run } });
  const kept = [inRun('long', 100), inRun('long', 101)];
  await store([...Array.from({ length: 250 }, () => inRun('old', 99)), inRun('long', 1), ...kept]);
  for (const [id, startedAt] of [
    ['old', 1],
    ['long', 2],
    ['new', 100],
  ] as const)
    await putRun({ id, startedAt, unattended: true });
  await forgetBefore(100);
  expect(await found({})).toHaveLength(2);
  expect((await listRuns()).map(({ id }) => id)).toEqual(['new', 'long']);
  expect(await recordsOfRun({ id: 'long', startedAt: 0, unattended: true })).toEqual(kept);
}, 30_000);

test("the Unattended switch's run takes in what a relay's agent did meanwhile", async () => {
  const [before, during, after] = [5, 15, 25].map((at) =>
    made({ at, session: { id: 's', run: 'relay' } }),
  );
  await store([before, during, after] as ActionRecord[]);
  const run = { id: 'switch', startedAt: 10, unattended: true, bySwitch: true };
  expect(await recordsOfRun({ ...run, endedAt: 20 })).toEqual([during]);
  expect(await recordsOfRun(run)).toEqual([during, after]);
});
