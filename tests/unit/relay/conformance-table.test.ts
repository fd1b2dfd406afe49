import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Kind } from '../../../lib/model/action';
import { CASES, CLIENTS, type Delivery, deliveryOf } from '../../support/conformance-cases';

const PAGE = path.resolve(import.meta.dirname, '../../../docs/clients.md');
const TABLE = /^\| Action \| Kind \|.*\n(\|.*\n)*/m;

const CELLS: Record<Delivery, string> = {
  'same call': 'Yes',
  'next call': 'Next call',
  'waits, then next call': 'Late reason',
  'no reason': '**No reason**',
};

const row = (cells: string[]) => `| ${cells.join(' | ')} |\n`;

test('the suite has a case for every kind that a CDP client can cause', () => {
  const ofTheWrapper: Kind[] = ['tool', 'checkpoint', 'question'];
  expect(new Set([...CASES.map(({ kind }) => kind), ...ofTheWrapper])).toEqual(
    new Set(Kind.options),
  );
});

test('the table in docs/clients.md is made from the suite', async () => {
  const head = ['Action', 'Kind', ...CLIENTS];
  const rows = CASES.map((entry) => [
    entry.name,
    `\`${entry.kind}\``,
    ...CLIENTS.map((client) => CELLS[deliveryOf(entry, client)]),
  ]);
  const table = `${row(head)}|${'---|'.repeat(head.length)}\n${rows.map(row).join('')}`;
  const page = readFileSync(PAGE, 'utf8');
  expect(page).toMatch(TABLE);
  await expect(page.replace(TABLE, table)).toMatchFileSnapshot(PAGE);
});
