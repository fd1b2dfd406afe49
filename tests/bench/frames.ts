import { once } from 'node:events';
import { WebSocket } from 'ws';
import { EXTENSION_DIR, launchChrome, loadExtension } from '../support/chrome';
import { RawClient } from '../support/raw-client';
import type { Site } from '../support/site';
import { EMPTY_BLOCKER, EMPTY_SCRIPTS } from './empty-extensions';
import { type Figure, interleaved } from './measure';

const LOAD_TIME = `new Promise((loaded) => document.readyState === 'complete' ? loaded() : onload = loaded)
  .then(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))))
  .then(() => performance.getEntriesByType('navigation')[0].loadEventStart)`;

/** A person's browser. Its one client enables no domain, since Puppeteer's would double the load time. */
async function loader(url: string, extension?: string) {
  const chrome = await launchChrome({ extension: false, webdriver: false });
  if (extension) await loadExtension(chrome.browser, extension);
  await chrome.browser.disconnect();
  const client = new RawClient(new WebSocket(chrome.endpoint));
  await once(client.socket, 'open');
  const { session } = await client.open(url);
  return {
    async load(): Promise<number> {
      await client.send('Page.navigate', { url }, session);
      return (await client.evaluate(LOAD_TIME, session)).result.result.value;
    },
    close: chrome.close,
  };
}

export async function frames(site: Site): Promise<Figure[]> {
  const frame = site.page(
    '<h1>Frame</h1><p>Some text, <a href="#">a link</a> and <button>a button</button>.</p>',
  );
  const url = site.page(
    Array.from({ length: 20 }, (_, i) => `<iframe src="${frame}?${i}"></iframe>`).join(''),
  );
  const loaders = await Promise.all(
    [EXTENSION_DIR, EMPTY_SCRIPTS, EMPTY_BLOCKER, EMPTY_SCRIPTS].map((dir) => loader(url, dir)),
  );
  const [gated = 0, empty = 0, blocker = 0, control = 0] = await interleaved(
    50,
    loaders.map(({ load }) => load),
  );
  await Promise.all(loaders.map(({ close }) => close()));
  return [
    {
      what: 'Loading a page with 20 frames in a tab that no agent drives, against an empty content script',
      value: gated / empty,
      target: 1.02,
      unit: 'times',
      detail: `${gated.toFixed(1)} ms against ${empty.toFixed(1)} ms; empty against empty ${(control / empty).toFixed(2)}`,
    },
    {
      what: 'The same, against an empty content script whose extension may block requests',
      value: gated / blocker,
      target: 1.02,
      unit: 'times',
      detail: `${gated.toFixed(1)} ms against ${blocker.toFixed(1)} ms`,
    },
  ];
}
