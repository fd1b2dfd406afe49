import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import type { ChromeOptions } from '../support/chrome';
import { type Desktop, skipsDesktop, startDesktop } from '../support/desktop';
import { heldRequests } from '../support/held-requests';

describe.skipIf(skipsDesktop)("when the person cancels Chrome's debugging bar", () => {
  let desktop: Desktop;
  const options: ChromeOptions = { webdriver: false, args: ['--test-type'] };
  beforeAll(async () => {
    desktop = await startDesktop();
    options.display = desktop.display;
  });
  afterAll(() => desktop.close());
  const alone = extensionAlone(options);
  const { open, sent, status, expectHeldThenSent } = heldRequests(alone);

  test('nothing that waited leaves, nor anything later, until the tab is held again', async () => {
    // It lies above the page, where the bar has its cross.
    const page = await open(`<p id="bar" style="position:fixed;margin:0;top:-28px;right:26px"></p>
      <script>
        const socket = new WebSocket('ws://' + location.host);
        const opened = new Promise((resolve) => (socket.onopen = resolve));
      </script>`);
    await page.evaluate(`opened.then(() => void post('/orders'))`);
    await alone.approvals.next();
    await expect
      .poll(
        async () => {
          await desktop.click(page, '#bar');
          return (await status()).requestsBlocked;
        },
        { interval: 500 },
      )
      .toBe('bar-cancelled');
    await expect.poll(() => page.evaluate('window.outcome')).toBe('failed');
    await alone.notice('debugging bar');
    expect(await alone.approvals.open()).toEqual([]);

    await page.evaluate(`post('/orders')`);
    await page.waitForFunction(`socket.send('delete'), socket.readyState > 1`, { polling: 50 });
    expect(await sent()).toEqual([]);

    await alone.extension.request({ type: 'hold-requests', tabId: (await status()).tabId });
    expect((await status()).requestsBlocked).toBeUndefined();
    await expect.poll(() => page.content()).not.toContain('can send no change');
    await page.evaluate(`void post('/notes')`);
    await expectHeldThenSent('POST /notes x');
  });
});
