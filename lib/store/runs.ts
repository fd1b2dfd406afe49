import type { ActionRecord } from '../model/record';
import type { Run } from '../model/session';
import { database } from './database';
import { queryRecords } from './records';

/** Newest first. */
export async function listRuns(): Promise<Run[]> {
  const runs = await (await database()).getAll('runs');
  return runs.sort((a, b) => b.startedAt - a.startedAt);
}

/** Oldest first. */
export async function recordsOfRun(run: Run): Promise<ActionRecord[]> {
  const filter = run.bySwitch ? { from: run.startedAt, to: run.endedAt } : { run: run.id };
  const { records } = await queryRecords(filter, { limit: Infinity });
  return records.reverse();
}
