import { withDecisions } from '../policy/permits/parked';
import type { Decided } from '../report/decided';
import { buildReport } from '../report/report';
import { reportMarkdown } from '../report/report-markdown';
import { recentDecisions } from './decisions';
import { Failure } from './failure';
import { type Journal, lastJournalFile, readJournal } from './journal';
import { overlapping } from './overlap';

interface Sources {
  /** Of the overlapping runs, only those that write to this file. */
  reportFile?: string;
  decided?: Decided[];
  /** The first page also lists the decisions on other runs' actions. */
  withEarlier?: boolean;
}

function pageOf(
  { run, records, damaged }: Journal,
  decided: Decided[],
  listsAll?: boolean,
): string {
  const report = buildReport(run, withDecisions(records, decided));
  const markdown = `${reportMarkdown(listsAll ? { ...report, decided } : report).trimEnd()}\n`;
  if (!damaged) return markdown;
  return `${markdown}\nUnreadable lines in this run's journal: ${damaged}. The extension's audit has every outcome.\n`;
}

const parkedIn = ({ records }: Journal) =>
  records.filter(({ outcome }) => outcome === 'parked').length;

/** The run's page, with those of the runs that overlapped it. */
export function reportOf(
  journalFile: string,
  { reportFile, decided = [], withEarlier }: Sources = {},
): string {
  const journal = readJournal(journalFile);
  if (!journal) throw new Failure(`${journalFile} is damaged: it names no run.`);
  const others = overlapping(journalFile, reportFile)
    .flatMap((file) => readJournal(file) ?? [])
    .filter(({ records }) => records.length > 0);
  if (others.length === 0) return pageOf(journal, decided, withEarlier);
  const pages = [journal, ...others]
    .sort((a, b) => parkedIn(b) - parkedIn(a))
    .map((each, index) => pageOf(each, decided, withEarlier && index === 0));
  const lead = `${pages.length} runs overlapped in this profile. Each has a report below, and the one that parked most comes first.\n`;
  return [lead, ...pages].join('\n---\n\n');
}

export function lastReport(profile: string): string {
  const file = lastJournalFile(profile);
  if (!file) throw new Failure(`There is no report: no run has used the profile ${profile}.`);
  return reportOf(file, { decided: recentDecisions(profile), withEarlier: true });
}
