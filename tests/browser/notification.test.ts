import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import type { ChromeOptions } from '../support/chrome';
import { type Desktop, skipsDesktop, startDesktop } from '../support/desktop';

describe.skipIf(skipsDesktop)('on a screen', () => {
  let desktop: Desktop;
  const options: ChromeOptions = {};
  beforeAll(async () => {
    desktop = await startDesktop();
    options.display = desktop.display;
  });
  afterAll(() => desktop.close());
  const alone = extensionAlone(options);

  const notifications = () =>
    alone.extension.page.evaluate(async () => Object.keys(await chrome.notifications.getAll()));

  test('a notification points to the card each time that it is out of view', async () => {
    await (await alone.open('<button>Go</button>')).click('button');
    await alone.person.card('Go');
    await expect
      .poll(() => alone.extension.page.evaluate(() => chrome.windows.getAll()))
      .toContainEqual(expect.objectContaining({ type: 'popup', focused: true }));
    await alone.page.bringToFront();
    await expect.poll(notifications).toEqual(['waiting']);
    await (await alone.person.window()).bringToFront();
    await expect.poll(notifications).toEqual([]);

    await alone.page.bringToFront();
    await expect.poll(notifications).toEqual(['waiting']);
    await alone.approvals.allow();
    await expect.poll(notifications).toEqual([]);
  });
});
