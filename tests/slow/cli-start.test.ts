import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import puppeteer from 'puppeteer';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { fetchAfterTasks } from '../support/barrier';
import { launchChrome } from '../support/chrome';
import { Person } from '../support/person';
import { processesWith } from '../support/processes';
import { runCli, spawnCli, startCountersign } from '../support/relay';
import { scratchFolder } from '../support/scratch';
import { type Site, startSite } from '../support/site';

let site: Site;
beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

async function start(...flags: string[]) {
  const relay = await startCountersign(flags);
  onTestFinished(async () => void (await relay.stop()));
  return relay;
}

/** Gives what the agent was told. */
async function click(endpoint: unknown, label: string): Promise<string> {
  const browser = await puppeteer.connect({ browserWSEndpoint: String(endpoint) });
  const page = await browser.newPage();
  await page.goto(site.page(`<button onclick="fetch('/effect/${label}')">${label}</button>`));
  const told = await page.click('button').then(
    () => 'done',
    (error) => error.message,
  );
  // A headless run's browser is reached through the relay alone, so its barrier is too.
  if (told.includes('Parked:')) await page.evaluate(fetchAfterTasks(site.url('effect.js')));
  return told;
}

test('a headless run parks, prints each outcome, and on Ctrl-C leaves a report and no process', async () => {
  const folder = scratchFolder();
  const [profile, report, policy] = ['profile', 'out/report.md', 'policy.json'].map((name) =>
    path.join(folder, name),
  ) as [string, string, string];
  const host = new URL(site.url('')).host;
  writeFileSync(
    policy,
    JSON.stringify({ rules: [{ verdict: 'allow', site: host, effects: ['send'] }] }),
  );
  const relay = await start(
    ...['--headless', '--profile', profile, '--report', report, '--policy', policy],
    ...['--agent', 'First', '--agent', 'Second', '--project', 'Shop'],
  );
  expect(relay.lines()[0]).toEqual({
    endpoint: expect.stringMatching(/^ws:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}$/),
  });
  await expect.poll(() => relay.output.stderr).toContain(`${policy} is untrusted`);

  const second = relay.lines().find((line) => line.agent === 'Second');
  expect(await click(second?.endpoint, 'Publish')).toContain('Parked:');
  await expect.poll(relay.outcomes).toMatchObject([
    {
      outcome: 'parked',
      kind: 'click',
      effect: 'send',
      site: host,
      agent: 'Second',
      project: 'Shop',
      message: expect.stringMatching(/^Parked:/),
    },
  ]);

  const intruder = await runCli(['start', '--headless', '--profile', profile]);
  expect(intruder).toMatchObject({ code: 1, stderr: expect.stringContaining('is locked') });

  expect(processesWith(`--user-data-dir=${profile}`)).not.toEqual([]);
  expect((await relay.stop('SIGINT')).code).toBe(0);
  expect(processesWith(profile)).toEqual([]);
  expect(site.hits.map(({ name }) => name)).not.toContain('Publish');
  const written = readFileSync(report, 'utf8');
  expect(written).toContain('Publish');
  expect(written).toMatch(/untrusted|not trusted/i);
  expect((await runCli(['report', '--profile', profile])).stdout).toBe(written);
});

test('kill -9 leaves a report and no process, and the profile starts again at the same endpoint', async () => {
  const profile = scratchFolder();
  const relay = await start('--headless', '--profile', profile);
  await click(relay.endpoint, 'Share');
  await expect.poll(relay.outcomes).toHaveLength(1);
  await relay.kill();
  await expect.poll(() => processesWith(profile)).toEqual([]);
  expect((await runCli(['report', '--profile', profile])).stdout).toContain('Share');

  const report = path.join(profile, 'report.md');
  const again = await spawnCli(['start', '--headless', '--profile', profile, '--report', report]);
  onTestFinished(async () => void (await again.stop()));
  await expect.poll(() => again.output.stdout).toContain(`Endpoint: ${relay.endpoint}\n`);
  await click(relay.endpoint, 'Reply');
  await expect.poll(() => again.output.stdout).toMatch(/parked .* Puppeteer: Click .*Reply/);
  expect((await again.stop('SIGTERM')).code).toBe(0);
  expect(processesWith(profile)).toEqual([]);
  expect(readFileSync(report, 'utf8')).toContain('Reply');
  expect(readFileSync(report, 'utf8')).not.toContain('Share');
});

test('a browser that crashes ends the run with its report and an error', async () => {
  const profile = scratchFolder();
  const report = path.join(profile, 'report.md');
  const relay = await start('--headless', '--profile', profile, '--report', report);
  const [browser] = processesWith(`--user-data-dir=${profile}`).filter(
    ({ command }) => !command.includes('--type='),
  );
  process.kill(Number(browser?.pid), 'SIGKILL');
  expect(await relay.exited).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('exited on SIGKILL'),
  });
  expect(processesWith(profile)).toEqual([]);
  expect(readFileSync(report, 'utf8')).toMatch(/^# /);
});

test('--connect loads the extension, withdraws what waits at exit, and leaves Chrome running', async () => {
  const chrome = await launchChrome({ extension: false });
  onTestFinished(chrome.close);
  const person = new Person(chrome.browser);
  const relay = await start('--connect', chrome.endpoint);

  const refused = click(relay.endpoint, 'Invite');
  await person.refuse('Not today', 'Invite');
  expect(await refused).toContain('Refused by the user. Reason: Not today');
  const waiting = click(relay.endpoint, 'Post');
  await person.card('Post');

  expect((await relay.stop()).code).toBe(0);
  expect(await waiting).not.toBe('done');
  expect(relay.outcomes()).toMatchObject([
    { outcome: 'refused', reason: 'Not today' },
    { outcome: 'withdrawn' },
  ]);
  expect(await chrome.browser.version()).toContain('Chrome');
});
