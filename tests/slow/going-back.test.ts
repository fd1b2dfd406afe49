import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { extensionAlone } from '../support/alone';

const alone = extensionAlone({ webdriver: false });

/** The usual test site forbids caching, which can keep a page out of the back/forward cache. */
async function serveCacheable(html: string): Promise<string> {
  const server = createServer((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(html),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

test('in a tab that nobody supervises, keys typed straight after Back all arrive, with the worker asleep', async () => {
  const { page, extension } = alone;
  const site = await serveCacheable(
    '<input><script>onpageshow = (e) => (window.restored = e.persisted)</script>',
  );
  await page.goto(site);
  await page.goto(`${site}next`);
  await extension.overview();
  await extension.killWorker();
  await page.goBack();
  await page.evaluate(`document.querySelector('input').focus()`);
  const text = 'the quick brown fox';
  await page.keyboard.type(text);
  expect(await page.evaluate(`[restored, document.querySelector('input').value]`)).toEqual([
    true,
    text,
  ]);
  expect(await alone.records()).toEqual([]);
});
