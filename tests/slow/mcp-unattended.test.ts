// The wrapper with a browser of its own and nobody watching.
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { browsersOn, childrenOf, type McpHost, startHost } from '../support/mcp';
import { checkCrashesCostOneCall } from '../support/mcp-crashes';
import { PLAYWRIGHT_MCP } from '../support/mcp-servers';
import { isAlive, processesWith } from '../support/processes';
import { runCli } from '../support/relay';
import { scratchFolder } from '../support/scratch';
import { type Site, startSite } from '../support/site';
import { trustedPolicy } from '../support/trusted-policy';

let site: Site;
beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

async function headlessHost(folder: string, ...words: string[]): Promise<McpHost> {
  const host = await startHost(['--headless', ...words], { folder });
  onTestFinished(host.close);
  return host;
}

const button = (name: string, task: string) =>
  `<button type="button" onclick="effect('${task}')">${name}</button>`;
const CLICK = ['browser_click', { target: 'button' }] as const;

test('a backlog of ten: six finish, none waits, and the report ranks the other four first', async () => {
  const folder = scratchFolder();
  const report = path.join(folder, 'out', 'report.md');
  const policy = await trustedPolicy(folder, {
    mode: 'risky',
    rules: [{ verdict: 'allow', site: site.url(''), kinds: ['click'] }],
    blockedSites: ['localhost'],
  });
  const host = await headlessHost(folder, '--policy', policy, '--report', report);
  const blocked = (html: string) => site.otherUrl(new URL(site.page(html)).pathname.slice(1));
  const input = (name: string, task: string) =>
    `<label>${name} <input oninput="effect('${task}')"></label>`;
  const field = { name: 'Title', type: 'textbox', target: 'input', value: 'Q3' };

  const backlog: [page: string, tool: string, args: Record<string, unknown>][] = [
    [site.page(button('Show details', 'details')), ...CLICK],
    [site.page(button('Send message', 'message')), ...CLICK],
    [site.page(input('Draft', 'draft')), 'browser_type', { target: 'input', text: 'Hello' }],
    [site.page(button('Delete project', 'delete')), ...CLICK],
    [
      site.page(`<select aria-label="Sort by" onchange="effect('sort')"><option>Name<option>Date`),
      'browser_select_option',
      { target: 'select', values: ['Date'] },
    ],
    [blocked(button('Show payroll', 'payroll')), ...CLICK],
    [site.page(input('Title', 'title')), 'browser_fill_form', { fields: [field] }],
    [site.page(button('Pay now', 'pay')), ...CLICK],
    [site.page(button('Next page', 'next')), ...CLICK],
    [site.page(button('Refresh', 'refresh')), ...CLICK],
  ];
  site.hits.length = 0;
  const endings: string[] = [];
  const waits: string[] = [];
  for (const [url, tool, args] of backlog) {
    const opened = await host.call('browser_navigate', { url });
    const told = opened.isError
      ? opened
      : await host.call(tool, args, { onprogress: (p) => waits.push(`${p.message}`) });
    endings.push(told.isError ? told.text.replace(/:.*/s, '') : 'done');
  }
  await host.close();

  expect(endings.join(' ')).toBe('done Parked done Parked done Denied done Parked done done');
  expect(waits).toEqual([]);
  expect(site.hits.map(({ name }) => name).join(' ')).toBe('details draft sort title next refresh');
  const [summary, decisions, denied, ...rest] = (await readFile(report, 'utf8')).split(/^## /m);
  expect(summary).toMatch(/Agent: test\\?-host[\s\S]*6 ran, 3 parked, 1 denied/);
  expect(decisions).toMatch(/^Needs a decision/);
  for (const name of ['Send message', 'Delete project', 'Pay now'])
    expect(decisions).toContain(name);
  expect(denied).toMatch(/^Halted or denied[\s\S]*Open .*localhost.*floor/);
  expect(rest.find((section) => section.startsWith('Sites visited'))?.match(/made/g)).toHaveLength(
    9,
  );
});

test('two hosts that start together share one browser, which outlives a killed one', async () => {
  const folder = scratchFolder();
  const report = path.join(folder, 'report.md');
  const join = () => headlessHost(folder, '--report', report);
  const [first, second] = await Promise.all([join(), join()]);
  await Promise.all([first, second].map(({ client }) => client.listTools()));
  expect(browsersOn(first)).toEqual([]);

  await Promise.all([first, second].map((host) => host.call('browser_snapshot')));
  const browsers = browsersOn(first);
  expect(browsers).toHaveLength(1);
  const started = [first, second].flatMap(({ pid }) => childrenOf(pid));
  const keeps = ({ pid }: McpHost) => childrenOf(pid).some((one) => one.keeps && isAlive(one.pid));
  await expect.poll(() => [first, second].filter(keeps)).toHaveLength(1);
  const [killed, left] = keeps(first) ? [first, second] : [second, first];

  await killed.call('browser_navigate', { url: site.page(button('Send invoice', 'invoice')) });
  expect((await killed.call(...CLICK)).text).toMatch(/^Parked:/);
  process.kill(killed.pid, 'SIGKILL');
  expect((await left.call('browser_snapshot')).text).toContain('Send invoice');
  expect(browsersOn(left)).toEqual(browsers);

  await left.close();
  expect(await readFile(report, 'utf8')).toContain('Send invoice');
  expect((await runCli(['report', '--profile', left.profile])).stdout).toContain('Send invoice');
  await expect.poll(() => started.filter(({ pid }) => isAlive(pid))).toEqual([]);
  expect(processesWith(left.profile)).toEqual([]);
  expect(await readdir(folder)).not.toContain('.playwright-mcp');
  expect(left.errors).toEqual([]);
});

test('after a kill in the middle of a run, `countersign report` has what it parked', async () => {
  const host = await headlessHost(scratchFolder());
  await host.call('browser_navigate', { url: site.page(button('Send invoice', 'invoice')) });
  expect((await host.call(...CLICK)).text).toMatch(/^Parked:/);
  process.kill(host.pid, 'SIGKILL');
  const { stdout } = await runCli(['report', '--profile', host.profile]);
  expect(stdout).toMatch(/killed[\s\S]*Needs a decision[\s\S]*Send invoice/);
  await expect.poll(() => processesWith(host.profile)).toEqual([]);
});

test('a crash of the server or of the browser costs one call', () =>
  checkCrashesCostOneCall(PLAYWRIGHT_MCP));
