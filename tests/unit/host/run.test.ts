import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { append, createJournal, lastJournalFile } from '../../../lib/host/journal';
import { reportOf } from '../../../lib/host/report';
import { beginRun, checkReportFile } from '../../../lib/host/run';
import type { Run } from '../../../lib/model/session';
import { scratchFolder } from '../../support/scratch';
import { parkedClick } from './record';

const DAY = 24 * 60 * 60 * 1000;

async function begin(profile = scratchFolder(), report = path.join(scratchFolder(), 'report.md')) {
  const saveRun = vi.fn(async (_run: Run) => {});
  const warn = vi.fn();
  const flags = { profile, report, unattended: true };
  const open = await beginRun({ relay: { saveRun }, flags, warn });
  return { open, profile, report, saveRun, warn, journal: String(lastJournalFile(profile)) };
}

test('an outcome is in the report before the run has ended', async () => {
  const { open, journal } = await begin();
  open.record(parkedClick('Publish'));
  expect(reportOf(journal)).toContain('Publish');
});

test('a request that follows an action is in the report, whichever is heard of first', async () => {
  const { open } = await begin();
  const early = { ...parkedClick('Publish'), id: 'early', outcome: 'allowed' } as const;
  const sent = (id: string) =>
    open.noteCovered({ id, requests: [{ method: 'POST', url: `https://${id}.example/` }] });
  sent('early');
  open.record(early);
  open.record({ ...early, id: 'late' });
  sent('late');
  expect(await open.end()).toMatch(/## What left[\s\S]*early\.example[\s\S]*late\.example/);
});

test('the extension is told when the run begins and when it ends', async () => {
  const { open, saveRun } = await begin();
  await open.end();
  expect(saveRun.mock.calls).toEqual([[open.run], [{ ...open.run, endedAt: expect.any(Number) }]]);
});

test('the report is written even when the browser has gone', async () => {
  const { open, report, saveRun } = await begin();
  open.record(parkedClick('Publish'));
  saveRun.mockRejectedValue(new Error('gone'));
  expect(await open.end()).toContain('Publish');
  expect(readFileSync(report, 'utf8')).toContain('Publish');
});

test('a line cut off by a crash loses nothing else, and the report says so', async () => {
  const { open, journal } = await begin();
  open.record(parkedClick('Publish'));
  appendFileSync(journal, '{"record":{"id":');
  expect(reportOf(journal)).toMatch(/Publish[\s\S]*Unreadable lines in this run's journal: 1/);
});

test('a journal that cannot be written is said to be so, and the run goes on', async () => {
  const { open, journal, warn } = await begin();
  rmSync(path.dirname(journal), { recursive: true });
  open.record(parkedClick('Publish'));
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('The report will be incomplete'));
});

test.each(['first', 'last'])(
  'a run that parked and left %s is not hidden by one that overlapped it',
  async (order) => {
    const busy = await begin();
    busy.open.record(parkedClick('Buy now'));
    const idle = await begin(busy.profile, busy.report);
    for (const { open } of order === 'first' ? [busy, idle] : [idle, busy]) {
      await open.end();
      for (const text of [readFileSync(busy.report, 'utf8'), reportOf(idle.journal)]) {
        expect(text.split('## Needs a decision')[1]).toContain('Buy now');
      }
    }
  },
);

test('a report file leaves out an overlapping run that has a file of its own', async () => {
  const other = await begin();
  other.open.record(parkedClick('Buy now'));
  const { open, journal } = await begin(other.profile);
  expect(await open.end()).not.toContain('Buy now');
  expect(reportOf(journal)).toContain('Buy now');
});

test('a run that had ended, or been killed, before this one began is not in its report', async () => {
  const { open, profile, report } = await begin();
  open.record(parkedClick('Buy now'));
  await open.end();
  const killed = createJournal(profile, { id: 'killed', startedAt: Date.now(), unattended: true });
  const { pid } = spawnSync(process.execPath, ['--version']);
  append(killed, { writer: { pid, reportFile: report } });
  append(killed, { record: parkedClick('Buy now') });
  expect(await (await begin(profile, report)).open.end()).not.toContain('Buy now');
});

test('a new run is the last one, and removes journals that are over 30 days old', () => {
  const profile = scratchFolder();
  const [old, recent, last] = [31, 29, 0].map((days) => {
    const startedAt = Date.now() - days * DAY;
    const file = createJournal(profile, { id: String(days), startedAt, unattended: true });
    utimesSync(file, new Date(startedAt), new Date(startedAt));
    return file;
  });
  expect([old, recent].map((file) => existsSync(String(file)))).toEqual([false, true]);
  expect(lastJournalFile(profile)).toBe(last);
});

test("a report's folder is made, and a path that cannot be written is refused beforehand", () => {
  const folder = scratchFolder();
  checkReportFile(path.join(folder, 'new', 'report.md'));
  expect(() => checkReportFile(path.join(folder, 'new'))).toThrow('it is a folder');
  writeFileSync(path.join(folder, 'file'), '');
  expect(() => checkReportFile(path.join(folder, 'file', 'report.md'))).toThrow('Cannot write');
});

test('the report may not replace the policy file, under any name', () => {
  const folder = scratchFolder();
  const [policy, link, other] = [
    path.join(folder, 'p'),
    path.join(folder, 'l'),
    path.join(folder, 'o'),
  ];
  for (const file of [policy, other]) writeFileSync(file, '{}');
  symlinkSync(policy, link);
  for (const file of [policy, link]) {
    expect(() => checkReportFile(file, policy)).toThrow('it is the policy file');
  }
  checkReportFile(other, policy);
});
