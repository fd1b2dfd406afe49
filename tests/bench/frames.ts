import { stat } from 'node:fs/promises';
import path from 'node:path';
import { EXTENSION_DIR, launchChrome } from '../support/chrome';
import type { Site } from '../support/site';
import { againstPlain, type Figure, interleaved } from './measure';

export async function frames(site: Site): Promise<Figure[]> {
  const frame = site.page(
    '<h1>Frame</h1><p>Some text, <a href="#">a link</a> and <button>a button</button>.</p>',
  );
  const url = site.page(
    Array.from({ length: 20 }, (_, i) => `<iframe src="${frame}?${i}"></iframe>`).join(''),
  );
  const chromes = await Promise.all(
    [true, false, false].map((extension) => launchChrome({ extension, webdriver: false })),
  );
  const pages = await Promise.all(chromes.map(({ browser }) => browser.newPage()));
  const medians = await interleaved(
    60,
    pages.map((page) => async () => {
      await page.goto(url);
      return page.evaluate(
        'performance.getEntriesByType("navigation")[0].loadEventStart',
      ) as Promise<number>;
    }),
  );
  await Promise.all(chromes.map((chrome) => chrome.close()));
  return [
    againstPlain('Loading a page with 20 frames in a tab that no agent drives', 1.03, medians),
  ];
}

export async function size(): Promise<Figure[]> {
  const { size: bytes } = await stat(path.join(EXTENSION_DIR, 'gate.js'));
  return [{ what: 'The content script, minified', value: bytes / 1000, target: 45, unit: 'kB' }];
}
