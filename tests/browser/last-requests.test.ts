// What a document sends as it goes reaches the relay after Chrome's word that it has gone.
import { beforeEach, expect, test } from 'vitest';
import { follow, puppeteerOn, throughRelay } from '../support/relayed';
import { startSite } from '../support/site';

const scene = throughRelay();
// A request that was stopped is remembered for its whole origin.
beforeEach(async () => {
  await scene.site.close();
  scene.site = await startSite();
});
const BEACON = `navigator.sendBeacon('/effect/done', 'plant=fern')`;
const FETCH = `fetch('/effect/done', { method: 'POST', body: 'plant=fern', keepalive: true })`;

async function closeAsPerson(url: string): Promise<void> {
  const target = await scene.chrome.browser.waitForTarget((each) => each.url() === url);
  await (await target.asPage()).close();
}

test.each([
  ['a beacon of the page', () => '', BEACON],
  [
    "a fetch of another site's frame",
    () => `<iframe src="${scene.site.otherUrl('effect.js')}"></iframe>`,
    FETCH,
  ],
])("%s, which an agent's script left for the tab's closing, is stopped", async (_, html, send) => {
  const page = await puppeteerOn(scene, html());
  await page.frames().at(-1)?.evaluate(`addEventListener('pagehide', () => ${send})`);
  await closeAsPerson(page.url());
  await expect
    .poll(scene.records)
    .toMatchObject([{ action: { kind: 'request' }, outcome: 'withdrawn', cause: 'tab-closed' }]);
  expect(await scene.settledEffects()).toEqual([]);
});

test('a beacon is held though its frame is removed at once', async () => {
  const page = await puppeteerOn(scene, '<body>');
  void follow(
    page.evaluate(`{
      const frame = document.body.appendChild(document.createElement('iframe'));
      frame.contentWindow.${BEACON};
      frame.remove();
    }`),
  );
  await scene.approvals.refuse('Leave the fern alone');
  expect(await scene.settledEffects()).toEqual([]);
});

test('a beacon that a loaded frame sends as it is removed is held', async () => {
  const page = await puppeteerOn(
    scene,
    `<iframe src="${scene.site.otherUrl('effect.js')}"></iframe>`,
  );
  await page.frames().at(-1)?.evaluate(`addEventListener('pagehide', () => ${BEACON})`);
  void follow(page.evaluate(`document.querySelector('iframe').remove()`));
  await scene.approvals.refuse('Leave the fern alone');
  expect(await scene.settledEffects()).toEqual([]);
});

test.each(['person', 'agent'])(
  'a page still saves allowed typing, and reports, as the %s closes its tab',
  async (who) => {
    const page = await puppeteerOn(
      scene,
      `<textarea aria-label="Note"></textarea><script>addEventListener('pagehide', () => {
        navigator.sendBeacon('/effect/analytics', '{"event":"leave"}');
        navigator.sendBeacon('/effect/notes', document.querySelector('textarea').value);
      })</script>`,
    );
    const typing = page.type('textarea', 'Water the fern').then(() => page.title());
    await Promise.all([typing, scene.approvals.allow('Water the fern')]);
    if (who === 'person') await closeAsPerson(page.url());
    else await Promise.all([page.close(), scene.approvals.allow()]);
    await expect.poll(() => scene.effects().sort()).toEqual(['analytics', 'notes']);
  },
);
