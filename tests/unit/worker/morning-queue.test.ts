import { beforeEach, expect, test } from 'vitest';
import type { Permit } from '../../../lib/model/permit';
import type { ActionRecord } from '../../../lib/model/record';
import { undecidedParked } from '../../../lib/store/inbox';
import { addRecord } from '../../../lib/store/writes';
import { MorningQueue } from '../../../lib/worker/morning-queue';
import { actionsAt, caseOf, recordOf, SHOP } from '../policy/samples';
import { freshDatabase } from '../store/fresh-database';

const session = { id: 'night', agent: 'helper', project: 'mail' };
let permits: Permit[];
let queue: MorningQueue;

beforeEach(async () => {
  await freshDatabase();
  permits = [];
  queue = new MorningQueue(
    () => ({ adopt: (more) => void permits.push(...more) }),
    () => {},
  );
});

async function ended(name: string, outcome: ActionRecord['outcome'] = 'parked'): Promise<string> {
  const subject = caseOf(actionsAt(SHOP, name).click, 'send');
  const record = recordOf(subject, { id: crypto.randomUUID(), session, outcome });
  await addRecord(record);
  await queue.noteEnded(record);
  return record.id;
}

test('two tries at one action, answered twice, make one permit', async () => {
  const ids = [await ended('Send'), await ended('Send')];
  const answers = ids.map((id) => queue.decide([id], { type: 'allow' }));
  expect(await Promise.all(answers)).toEqual([1, 0]);
  expect(permits).toHaveLength(1);
});

test('a decision is told once, to its own agent in its own project', async () => {
  await queue.decide([await ended('Send')], { type: 'refuse', reason: 'Not today' });
  for (const other of [{ agent: 'other' }, { project: 'other' }])
    expect(await queue.untold({ ...session, ...other }, true)).toEqual([]);
  const later = { ...session, id: 'next' };
  expect(await queue.untold(later, false)).toHaveLength(1);
  expect(await queue.untold(later, true)).toMatchObject([{ decision: { reason: 'Not today' } }]);
  expect(await queue.untold(later, true)).toEqual([]);
});

test('an action that has run since it was parked can no longer be allowed next time', async () => {
  await ended('Like', 'allowed');
  const [sent, kept] = [await ended('Send'), await ended('Publish')];
  await ended('Send', 'allowed-by-rule');
  await ended('Publish', 'expired');
  expect(await undecidedParked()).toMatchObject([{ id: kept }]);
  expect(await queue.decide([sent], { type: 'allow' })).toBe(0);
  expect(await queue.untold(session, false)).toEqual([]);
});
