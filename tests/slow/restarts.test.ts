import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { DATABASE_NAME } from '../../lib/store/database';
import VERSION_1 from '../fixtures/database/version-1.json';
import { Approvals } from '../support/approvals';
import { launchChrome } from '../support/chrome';
import { openPage, shows } from '../support/controls';
import { restoreDump, takeDump } from '../support/database-dump';
import { Extension } from '../support/extension';
import { scratchFolder } from '../support/scratch';
import { startSite } from '../support/site';

async function browserOn(profile: string) {
  const { browser } = await launchChrome({ profile });
  onTestFinished(async () => void (browser.connected && (await browser.close())));
  const [extension, site] = [await Extension.open(browser), await startSite()];
  onTestFinished(site.close);
  return {
    browser,
    extension,
    effects: () => site.hits.map(({ name }) => name),
    async click() {
      const page = await browser.newPage({ type: 'window' });
      const url = site.page(`<button onclick="effect('go')">Go</button>`);
      await page.goto(url.replace('127.0.0.1', 'app.localhost'));
      await page.click('button');
    },
    async crash() {
      const child = browser.process();
      if (!child?.pid) throw new Error('The browser has no process');
      // Puppeteer starts it as the leader of a group of its own.
      process.kill(-child.pid, 'SIGKILL');
      await once(child, 'exit');
    },
  };
}

const lastRecord = (extension: Extension) =>
  expect.poll(async () => (await extension.records()).at(-1));

test('what waited at a crash is interrupted, and Stop outlives the next until Resume', async () => {
  const profile = scratchFolder();
  const first = await browserOn(profile);
  await first.click();
  const { id } = await new Approvals(first.extension).next();
  await expect
    .poll(() => first.extension.page.evaluate(takeDump, DATABASE_NAME))
    .toHaveProperty(['stores', 'pending', 'rows', id]);
  await first.crash();

  const second = await browserOn(profile);
  expect(await second.extension.records()).toMatchObject([{ id, outcome: 'interrupted' }]);
  await second.extension.addRule({ verdict: 'allow', site: 'app.localhost', kinds: ['click'] });
  await second.extension.request({ type: 'stop' });
  await second.crash();

  const { extension, click, effects } = await browserOn(profile);
  await click();
  await lastRecord(extension).toMatchObject({ outcome: 'denied', because: { step: 'halted' } });
  expect(await extension.page.evaluate(() => chrome.action.getBadgeText({}))).toBe('!');
  await extension.request({ type: 'resume' });
  await click();
  await expect.poll(effects).toEqual(['go']);
}, 180_000);

test('the worker and the pages take up a stored database of version 1', async () => {
  const { browser, extension, click, effects } = await browserOn(scratchFolder());
  await extension.overview();
  await extension.page.evaluate(restoreDump, VERSION_1);
  await extension.killWorker();

  const { records, pending, rules, state } = VERSION_1.stores;
  const ids = (await extension.records()).map(({ id }) => id);
  expect(ids.sort()).toEqual(Object.keys({ ...records.rows, ...pending.rows }).sort());
  const overview = await extension.overview();
  expect(overview).toMatchObject({ settings: state.rows.settings, halts: [{ cause: 'stop' }] });
  expect(Object.fromEntries(overview.rules.map((rule) => [rule.id, rule]))).toEqual(rules.rows);
  await shows(await openPage(browser, 'options.html#audit'), 'Keep the project');

  await extension.request({ type: 'resume' });
  await click();
  await expect.poll(effects).toEqual(['go']);
  await lastRecord(extension).toMatchObject({ because: { rule: { site: '*.localhost' } } });
});
