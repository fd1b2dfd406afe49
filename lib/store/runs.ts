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
export async function recordsOfRun(run: string): Promise<ActionRecord[]> {
  const { records } = await queryRecords({ run }, { limit: Infinity });
  return records.reverse();
}
