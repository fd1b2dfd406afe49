// What the wrapper adds to any server: unknown tools, the agent's own questions, crashes and launch.
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { settledEffects } from '../support/barrier';
import { type Chrome, launchChrome } from '../support/chrome';
import { Extension } from '../support/extension';
import { type McpHost, SMALL_MCP, seenBySmall, startHost } from '../support/mcp';
import { Person } from '../support/person';
import { runCli } from '../support/relay';
import { scratchFolder } from '../support/scratch';
import { startSite } from '../support/site';

describe('with a person', () => {
  let folder: string;
  let chrome: Chrome;
  let person: Person;
  let host: McpHost;

  const anotherHost = async (words: string[], name: string) => {
    const other = await startHost(['--connect', chrome.endpoint, ...words], { folder, name });
    onTestFinished(other.close);
    return other;
  };

  beforeAll(async () => {
    folder = await realpath(await mkdtemp(path.join(tmpdir(), 'countersign-test-')));
    const root = path.join(folder, 'web shop');
    await mkdir(root);
    chrome = await launchChrome({ extension: false });
    person = new Person(chrome.browser);
    // It takes a known server's name, but is not given the endpoint.
    const words = ['--connect', chrome.endpoint, ...SMALL_MCP, '--name', 'Playwright'];
    host = await startHost(words, { folder, root, name: 'editor-host' });
  });
  afterAll(async () => {
    await host.close();
    await chrome.close();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  test('an unknown tool asks with its exact arguments, and names the host and its project', async () => {
    const args = { to: 'ada@example.test', password: 'hunter2-hunter2' };
    const call = host.call('echo', args);
    const card = await person.card('ada@example.test');
    expect(card.kind).toBe('tool');
    expect(card.text).toMatch(/editor-host[\s\S]*web shop|web shop[\s\S]*editor-host/);
    expect(card.text).not.toContain('hunter2');
    expect((await seenBySmall(host.client)).calls).toEqual([]);
    await person.allow();
    expect(await call).toMatchObject({ isError: false, text: JSON.stringify(args) });
    expect((await seenBySmall(host.client)).calls).toEqual(['echo']);
  });

  test('a known name on a server outside the relay asks, and never runs when refused', async () => {
    const call = host.call('browser_snapshot');
    await person.refuse('Not that server');
    expect(await call).toMatchObject({
      isError: true,
      text: expect.stringMatching(/^Refused by the user. Reason: Not that server/),
    });
    expect((await seenBySmall(host.client)).calls).not.toContain('browser_snapshot');
  });

  test('a rule allows one tool by name, and a cancelled call withdraws its approval', async () => {
    const extension = await Extension.open(chrome.browser);
    await extension.addRule({ verdict: 'allow', kinds: ['tool'], tool: 'picture' });
    expect((await host.call('picture', { bytes: 9 })).content).toMatchObject([{ type: 'image' }]);

    const cancel = new AbortController();
    const call = host.call('roots', {}, { signal: cancel.signal });
    await person.card('roots');
    cancel.abort();
    await expect(call).rejects.toThrow();
    await expect
      .poll(async () => (await extension.records()).at(-1))
      .toMatchObject({ outcome: 'withdrawn', cause: 'cancelled' });
    expect((await seenBySmall(host.client)).calls).not.toContain('roots');
  });

  test('request_approval offers no "always", and grants nothing else', async () => {
    const call = host.call('request_approval', { request: 'Run echo twice' });
    const card = await person.card('Run echo twice');
    expect(card.kind).toBe('checkpoint');
    expect(card.text).not.toContain('Always allow');
    await person.allow();
    expect(await call).toMatchObject({ isError: false, text: expect.stringMatching(/^Allowed/) });

    const [echo] = await Promise.all([host.call('echo'), person.refuse('Only the plan', 'echo')]);
    expect(echo.isError).toBe(true);
  });

  test('ask_user returns the answer that the person types', async () => {
    const call = host.call('ask_user', { question: 'Which colour?' });
    expect((await person.card('Which colour?')).kind).toBe('question');
    const window = await person.window();
    await window.locator('[data-approval] textarea').fill('Teal, please');
    await person.press('Send answer');
    expect(await call).toMatchObject({ isError: false, text: 'The user answered: Teal, please' });
    expect(host.errors).toEqual([]);
  });

  test('a second host has its own flags', async () => {
    const other = await anotherHost(['--unattended', '--agent', 'night', ...SMALL_MCP], 'other');
    for (const told of [
      await other.call('echo'),
      await other.call('ask_user', { question: 'Anyone there?' }),
      await other.call('request_approval', { request: 'Go on alone' }),
    ]) {
      expect(told).toMatchObject({ isError: true, text: expect.stringMatching(/^Parked:/) });
    }
    const records = await (await Extension.open(chrome.browser)).records();
    expect(records.at(-1)?.session).toMatchObject({
      agent: 'night',
      project: path.basename(folder),
    });
    const [echo] = await Promise.all([host.call('echo', { n: 2 }), person.allow('echo')]);
    expect(echo.isError).toBe(false);
  });

  test('a deny or ask rule holds for a tool that the gate sees through, and for no other', async () => {
    const site = await startSite();
    onTestFinished(site.close);
    const rules = [
      { verdict: 'deny', tool: 'browser_evaluate' },
      { verdict: 'deny', tool: 'ask_user' },
      { verdict: 'ask', tool: 'browser_navigate' },
      { verdict: 'deny', tool: 'browser_snapshot', agent: 'someone-else' },
      { verdict: 'deny', tool: 'browser_snapshot', expires: '2020-01-01' },
      { verdict: 'ask', kinds: ['tool'] },
    ];
    const policy = path.join(folder, 'named.json');
    await writeFile(policy, JSON.stringify({ rules }));
    const other = await anotherHost(['--policy', policy], 'named-host');

    const refused = other.call('browser_navigate', { url: site.url('effect/first') });
    await person.refuse('Not there');
    expect((await refused).text).toMatch(/^Refused by the user. Reason: Not there/);
    const allowed = other.call('browser_navigate', { url: site.url('effect/second') });
    await person.card('effect/second');
    await person.allow();
    await allowed;
    const script = { function: `() => fetch('${site.url('effect/third')}')` };
    expect((await other.call('browser_evaluate', script)).text).toMatch(/^Denied:/);
    expect((await other.call('ask_user', { question: 'Why?' })).text).toMatch(/^Denied:/);
    expect((await other.call('browser_snapshot')).isError).toBe(false);
    expect(await settledEffects(chrome.browser, site)).toEqual(['second']);
  });

  test('code outside the page asks as a tool, and what it does in the page asks again', async () => {
    const site = await startSite();
    onTestFinished(site.close);
    const other = await anotherHost([], 'coder');
    await other.call('browser_navigate', { url: site.url('mcp.html') });
    const code = `async (page) => { await page.click('#ping'); }`;
    const call = other.call('browser_run_code_unsafe', { code });
    expect((await person.allow(`page.click('#ping')`)).kind).toBe('tool');
    expect((await person.refuse('No pinging', 'Ping')).kind).toBe('click');
    expect((await call).text).toMatch(/^Refused by the user. Reason: No pinging/);
    expect(await settledEffects(chrome.browser, site)).toEqual([]);
  });
});

describe('at launch', () => {
  test('an invalid policy stops it, with the cause', async () => {
    const file = path.join(scratchFolder(), 'policy.json');
    await writeFile(file, '{"rulez": []}');
    expect(await runCli(['mcp', '--policy', file])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('rulez'),
    });
  });

  test('a command that does not exist is named', async () => {
    expect(await runCli(['mcp', '--', 'no-such-server', '--json'])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('Cannot run no-such-server: no such command'),
    });
  });

  test('a browser that cannot open is the error of each call', async () => {
    const host = await startHost(SMALL_MCP, { folder: scratchFolder() });
    onTestFinished(host.close);
    for (const told of [await host.call('echo'), await host.call('echo')]) {
      expect(told).toMatchObject({ isError: true, text: expect.stringContaining('--headless') });
    }
    expect((await seenBySmall(host.client)).calls).toEqual([]);
  });
});
