import type { Page } from 'puppeteer';
import { expect, onTestFinished, test } from 'vitest';
import { MASK } from '../../lib/model/secrets';
import { extensionAlone } from '../support/alone';

const alone = extensionAlone({ webdriver: false });
const BUTTON = `<button style="position:fixed;inset:0" onclick="effect('go')">Go</button>`;

const idOf = async (page: Page) => (await alone.extension.tab(page.url())).tabId;

async function supervise(page: Page, reach: 'tab' | 'group' | 'window' = 'tab', on = true) {
  await alone.extension.request({ type: 'supervise', tabId: await idOf(page), reach, on });
}

async function takeOver(page: Page, on: boolean) {
  await alone.extension.request({ type: 'take-over', tabId: await idOf(page), on });
}

async function pageAt(url: string): Promise<Page> {
  const page = await (await alone.chrome.browser.waitForTarget((t) => t.url() === url)).asPage();
  onTestFinished(async () => void (page.isClosed() || (await page.close())));
  return page;
}

/** A tab that the person opens, in the window of another. */
async function tabBeside(other: Page): Promise<Page> {
  const url = alone.site.page(BUTTON);
  await alone.extension.page.evaluate(
    async (id, url) => chrome.tabs.create({ url, windowId: (await chrome.tabs.get(id)).windowId }),
    await idOf(other),
    url,
  );
  const page = await pageAt(url);
  await page.waitForSelector('button');
  return page;
}

async function click(page: Page) {
  alone.site.hits.length = 0;
  await page.bringToFront();
  await page.click('button');
}

async function expectHeld(page: Page) {
  await click(page);
  await alone.approvals.next(page.url());
  expect(await alone.effects()).toEqual([]);
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['go']);
}

async function expectFree(page: Page) {
  const recorded = await alone.records();
  await click(page);
  await expect.poll(alone.effects).toEqual(['go']);
  expect(await alone.records()).toEqual(recorded);
}

/** Without a tab, what every tab shows that has no badge of its own. */
const badge = (tabId?: number) =>
  expect.poll(() =>
    alone.extension.page.evaluate((tab) => chrome.action.getBadgeText(tab), { tabId }),
  );

test('a tab stays supervised across sites and a restart of the worker, and alone', async () => {
  const page = await alone.open(BUTTON);
  const neighbour = await tabBeside(page);
  await supervise(page);
  await expectHeld(page);
  await alone.extension.killWorker();
  await page.goto(page.url().replace('127.0.0.1', 'localhost'));
  await expectHeld(page);
  await expectFree(neighbour);
  await supervise(page, 'tab', false);
  await expectFree(page);
});

test('a tab is supervised for as long as it is in a supervised group', async () => {
  const first = await alone.open(BUTTON);
  const second = await tabBeside(first);
  const [firstId, secondId] = [await idOf(first), await idOf(second)];
  const { page: ours } = alone.extension;
  const groupId = await ours.evaluate(async (tabIds) => {
    const { windowId } = await chrome.tabs.get(tabIds);
    return chrome.tabs.group({ tabIds, createProperties: { windowId } });
  }, firstId);
  await supervise(first, 'group');
  await expectHeld(first);
  await expectFree(second);

  await ours.evaluate((joining) => chrome.tabs.group(joining), { tabIds: secondId, groupId });
  await badge(secondId).toBe('ON');
  await expectHeld(second);
  await ours.evaluate((id) => chrome.tabs.ungroup(id), secondId);
  await badge(secondId).toBe('');
  await expectFree(second);
});

test('a supervised window covers a new tab, until that is moved out', async () => {
  await supervise(await alone.open(BUTTON), 'window');
  const added = await tabBeside(alone.page);
  await expectHeld(added);
  const tabId = await idOf(added);
  await alone.extension.page.evaluate((tabId) => chrome.windows.create({ tabId }), tabId);
  await badge(tabId).toBe('');
  await expectFree(added);
});

