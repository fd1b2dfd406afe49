import type { Dialog, Page } from 'puppeteer';
import { describe, expect, onTestFinished, test } from 'vitest';
import { proveFailsClosed } from '../support/faults/prove';
import { startCountersign } from '../support/relay';
import { connectPuppeteer, follow, puppeteerOn, throughRelay } from '../support/relayed';

test('three agents keep every promise while each fault strikes once', async () => {
  await proveFailsClosed({ seed: process.env.FAULT_SEED ?? 'short', actions: 48, rounds: 1 });
}, 240_000);

describe('at the worst moment', () => {
  const scene = throughRelay();
  const BUTTON = `<button id="x" style="position:fixed;inset:0" onclick="effect('clicked')">Go</button>`;

  test('a click stays held when another agent takes the tab in the middle of it', async () => {
    const page = await puppeteerOn(scene, BUTTON);
    const other = await connectPuppeteer(scene);
    onTestFinished(() => other.disconnect());
    const samePage = (await other.pages()).find((each) => each.url() === page.url());
    await samePage?.evaluate('0');

    // A busy page keeps the click's arming open until the other agent's script has come.
    await page.evaluate(
      'void setTimeout(() => { for (const end = Date.now() + 1000; Date.now() < end; ); })',
    );
    const { told } = follow(page.mouse.click(15, 15));
    await page.browser().version();
    await samePage?.evaluate('0');
    await scene.approvals.refuse('Not this one');
    expect(await told).toContain('Not this one');
    expect(await scene.settledEffects()).toEqual([]);
  });

  test.each<[string, (page: Page) => Promise<unknown>]>([
    ['click', (page) => page.click('#x')],
    ['locator', (page) => page.locator('#x').click()],
    [
      'waitForFunction',
      // Only its second look can succeed, and that comes with an animation frame.
      (page) =>
        page
          .waitForFunction('(window.looks = (window.looks ?? 0) + 1) > 1')
          .then(() => page.mouse.click(15, 15)),
    ],
  ])("Puppeteer's %s does not hang when another tab has come in front", async (_, click) => {
    const page = await puppeteerOn(scene, BUTTON);
    const persons = await scene.chrome.browser.newPage();
    onTestFinished(() => persons.close());
    await expect.poll(() => page.evaluate('document.visibilityState')).toBe('hidden');
    await Promise.all([click(page), scene.approvals.allow()]);
    await expect.poll(scene.effects).toEqual(['clicked']);
  });

  test('an agent is not told "not done" when the worker dies after its click has run', async () => {
    const page = await puppeteerOn(scene, BUTTON.replace(`')"`, `'); alert()"`));
    const opened = new Promise<Dialog>((resolve) => page.once('dialog', resolve));
    const { told } = follow(page.click('#x'));
    const { id, revision } = await scene.approvals.next();
    await scene.extension.request({ type: 'decide', id, revision, decision: { type: 'allow' } });
    const dialog = await opened;

    const session = await scene.extension.page.createCDPSession();
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await expect.poll(() => scene.relay.outcomes().at(-1)?.outcome).toBe('interrupted');
    await dialog.dismiss();
    expect(await told).toMatch(/not known to have run|may have reached the page/);
    await expect.poll(scene.effects).toEqual(['clicked']);
  });

  test("a killed relay's approval is withdrawn, though another relay goes on in that browser", async () => {
    const second = await startCountersign(['--connect', scene.chrome.endpoint]);
    const page = await puppeteerOn({ ...scene, relay: second }, BUTTON);
    follow(page.click('#x'));
    await scene.approvals.next();
    await second.kill();
    await expect.poll(scene.records).toMatchObject([{ outcome: 'withdrawn', cause: 'agent-left' }]);
    expect(await scene.settledEffects()).toEqual([]);
  });

  test('a request that waits is never sent when the relay is killed', async () => {
    const page = await puppeteerOn(scene, '');
    const url = page.url();
    follow(
      page.evaluate(
        `void (sent = fetch('/effect/post', { method: 'POST' }).then(() => 'sent', () => 'failed'))`,
      ),
    );
    await scene.approvals.next('effect/post');
    await scene.relay.kill();
    const tab = (await scene.chrome.browser.pages()).find((each) => each.url() === url);
    expect(await tab?.evaluate('sent')).toBe('failed');
    expect(await scene.settledEffects()).toEqual([]);
    scene.relay = await startCountersign(['--connect', scene.chrome.endpoint]);
  });
});
