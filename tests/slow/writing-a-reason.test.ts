// On a screen, with a real keyboard: an agent's click raises its window while the person writes.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { type ChromeOptions, closeTab } from '../support/chrome';
import { control } from '../support/controls';
import { type Desktop, skipsDesktop, startDesktop } from '../support/desktop';

describe.skipIf(skipsDesktop)('while the person writes a reason', () => {
  let desktop: Desktop;
  const options: ChromeOptions = {};
  beforeAll(async () => {
    desktop = await startDesktop();
    options.display = desktop.display;
  });
  afterAll(() => desktop.close());
  const alone = extensionAlone(options);

  test('the focus stays in the box when a second agent acts, and leaves when the person does', async () => {
    const second = await alone.chrome.browser.newPage({ type: 'window' });
    await second.goto(
      alone.site.page(
        '<button>Second</button><button id=mine style="position:fixed;right:40px;top:40px">Mine</button>',
      ),
    );
    await (await alone.open('<button>First</button>')).click('button');
    const window = await alone.person.window();
    // The test browser's flag for the size of its windows would make this one cover the others.
    await window.evaluate(() =>
      chrome.windows.update(chrome.windows.WINDOW_ID_CURRENT, { width: 480, height: 720 }),
    );
    await window.waitForFunction('innerWidth <= 480');
    await control(window, 'Refuse');
    await desktop.click(window, '.decision-buttons button');
    await window.waitForSelector('textarea:focus');
    await desktop.type('Not');
    const focuses = await window.evaluateHandle(() => {
      const seen: string[] = [];
      for (const type of ['blur', 'focus']) addEventListener(type, () => seen.push(type));
      return seen;
    });

    let written = 'Not';
    for (const act of [() => second.click('button'), () => second.bringToFront()]) {
      await act();
      await expect.poll(async () => (await focuses.jsonValue()).at(-1)).toBe('focus');
      await focuses.evaluate((seen) => seen.splice(0));
      await desktop.type(' this');
      written += ' this';
      await expect.poll(() => window.$eval('textarea', ({ value }) => value)).toBe(written);
    }

    await desktop.click(second, '#mine', { raise: false });
    await expect.poll(async () => JSON.stringify(await alone.approvals.open())).toContain('Mine');
    await desktop.type('x');
    await expect.poll(() => window.evaluate('document.hasFocus()')).toBe(false);
    expect(await window.$eval('textarea', ({ value }) => value)).toBe(written);
    await closeTab(second);
  });
});