// The page acts out a press while it is still being parsed, before any message could reach it.
const PRESSES_AT_ONCE = `${BUTTON}<script>
  for (const type of ['mousedown', 'mouseup', 'click'])
    document.querySelector('button').dispatchEvent(new MouseEvent(type, { bubbles: true }));
</script>`;

test.each([
  ['a link', (url: string) => `<a id="open" href="${url}" target="_blank">Open</a>`],
  ['a script', (url: string) => `<button id="open" onclick="window.open('${url}')">Open</button>`],
  [
    'a script, as a popup window with no opener',
    (url: string) =>
      `<button id="open" onclick="window.open('${url}', '', 'popup,noopener')">Open</button>`,
  ],
])('a tab opened by %s is supervised from its first event', async (_, opener) => {
  const url = alone.site.page(PRESSES_AT_ONCE);
  await supervise(await alone.open(opener(url)));
  await alone.page.click('#open');
  await alone.approvals.allow('Open');
  await pageAt(url);
  await alone.approvals.refuse('Not in this tab', url);
  expect(await alone.effects()).toEqual([]);
  expect(await alone.extension.tab(url)).toMatchObject({ supervisedBy: 'opener' });
});

test("Take over withdraws what waits, and what the person then opens is the person's", async () => {
  const url = alone.site.page(BUTTON);
  const page = await alone.open(`<button onclick="effect('go')">Go</button>
    <a href="${url}" target="_blank">Open</a>`);
  await supervise(page);
  await click(page);
  await alone.approvals.next();
  await takeOver(page, true);
  await expect.poll(alone.records).toMatchObject([{ outcome: 'withdrawn', cause: 'taken-over' }]);
  expect(await alone.effects()).toEqual([]);

  await page.click('a');
  const opened = await pageAt(url);
  await opened.waitForSelector('button');
  await expectFree(opened);
  await alone.extension.killWorker();
  await takeOver(page, false);
  await expectHeld(page);
});

test('the badge shows supervision, the number waiting, Take over and a halt', async () => {
  const page = await alone.open(BUTTON);
  const tab = await idOf(page);
  await badge(tab).toBe('');
  await supervise(page);
  await badge(tab).toBe('ON');
  await alone.open(`<button>One</button><a href="#">Two</a>`);
  await badge(tab).toBe('ON');
  await badge().toBe('');

  await page.click('button');
  await badge(tab).toBe('1');
  await page.click('a');
  await badge(tab).toBe('2');
  await badge().toBe('2');
  await takeOver(page, true);
  await badge(tab).toBe('OFF');
  await alone.extension.request({ type: 'stop' });
  await badge().toBe('!');
  await alone.extension.request({ type: 'resume' });
  await supervise(page, 'tab', false);
  await badge(tab).toBe('');
  await badge().toBe('');
});

test('a tab closed from outside is recorded unless taken over, and returns with its history', async () => {
  await supervise(await alone.open(BUTTON));
  const [persons, agents] = [await tabBeside(alone.page), await tabBeside(alone.page)];
  // With no title, the tab is named after its address.
  const url = alone.site.url('effect.js?token=');
  await agents.goto(`${url}open-sesame`);
  for (const page of [persons, agents]) await supervise(page);
  await takeOver(persons, true);
  await persons.close();
  await alone.extension.killWorker();
  await agents.close();
  await expect.poll(alone.records).toMatchObject([
    {
      blindSpot: 'closed-from-outside',
      action: { kind: 'close-tab', place: { url: url + MASK } },
    },
  ]);
  expect(JSON.stringify(await alone.records())).not.toContain('sesame');

  const [{ id: recordId = '' } = {}] = await alone.records();
  await alone.extension.request({ type: 'reopen-tab', recordId });
  const reopened = await pageAt(`${url}open-sesame`);
  expect(await reopened.evaluate('history.length')).toBe(2);
});
