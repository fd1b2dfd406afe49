import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { MASK } from '../../lib/model/secrets';
import { Extension } from '../support/extension';
import { DEVTOOLS_MCP, PLAYWRIGHT_MCP } from '../support/mcp-servers';
import { type Stage, useStage } from '../support/mcp-suite';
import { PASSWORD, personsTab, SIGN_IN, TRACE } from '../support/secrets';

const SERVER = path.resolve(import.meta.dirname, '../../node_modules/@playwright/mcp/cli.js');

function journal({ host }: Stage): string {
  const runs = path.join(host.profile, 'countersign/runs');
  return readdirSync(runs)
    .map((name) => readFileSync(path.join(runs, name), 'utf8'))
    .join('');
}

async function personSignsIn(stage: Stage): Promise<void> {
  const url = stage.site.page(SIGN_IN);
  await stage.driver.open(url);
  const tab = await personsTab(stage.chrome.browser, url);
  await tab.type('#pw', PASSWORD);
  await tab.click('#api');
  await expect.poll(stage.effects).toEqual(['api']);
}

async function expectMasked({ host }: Stage, name: string, args: Record<string, unknown>) {
  const { text } = await host.call(name, args);
  expect(text).toContain(MASK);
  expect(text).not.toMatch(TRACE);
}

describe('Playwright MCP with --secrets', () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'countersign-test-'));
  const file = path.join(folder, 'secrets.env');
  writeFileSync(file, 'MEMBER="violet anchor"\n');
  afterAll(() => rmSync(folder, { recursive: true }));
  const words = ['--', process.execPath, SERVER, '--cdp-endpoint={endpoint}', '--secrets', file];
  const stage = useStage({ ...PLAYWRIGHT_MCP, words });

  test('the model reads no password of the person’s', async () => {
    await personSignsIn(stage);
    await expectMasked(stage, ...stage.driver.snapshot);
    await expectMasked(stage, ...stage.driver.evaluate('() => pw.value'));
    const { text } = await stage.host.call('browser_network_requests', { static: false });
    const index = Number(/(\d+)\. .*effect\/api/.exec(text)?.[1]);
    await expectMasked(stage, 'browser_network_request', { index, part: 'request-body' });
  });

  test('a secret that is typed by its name stays hidden, in an ordinary field too', async () => {
    await stage.driver.open(stage.site.page(SIGN_IN));
    const result = stage.host.call(...stage.driver.type('Note', 'MEMBER'));
    expect((await stage.person.card(MASK)).text).not.toContain('violet');
    await stage.person.press('Reveal');
    await stage.person.allow('violet anchor');
    const { text } = await result;
    expect(text).toContain('Allowed');
    await expect.poll(() => journal(stage)).toContain('Note');
    expect(text + journal(stage) + stage.host.stderr()).not.toContain('violet');
  });

  test('a password in code is masked on its card, and on those that follow', async () => {
    await stage.driver.open(stage.site.page(SIGN_IN));
    const code = `async (page) => { const it = 'in-the-Code4'; await page.fill('#pw', it); await page.click('#go'); }`;
    const result = stage.host.call('browser_run_code_unsafe', { code });
    expect((await stage.person.card('async (page)')).text).not.toContain('Code4');
    await stage.person.press('Reveal');
    await stage.person.allow('in-the-Code4');
    for (const holding of ['Password', 'Continue'])
      expect((await stage.person.allow(holding)).text).not.toContain('Code4');
    await result;
    await expect.poll(() => stage.site.hits.at(-1)?.body).toContain('pw=in-the-Code4');
    await expect.poll(() => journal(stage)).toContain('Continue');
    expect(journal(stage)).not.toContain('Code4');
  });

  test('a password in a question or an answer is masked, and the model gets the answer', async () => {
    await stage.driver.open(stage.site.page(SIGN_IN));
    const question = 'The password stale-One1 failed. Which account shall I use?';
    const result = stage.host.call('ask_user', { question });
    expect((await stage.person.card('Which account')).text).not.toContain('One1');
    const answer = 'Use ada, her password is fresh-Two2';
    await (await (await stage.person.window()).waitForSelector('textarea'))?.type(answer);
    await stage.person.press('Send answer');
    expect((await result).text).toContain(answer);
    await Promise.all([
      stage.host.call(...stage.driver.type('Note', 'fresh-Two2')),
      stage.person.allow(MASK),
    ]);
    await expect.poll(() => journal(stage)).toMatch(/Which account.*Note/s);
    expect(journal(stage)).not.toMatch(/One1|Two2/);
  });

  test('the answer to a parked question reaches the model as written, and is stored masked', async () => {
    const extension = await Extension.open(stage.chrome.browser);
    await extension.changeSettings({ unattended: true });
    const { text } = await stage.host.call('ask_user', { question: 'What is the door’s PIN?' });
    expect(text).toMatch(/^Parked:/);
    const ids = (await extension.records()).slice(-1).map(({ id }) => id);
    const decision = { type: 'answer', answer: 'door-Key5' } as const;
    await extension.request({ type: 'decide-parked', ids, decision });
    expect((await stage.host.call('list_decisions')).text).toContain('door-Key5');
    expect(JSON.stringify(await extension.records()) + journal(stage)).not.toContain('Key5');
  });
});

describe('Chrome DevTools MCP', () => {
  const stage = useStage(DEVTOOLS_MCP);

  test('the model reads no password of the person’s', async () => {
    await personSignsIn(stage);
    await expectMasked(stage, ...stage.driver.evaluate('() => pw.value'));
    const [, page] = stage.driver.snapshot;
    const { text } = await stage.host.call('list_network_requests', page);
    const reqid = Number(/reqid=(\d+) POST/.exec(text)?.[1]);
    await expectMasked(stage, 'get_network_request', { ...page, reqid });
  });
});
