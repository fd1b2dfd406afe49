import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { CSV_HEADER, csvRow, jsonLine } from '../../../lib/report/records-export';
import { actionsAt, caseOf, recordOf } from '../policy/samples';

const refused = (reason: string) =>
  recordOf(caseOf(actionsAt().submit, 'send'), { outcome: 'refused', reason });

const rowsOf = (csv: string) =>
  Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;

test('JSON Lines gives each record back exactly, with no raw control character', () => {
  const records = [refused('two\nlines\u2028\u009b\u202e'), refused('plain')];
  const lines = records.map(jsonLine).join('').trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual(records);
  expect(lines.join()).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
});

test('CSV has one row for each record, with its exact values', () => {
  const record = refused('No, "not" that\none');
  const [row, ...others] = rowsOf(CSV_HEADER + csvRow(record));
  expect(others).toEqual([]);
  expect(row).toMatchObject({
    time: new Date(record.at).toISOString(),
    outcome: 'refused',
    site: 'shop.example',
    reason: 'No, "not" that↵one',
    agent: 'helper',
  });
  expect(JSON.parse(row?.values ?? '').fields[0].value.text).toBe('my private words');
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '  =1', '＝1', '=1\n+2', '\t=1', '\r=1'])(
  'a cell that starts like a formula stays text: %j',
  (reason) => expect(rowsOf(CSV_HEADER + csvRow(refused(reason)))[0]?.reason).toMatch(/^['⇥⟨]/),
);

test('an empty export still has its header', () =>
  expect(CSV_HEADER).toMatch(/^\ufeff"time","outcome",.*\r\n$/));
