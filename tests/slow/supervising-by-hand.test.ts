import type { Page } from 'puppeteer';
import { expect, onTestFinished, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { Approvals } from '../support/approvals';
import { EXTENSION_DIR, extensionUrl, launchChrome, loadExtension } from '../support/chrome';
import { Extension } from '../support/extension';
import { heldRequests } from '../support/held-requests';

const alone = extensionAlone({ webdriver: false });
const { open, status, supervise, expectHeldThenSent } = heldRequests(alone);
const BUTTON = `<button onclick="effect('go')">Go</button>`;

async function pageAt(url: string): Promise<Page> {
  const page = await (await alone.chrome.browser.waitForTarget((t) => t.url() === url)).asPage();
  onTestFinished(async () => void (page.isClosed() || (await page.close())));
  return page;
}

async function expectClickHeld(page: Page, approvals = alone.approvals) {
  await page.bringToFront();
  await page.click('button');
  await approvals.next('Go');
  expect(alone.site.hits).toEqual([]);
  await approvals.allow();
  await expect.poll(() => alone.site.hits.length).toBe(1);
}

test('loaded by hand, it opens its first-run page, and can gate a tab that was open before', async () => {
  const { browser, close } = await launchChrome({ extension: false, webdriver: false });
  onTestFinished(close);
  const page = await browser.newPage();
  await page.goto(alone.site.page(BUTTON));
  await (await browser.newPage()).goto('chrome://extensions');
  await loadExtension(browser, EXTENSION_DIR);
  await browser.waitForTarget((target) => target.url() === extensionUrl('options.html#welcome'));
  const extension = await Extension.open(browser);
  const { tabId } = await extension.tab(page.url());
  await extension.request({ type: 'supervise', tabId, reach: 'tab', on: true });
  await expectClickHeld(page, new Approvals(extension));
});

test('loaded by a program, it opens no page', () => {
  const urls = alone.chrome.browser.targets().map((target) => target.url());
  expect(urls).not.toContain(extensionUrl('options.html#welcome'));
});

test.each(['data:text/html,Hello', 'about:blank#mine'])(
  'the popup is told that %s cannot be entered, and its requests are held',
  async (url) => {
    await alone.page.goto(url);
    await supervise();
    expect(await status()).toMatchObject({ supervisedBy: 'tab', notEntered: true });
    await alone.page.evaluate(`document.body.innerHTML =
      '<form method="post" action="${alone.site.url('orders')}"></form>'; document.forms[0].submit()`);
    await expectHeldThenSent('POST /orders', { pageIsBlocked: true });
  },
);

test("a window that shows only the browser's own page can be supervised", async () => {
  await alone.page.goto('chrome://version/');
  const { tabId } = await status();
  await alone.extension.request({ type: 'supervise', tabId, reach: 'window', on: true });
  const page = await alone.open(BUTTON);
  await expectClickHeld(page);
  await page.evaluate(`void fetch('/orders', { method: 'DELETE' })`);
  alone.site.forget();
  await expectHeldThenSent('DELETE /orders');
});

test('ending supervision frees the popup that the tab opened', async () => {
  const url = alone.site.page(BUTTON);
  const page = await open(`<button onclick="window.open('${url}', '', 'popup')">Open</button>`);
  await page.click('button');
  await alone.approvals.allow();
  const popup = await pageAt(url);
  expect(await status(popup)).toMatchObject({ supervisedBy: 'opener' });
  await supervise(false);
  await popup.locator('button').click();
  await expect.poll(alone.effects).toEqual(['go']);
  expect(await alone.records()).toHaveLength(1);
});

test("another program's link is the person's, though Chrome names the front tab as its opener", async () => {
  await open('');
  const url = alone.site.page(BUTTON);
  await alone.extension.page.evaluate(
    async (openerTabId, url) => {
      const { windowId } = await chrome.tabs.get(openerTabId);
      await chrome.tabs.create({ url, windowId, openerTabId });
    },
    (await status()).tabId,
    url,
  );
  await (await pageAt(url)).locator('button').click();
  await expect.poll(alone.effects).toEqual(['go']);
});

test('a tab closed from outside just after an action is recorded, and reopens supervised', async () => {
  const page = await open(`${BUTTON}<script>document.title = 'Invoice 12'</script>`);
  const url = page.url();
  await page.click('button');
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['go']);
  await page.close();
  const closing = async () => (await alone.records()).find(({ blindSpot }) => blindSpot);
  await expect.poll(closing).toMatchObject({ action: { place: { url, title: 'Invoice 12' } } });
  alone.site.forget();
  await alone.extension.request({ type: 'reopen-tab', recordId: (await closing())?.id ?? '' });
  const reopened = await pageAt(url);
  await reopened.waitForSelector('button');
  await expectClickHeld(reopened);
});

test('a popup that closes itself after an allowed click is not taken for closed from outside', async () => {
  const url = alone.site.page('<button onclick="window.close()">Done</button>');
  const page = await open(`<button onclick="window.open('${url}', '', 'popup')">Open</button>`);
  await page.click('button');
  await alone.approvals.allow();
  const popup = await pageAt(url);
  await popup.locator('button').click();
  await alone.approvals.allow('Done');
  await expect.poll(() => popup.isClosed()).toBe(true);
  expect((await alone.records()).map(({ action }) => action.kind)).toEqual(['click', 'click']);
});

test('a tab stays supervised when the extension is loaded anew', async () => {
  const { browser } = alone.chrome;
  const page = await open(BUTTON);
  await alone.extension.page.close();
  await loadExtension(browser, EXTENSION_DIR);
  alone.extension = await Extension.open(browser);
  alone.approvals = new Approvals(alone.extension);
  await expect.poll(status).toMatchObject({ supervisedBy: 'tab', notEntered: false });
  await expectClickHeld(page);
  alone.site.forget();
  await page.evaluate(`void post('/orders')`);
  await expectHeldThenSent('POST /orders x');
});
