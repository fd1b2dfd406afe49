import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { launchChrome } from '../support/chrome';
import type { Site } from '../support/site';
import { allowedRelay } from './allowed-relay';
import { againstPlain, type Figure, interleaved, timed } from './measure';

const ROWS = Array.from(
  { length: 50 },
  (_, i) => `<li><a href="#${i}">Message ${i}</a> from a sender</li>`,
);
const PAGE = `<h1>Inbox</h1><label>Note <input id="note"></label><button onclick="out.textContent = note.value">Show</button>
  <p id="out"></p><ul>${ROWS.join('')}</ul>`;

export async function task(site: Site): Promise<Figure[]> {
  const url = site.page(PAGE);
  const gated = await allowedRelay();
  const plain = [
    await launchChrome({ extension: false }),
    await launchChrome({ extension: false }),
  ];
  const chromes = [gated.chrome, ...plain];
  // The set-up's own connection would slow every tab.
  for (const { browser } of chromes) await browser.disconnect();
  const clients = await Promise.all(
    [gated.relay, ...plain].map(({ endpoint }) => chromium.connectOverCDP(endpoint)),
  );
  const medians = await interleaved(
    60,
    clients.map((client) => async () => {
      const page = client.contexts()[0]?.pages()[0];
      assert(page);
      const ms = await timed(async () => {
        await page.goto(url);
        await page.locator('body').ariaSnapshot();
        await page.getByLabel('Note').fill('A short note');
        await page.getByRole('button').click();
        await page.screenshot();
      });
      assert.equal(await page.textContent('#out'), 'A short note');
      return ms;
    }),
  );
  await Promise.all(clients.map((client) => client.close()));
  await gated.relay.stop();
  await Promise.all(chromes.map((chrome) => chrome.close()));
  return [againstPlain('A Playwright task that rules allow, through the relay', 1.05, medians)];
}
