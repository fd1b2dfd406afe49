import { randomUUID } from 'node:crypto';
import {
  accessSync,
  type BigIntStats,
  constants,
  mkdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import type { Policy } from '../model/policy';
import { type ActionRecord, type Covered, isVisit } from '../model/record';
import type { Run } from '../model/session';
import type { Relay } from '../relay/api';
import { recentDecisions } from './decisions';
import { Failure, messageOf } from './failure';
import { append, createJournal } from './journal';
import { noteOverlap } from './overlap';
import { briefly } from './patience';
import { reportOf } from './report';
import type { StartFlags } from './start-flags';

export interface RunOptions {
  relay: Pick<Relay, 'saveRun'>;
  flags: Pick<StartFlags, 'profile' | 'unattended' | 'project' | 'report'>;
  agent?: string;
  policy?: Policy;
  /** Told when the journal cannot be written. The run goes on: the extension has every record. */
  warn(message: string): void;
}

export interface OpenRun {
  /** Its id goes to each endpoint of the run. */
  run: Run;
  /** Call it for each `ended` and `visited` of those endpoints. */
  record(record: ActionRecord): void;
  noteCovered(covered: Covered): void;
  /**
   * Call it once, after closing the endpoints and before closing the host. Writes `--report`, and gives
   * the report as Markdown. It works when the browser has gone, too.
   */
  end(): Promise<string>;
}

const unwritable = (file: string, error: unknown) =>
  new Failure(`Cannot write the report to ${file}: ${messageOf(error)}`);

function isSameFile(there: BigIntStats, other: string | undefined): boolean {
  const found =
    other === undefined ? undefined : statSync(other, { bigint: true, throwIfNoEntry: false });
  return found?.dev === there.dev && found.ino === there.ino;
}

/** Call it before a browser starts: a wrong path is better found now than after a night's run. */
export function checkReportFile(file: string | undefined, policyFile?: string): void {
  if (!file) return;
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    const there = statSync(file, { bigint: true, throwIfNoEntry: false });
    if (there?.isDirectory()) throw new Error('it is a folder');
    if (there && isSameFile(there, policyFile)) throw new Error('it is the policy file');
    accessSync(there ? file : path.dirname(file), constants.W_OK);
  } catch (error) {
    throw unwritable(file, error);
  }
}

export async function beginRun({
  relay,
  flags,
  agent,
  policy,
  warn,
}: RunOptions): Promise<OpenRun> {
  const run: Run = {
    id: randomUUID(),
    startedAt: Date.now(),
    agent,
    project: flags.project,
    unattended: flags.unattended,
    policy: policy && { file: policy.file, trusted: policy.trusted },
  };
  await relay.saveRun(run);
  const journal = createJournal(flags.profile, run);
  noteOverlap(journal, flags.report);

  const keep = (entry: Parameters<typeof append>[1]) => {
    try {
      append(journal, entry);
    } catch (error) {
      warn(`The report will be incomplete: ${messageOf(error)}`);
    }
  };

  return {
    run,
    record: (record) => keep(isVisit(record) ? { visit: record } : { record }),
    noteCovered: (covered) => keep({ covered }),
    async end() {
      const ended = { ...run, endedAt: Date.now() };
      keep({ run: ended });
      // With the browser gone there is no extension to tell.
      const saved = briefly(relay.saveRun(ended));
      const markdown = reportOf(journal, {
        reportFile: flags.report,
        decided: recentDecisions(flags.profile),
      });
      try {
        if (flags.report) writeFileSync(flags.report, markdown);
      } catch (error) {
        throw unwritable(String(flags.report), error);
      } finally {
        await saved;
      }
      return markdown;
    },
  };
}
