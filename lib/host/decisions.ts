// A copy of the Inbox's recent decisions, so that `countersign report` needs no browser.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { PERMIT } from '../model/limits';
import { ActionRecord } from '../model/record';
import { type Decided, isDecided } from '../report/decided';
import { ownFolder } from './profile';

const fileOf = (profile: string) => path.join(ownFolder(profile), 'decisions.json');

/** Synchronous, so that the copies land in order, and before a report reads them. */
export function keepDecisions(profile: string, records: ActionRecord[]): void {
  const file = fileOf(profile);
  const draft = `${file}-${process.pid}`;
  try {
    writeFileSync(draft, JSON.stringify(records), { mode: 0o600 });
    renameSync(draft, file);
  } catch {
    // The extension has them all, and sends them again with the next change or run.
  }
}

/** Empty if there is no copy that can be read. */
export function recentDecisions(profile: string): Decided[] {
  try {
    return ActionRecord.array()
      .parse(JSON.parse(readFileSync(fileOf(profile), 'utf8')))
      .filter(isDecided)
      .filter(({ decision }) => Date.now() - decision.at < PERMIT.reportedMs);
  } catch {
    return [];
  }
}
