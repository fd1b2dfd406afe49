import assert from 'node:assert/strict';
import { chromium, type Page } from 'playwright-core';
import { launchChrome } from '../support/chrome';
import { allowedRelay } from './allowed-relay';
import { interleaved } from './measure';

/** The medians of Playwright through the relay, with no gate, and with no gate again. */
export async function sideBySide(
  rounds: number,
  sample: (page: Page) => Promise<number>,
): Promise<number[]> {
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
    rounds,
    clients.map((client) => () => {
      const page = client.contexts()[0]?.pages()[0];
      assert(page);
      return sample(page);
    }),
  );
  await Promise.all(clients.map((client) => client.close()));
  await gated.relay.stop();
  await Promise.all(chromes.map((chrome) => chrome.close()));
  return medians;
}
