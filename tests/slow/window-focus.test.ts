// On a screen the approval window takes the focus from the agent's tab.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import type { ChromeOptions } from '../support/chrome';
import { type Desktop, skipsDesktop, startDesktop } from '../support/desktop';

describe.skipIf(skipsDesktop)('the page does not hear that the card took the focus', () => {
  let desktop: Desktop;
  const options: ChromeOptions = {};
  beforeAll(async () => {
    desktop = await startDesktop();
    options.display = desktop.display;
  });
  afterAll(() => desktop.close());
  const alone = extensionAlone(options);
  const hasFocus = () => alone.page.evaluate('document.hasFocus()');

  test.each([
    ['its field', `x.onblur = close`],
    ['the window', `addEventListener('blur', close)`],
  ])('so a list that closes with the blur of %s stays open', async (_, listen) => {
    const page = await alone.open(
      `<input id="x"><p id="y" onmousedown="return false" onclick="effect('picked')">Paris</p>`,
    );
    await page.bringToFront();
    await page.focus('#x');
    await expect.poll(hasFocus).toBe(true);
    await page.evaluate(
      `{ const close = () => { y.hidden = true; effect('closed') }; void (${listen}) }`,
    );
    await page.click('#y');
    await alone.person.card('Paris');
    await expect.poll(hasFocus).toBe(false);
    await alone.person.allow();
    await expect.poll(alone.effects).toEqual(['picked']);
  });
});
