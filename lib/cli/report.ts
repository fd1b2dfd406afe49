import { buildReport } from '../policy/report';
import { reportMarkdown } from '../policy/report-markdown';
import { Failure } from './failure';
import { lastJournalFile, readJournal } from './journal';

export function reportOf(journalFile: string): string {
  const journal = readJournal(journalFile);
  if (!journal) throw new Failure(`${journalFile} is damaged: it names no run.`);
  const { run, records, damaged } = journal;
  const markdown = `${reportMarkdown(buildReport(run, records)).trimEnd()}\n`;
  if (!damaged) return markdown;
  return `${markdown}\nUnreadable lines in this run's journal: ${damaged}. The extension's audit has every outcome.\n`;
}

export function runReport(profile: string): void {
  const file = lastJournalFile(profile);
  if (!file) throw new Failure(`There is no report: no run has used the profile ${profile}.`);
  process.stdout.write(reportOf(file));
}
