import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { follow, playwrightOn, throughRelay } from '../support/relayed';

const scene = throughRelay();
const SLOW_SERVER_MS = 4000;

// Chrome keeps a page's commands back while it navigates, so the locator's retry comes that much later.
test('a locator with no time-out hears a refusal, though its page then moves on slowly', async () => {
  const slow = createServer();
  await once(slow.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void slow.close().closeAllConnections());
  const page = await playwrightOn(scene, '<button>Send</button>');
  const click = follow(page.click('button', { timeout: 0 }));
  await scene.approvals.next();

  const theirs = await scene.chrome.browser.waitForTarget((t) => t.url() === page.url());
  const url = `http://127.0.0.1:${(slow.address() as AddressInfo).port}/`;
  const asked = once(slow, 'request') as Promise<[unknown, ServerResponse]>;
  void follow((await theirs.createCDPSession()).send('Page.navigate', { url }));
  const [, response] = await asked;
  await scene.approvals.refuse('Not now');
  await delay(SLOW_SERVER_MS);
  response.end('Done');

  await expect.poll(() => click.isOver).toBe(true);
  expect(await click.told).toContain('Not now');
});
