import { expect, test } from 'vitest';
import { openPage, shows } from '../support/controls';
import { connectPuppeteer, throughRelay } from '../support/relayed';

const scene = throughRelay();
const posts = () =>
  scene.site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path);

test("a page's outbox stays shut after its agent has left, and the person's own request passes", async () => {
  const url = scene.site.page(`<button onclick="post('/notes')">Save</button><script>
    const post = (path) => fetch(path, { method: 'POST', body: path });
    let failures = 0;
    const order = () => void post('/orders').catch(() => { failures++; setTimeout(order, 50); });
  </script>`);
  const agent = await connectPuppeteer(scene);
  const page = await agent.newPage();
  await page.goto(url);
  const ordering = page.evaluate('order()').catch(() => {});
  await scene.approvals.refuse('No orders today');
  await ordering;
  const popup = await openPage(scene.chrome.browser, 'popup.html');
  const row = `[data-tab="${(await scene.extension.tab(url)).tabId}"]`;
  await shows(popup, 'Puppeteer', row);
  await agent.disconnect();
  await shows(popup, 'may keep a change that was not allowed', row);
  await popup.close();

  const mine = await (await scene.chrome.browser.waitForTarget((t) => t.url() === url)).asPage();
  await mine.evaluate('failures = 0');
  await mine.waitForFunction('failures > 3');
  await mine.click('button');
  await expect.poll(posts).toEqual(['/notes']);
  await scene.settledEffects();
  expect(posts()).toEqual(['/notes']);
});
