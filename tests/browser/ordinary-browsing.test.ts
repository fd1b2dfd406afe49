import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { TabStatus } from '../../lib/model/ui-messages';
import { extensionAlone } from '../support/alone';
import type { ChromeOptions } from '../support/chrome';
import { type Desktop, skipsDesktop, startDesktop } from '../support/desktop';

describe.skipIf(skipsDesktop)("a person's own browser, with a real mouse and keyboard", () => {
  let desktop: Desktop;
  const options: ChromeOptions = { webdriver: false };
  beforeAll(async () => {
    desktop = await startDesktop();
    options.display = desktop.display;
  });
  afterAll(() => desktop.close());
  const alone = extensionAlone(options);

  const FORM = `<style>input,button{display:block;width:400px;height:120px}</style>
    <form onsubmit="effect('sent', q.value); return false"><input id="q"><button>Send</button></form>
    <script>
      window.native = [close, HTMLFormElement.prototype.submit];
      window.changes = 0;
      onload = () => new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true });
    </script>`;

  async function sendByHand() {
    await desktop.click(alone.page, '#q');
    // Until the click has been handled, keys go to the address bar.
    await alone.page.waitForFunction('document.hasFocus() && document.activeElement === q');
    await desktop.type('by hand');
    await desktop.click(alone.page, 'button');
  }

  async function supervise(url: string) {
    const tabs = (await alone.extension.request({ type: 'tabs' })) as TabStatus[];
    const tabId = tabs.find((tab) => tab.url === url)?.tabId ?? -1;
    await alone.extension.request({ type: 'supervise', tabId, reach: 'tab', on: true });
  }

  async function expectUntouched() {
    await sendByHand();
    await expect.poll(() => alone.site.hits.map(({ body }) => body)).toEqual(['by hand']);
    expect(await alone.approvals.open()).toEqual([]);
    expect(await alone.records()).toEqual([]);
    expect(
      await alone.page.evaluate(
        '[changes, native[0] === close, native[1] === HTMLFormElement.prototype.submit]',
      ),
    ).toEqual([0, true, true]);
  }

  test('an unsupervised tab raises no prompt, and its page is left as it is', async () => {
    await alone.open(FORM);
    await expectUntouched();
  });

  test('nor does it while another tab is supervised', async () => {
    const other = await alone.chrome.browser.newPage();
    await other.goto(alone.site.page(FORM));
    await supervise(other.url());
    await alone.open(FORM);
    await expectUntouched();
    await other.close();
  });

  test('the same input waits once the tab is supervised, and the tab stays in view', async () => {
    await supervise((await alone.open(FORM)).url());
    await desktop.click(alone.page, 'button');
    await alone.person.card('Send');
    expect(await alone.effects()).toEqual([]);
    expect(await alone.page.evaluate(() => document.visibilityState)).toBe('visible');
    await alone.person.allow();
    await expect.poll(alone.effects).toEqual(['sent']);
  });
});
