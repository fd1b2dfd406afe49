// The person's own mouse and keyboard, beside the gate.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser } from 'puppeteer';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { TabStatus } from '../../lib/model/ui-messages';
import { extensionAlone } from '../support/alone';
import type { ChromeOptions } from '../support/chrome';
import { type Desktop, skipsDesktop, startDesktop } from '../support/desktop';
import { puppeteerOn, throughRelay } from '../support/relayed';

const FIELD = '<input id="x" style="width:400px;height:120px">';

const workerOf = (browser: Browser) => browser.waitForTarget((t) => t.type() === 'service_worker');

describe.skipIf(skipsDesktop)("in a person's own browser", () => {
  let desktop: Desktop;
  const options: ChromeOptions = { webdriver: false };
  beforeAll(async () => {
    desktop = await startDesktop();
    options.display = desktop.display;
  });
  afterAll(() => desktop.close());
  const alone = extensionAlone(options);

  async function focusByHand(): Promise<void> {
    await desktop.click(alone.page, '#x');
    await alone.page.waitForFunction('document.hasFocus() && document.activeElement === x');
  }

  test('keys typed right after Back arrive in order, while the worker does not answer', async () => {
    const { page } = alone;
    // The test site forbids caching, which keeps its pages out of the back/forward cache.
    const server = createServer((_, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`${FIELD}<script>onpageshow = (e) => (cached = e.persisted)</script>`),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await focusByHand();
    await alone.open('<p>Elsewhere');
    const worker = await (await workerOf(alone.chrome.browser)).createCDPSession();
    await worker.send('Debugger.enable');
    await worker.send('Debugger.pause');
    try {
      await page.goBack();
      await focusByHand();
      await desktop.type('every key');
      await expect.poll(() => page.evaluate('[cached, x.value]')).toEqual([true, 'every key']);
    } finally {
      await worker.detach();
    }
  });

  test("Ctrl+L in a supervised tab goes to the address bar, and an agent's is held", async () => {
    const page = await alone.open(
      `${FIELD}<script>onkeydown = (e) => e.key === 'l' && effect('key')</script>`,
    );
    await focusByHand();
    const tabs = (await alone.extension.request({ type: 'tabs' })) as TabStatus[];
    const tabId = tabs.find(({ url }) => url === page.url())?.tabId ?? -1;
    await alone.extension.request({ type: 'supervise', tabId, reach: 'tab', on: true });

    await desktop.press('ctrl+l');
    await page.waitForFunction('!document.hasFocus()');
    // The click comes after the key, so the key would have had its card by then.
    await page.click('#x');
    await alone.approvals.refuse('Only a barrier');
    expect((await alone.records()).map(({ action }) => action.kind)).toEqual(['click']);

    await page.keyboard.down('Control');
    await page.keyboard.press('l');
    await page.keyboard.up('Control');
    await alone.approvals.next('Control+l');
    expect(await alone.effects()).toEqual([]);
  });
});

describe.skipIf(skipsDesktop)('under the relay', () => {
  let desktop: Desktop;
  afterAll(() => desktop.close());
  const scene = throughRelay(async () => {
    desktop = await startDesktop();
    return { display: desktop.display };
  });

  test("only the person's own input is reported as theirs", async () => {
    const worker = await (await workerOf(scene.chrome.browser)).worker();
    await worker?.evaluate(`globalThis.seen = [];
      chrome.runtime.onConnect.addListener((port) =>
        port.onMessage.addListener(({ type, what }) => type === 'input-seen' && seen.push(what)))`);
    const seen = () => worker?.evaluate('seen');
    const page = await puppeteerOn(scene, FIELD);

    await Promise.all([page.click('#x'), scene.approvals.allow()]);
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.type('fern');
    await Promise.all([page.evaluate('1'), scene.approvals.allow('fern')]);
    expect(await seen()).toEqual([]);

    await desktop.click(page, '#x');
    await page.waitForFunction('document.hasFocus()');
    await desktop.press('shift');
    await desktop.type('s');
    await expect.poll(() => page.evaluate('x.value')).toBe('ferns');
    await expect.poll(seen).toEqual(['person', 'person']);
  });
});
