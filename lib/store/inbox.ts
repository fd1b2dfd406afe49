// Reading the parked actions, and what was decided of them.
import type { ActionRecord } from '../model/record';
import { database, type InboxEntry } from './database';

async function parkedWhere(which: (entry: InboxEntry) => boolean): Promise<ActionRecord[]> {
  const reading = (await database()).transaction(['inbox', 'records']);
  const entries = (await reading.objectStore('inbox').getAll()).filter(which);
  const records = await Promise.all(
    entries.map(({ id }) => reading.objectStore('records').get(id)),
  );
  return records.filter((record) => record !== undefined).sort((a, b) => a.at - b.at);
}

/** Cheap, for a page to learn whether it has to read the records again. */
export async function undecidedIds(): Promise<string[]> {
  const entries = await (await database()).getAll('inbox');
  return entries.filter(({ decidedAt }) => decidedAt === undefined).map(({ id }) => id);
}

/** Oldest first, as are the others. */
export const undecidedParked = (): Promise<ActionRecord[]> =>
  parkedWhere(({ decidedAt }) => decidedAt === undefined);

/** Of several tries at one action, these two give only the one that stands for them all. */
export const decidedSince = (time: number): Promise<ActionRecord[]> =>
  parkedWhere(({ decidedAt }) => decidedAt !== undefined && decidedAt >= time);

export const untoldDecisions = (): Promise<ActionRecord[]> =>
  parkedWhere(({ decidedAt, isTold }) => decidedAt !== undefined && !isTold);
