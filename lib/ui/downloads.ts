import { CSV_HEADER, csvRow, jsonLine } from '../report/records-export';
import { eachRecord, type RecordFilter } from '../store/records';
import { dateInputValue } from './days';
import { counted } from './i18n';
import { toast } from './toast';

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

/** Every record that the filter lets through, not only the page in view. */
export async function downloadRecords(
  subject: string,
  format: 'jsonl' | 'csv',
  filter: RecordFilter,
): Promise<void> {
  const [header, line] = format === 'csv' ? [CSV_HEADER, csvRow] : ['', jsonLine];
  const lines: string[] = [];
  for await (const record of eachRecord(filter)) lines.push(line(record));
  download(subject, format, [header, ...lines]);
  toast(counted('exported', lines.length));
}
