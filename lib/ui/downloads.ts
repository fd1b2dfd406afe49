import type { ActionRecord } from '../model/record';
import { CSV_HEADER, type CsvProse, csvRow, jsonLine } from '../report/records-export';
import type { Report } from '../report/report';
import { reportMarkdown } from '../report/report-markdown';
import { eachRecord, type RecordFilter } from '../store/records';
import { dateInputValue } from './days';
import { counted, speaksEnglish } from './i18n';
import { toast } from './toast';
import { sentence } from './wording/action';
import { plainText } from './wording/phrase';
import { judgement } from './wording/record';
import { wordedReport } from './wording/report';

const TYPES = {
  json: 'application/json',
  jsonl: 'application/jsonl',
  csv: 'text/csv',
  md: 'text/markdown',
};

export function download(subject: string, extension: keyof typeof TYPES, parts: string[]): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(parts, { type: TYPES[extension] }));
  link.download = `countersign-${subject}-${dateInputValue(Date.now())}.${extension}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

export const downloadReport = (report: Report): void =>
  download('report', 'md', [speaksEnglish() ? reportMarkdown(report) : wordedReport(report)]);

const PROSE: CsvProse = {
  action: ({ action }) => plainText(sentence(action)),
  because: (record) => plainText(judgement(record)),
};

const wordedRow = (record: ActionRecord) => csvRow(record, speaksEnglish() ? undefined : PROSE);

/** Every record that the filter lets through, not only the page in view. */
export async function downloadRecords(
  subject: string,
  format: 'jsonl' | 'csv',
  filter: RecordFilter,
): Promise<void> {
  const [header, line] = format === 'csv' ? [CSV_HEADER, wordedRow] : ['', jsonLine];
  const lines: string[] = [];
  for await (const record of eachRecord(filter)) lines.push(line(record));
  download(subject, format, [header, ...lines]);
  toast(counted('exported', lines.length));
}
