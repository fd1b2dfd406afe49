import type { Page } from 'puppeteer';
import { expect, onTestFinished, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { control, openPage } from '../support/controls';

const alone = extensionAlone({ webdriver: false });

async function open(name: string): Promise<Page> {
  const page = await openPage(alone.chrome.browser, name);
  onTestFinished(() => page.close());
  return page;
}

/** The second click comes once the first has put another control in that place. */
async function doubleClick(page: Page, label: string, within: string): Promise<void> {
  const button = await control(page, label, within);
  await button.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForFunction((first) => !first.isConnected, {}, button);
  }
}

test('a double click on Revoke revokes one rule', async () => {
  for (const site of ['a.example', 'b.example', 'c.example'])
    await alone.extension.addRule({ verdict: 'deny', site });
  await doubleClick(await open('options.html#rules'), 'Revoke', '[data-rule]');
  await alone.extension.addRule({ verdict: 'deny', site: 'd.example' });
  expect((await alone.extension.overview()).rules).toHaveLength(3);
});

test('a double click on Supervise does not take the tab over', async () => {
  const url = (await alone.open('')).url();
  const { tabId } = await alone.extension.tab(url);
  await doubleClick(await open('popup.html'), 'Supervise tab', `[data-tab="${tabId}"]`);
  expect(await alone.extension.tab(url)).toMatchObject({ supervisedBy: 'tab', takenOver: false });
});
