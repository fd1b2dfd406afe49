// One file of JSON Lines for each run, so that its report needs no browser and outlives a crash.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import path from 'node:path';
import { ActionRecord, Covered } from '../model/record';
import { Run } from '../model/session';
import { z } from '../model/zod';
import { ownFolder } from './profile';

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

const Writer = z.object({ pid: z.int().positive(), reportFile: z.string().optional() });

const JournalEntry = z.union([
  z.object({ run: Run }),
  z.object({ record: ActionRecord }),
  z.object({ covered: Covered }),
  /** Under a key of its own, so that a program that counts the records still counts actions. */
  z.object({ visit: ActionRecord }),
  z.object({ writer: Writer }),
  /** The names of the journals whose runs were going on when this one started. */
  z.object({ alongside: z.array(z.string()) }),
]);
type JournalEntry = z.infer<typeof JournalEntry>;

export interface Journal {
  run: Run;
  records: ActionRecord[];
  /** Lines that could not be read, such as the last one when the disk filled. */
  damaged: number;
}

/** All of a journal but its records. */
export interface JournalOutline {
  run?: Run;
  writer?: z.infer<typeof Writer>;
  alongside?: string[];
}

const folderOf = (profile: string) => path.join(ownFolder(profile), 'runs');

/** Newest first. */
function journalsIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .sort()
    .reverse()
    .map((name) => path.join(folder, name));
}

/** Synchronous, so that a line is in the file before anything else can end the process. */
export function append(file: string, entry: JournalEntry): void {
  appendFileSync(file, `${JSON.stringify(entry)}\n`, { mode: 0o600 });
}

/** Gives the new journal's file, and removes those that nothing was added to for 30 days. */
export function createJournal(profile: string, run: Run): string {
  mkdirSync(folderOf(profile), { recursive: true, mode: 0o700 });
  for (const old of journalsIn(folderOf(profile))) {
    const changedAt = statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (run.startedAt - changedAt > KEPT_MS) rmSync(old, { force: true });
  }
  const started = new Date(run.startedAt).toISOString().replaceAll(':', '-');
  const file = path.join(folderOf(profile), `${started}-${run.id}.jsonl`);
  append(file, { run });
  return file;
}

function entryOf(line: string): JournalEntry | undefined {
  try {
    return JournalEntry.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export function readJournal(file: string): Journal | undefined {
  let run: Run | undefined;
  let damaged = 0;
  const records = new Map<string, ActionRecord>();
  const covered = new Map<string, Covered>();
  for (const line of readFileSync(file, 'utf8').split('\n').filter(Boolean)) {
    const entry = entryOf(line);
    if (!entry) damaged += 1;
    else if ('run' in entry) run = entry.run;
    else if ('record' in entry) records.set(entry.record.id, entry.record);
    else if ('covered' in entry) covered.set(entry.covered.id, entry.covered);
    else if ('visit' in entry) records.set(entry.visit.id, entry.visit);
  }
  const whole = [...records.values()].map((record) => ({ ...record, ...covered.get(record.id) }));
  return run && { run, records: whole, damaged };
}

/** Empty for a journal that cannot be read, such as one that another run has just removed. */
export function readOutline(file: string): JournalOutline {
  try {
    const lines = readFileSync(file, 'utf8').split('\n');
    return Object.assign(
      {},
      ...lines.filter((line) => !/^\{"(record|visit)"/.test(line)).map(entryOf),
    );
  } catch {
    return {};
  }
}

export const journalsBeside = (file: string): string[] =>
  journalsIn(path.dirname(file)).filter((other) => other !== file);

export const lastJournalFile = (profile: string): string | undefined =>
  journalsIn(folderOf(profile))[0];
