import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { processesWith } from '../support/processes';
import { runCli } from '../support/relay';
import { scratchFolder } from '../support/scratch';

test('with no display the demo parks every action, prints its report and leaves nothing', async () => {
  const TMPDIR = scratchFolder();
  const { code, stdout, stderr } = await runCli(['demo'], { env: { TMPDIR } });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const outcomes = [...stdout.matchAll(/^Gate +\S+ (\S+) +([\w-]+)\//gm)].map(
    ([, outcome, kind]) => `${outcome} ${kind}`,
  );
  expect(outcomes).toEqual(['parked type', 'parked upload', 'parked submit', 'parked submit']);
  expect(stdout).toContain('Type “Hello, here is the receipt');
  expect(stdout.match(/^Told +Parked: /gm)).toHaveLength(4);
  expect(stdout).toMatch(/it received nothing\.\n\n# [\s\S]*Buy now/);
  expect(processesWith(TMPDIR)).toEqual([]);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test('doctor holds a real click, with no display', async () => {
  const { code, stdout, stderr } = await runCli(['doctor']);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(/A real click was held[\s\S]*never reached the page[\s\S]*is ready/);
});
