import assert from 'node:assert/strict';
import type { Page } from 'puppeteer';
import type { ActionRecord } from '../../lib/model/record';
import { DATABASE_NAME } from '../../lib/store/database';
import { launchChrome } from '../support/chrome';
import { openPage } from '../support/controls';
import { Extension } from '../support/extension';
import { clickOn } from '../support/sample-actions';
import { type Figure, interleaved } from './measure';

const ROUNDS = 15;
const PAGE_SIZE = 50;
const BATCH = 1000;

const VIEWS = {
  'First page of the history': '#history',
  'First page of the audit': '#audit',
  'Filter by outcome': '#audit?outcome=refused',
  'Filter by site': '#audit?site=site-0.example',
  'Filter by session': '#audit?session=session-0',
};

const TEMPLATE = {
  effect: 'unknown',
  evidence: { from: 'nothing' },
  action: clickOn('Next'),
  because: { step: 'mode', text: 'the mode is everything, and no rule allows it' },
} satisfies Partial<ActionRecord>;

/**
 * Runs in the page. A session has 100 records and a site 500. Only the oldest thousand hold what
 * the filters and the history look for, so a scan would have to pass all the others.
 */
function addBatch(name: string, template: object, from: number, count: number, began: number) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name);
    opening.onsuccess = () => {
      const writing = opening.result.transaction('records', 'readwrite');
      for (let n = from; n < from + count; n++) {
        writing.objectStore('records').add({
          ...template,
          id: crypto.randomUUID(),
          at: began + n * 1000,
          proposedAt: began + n * 1000,
          site: `site-${Math.floor(n / 500)}.example`,
          session: { id: `session-${Math.floor(n / 100)}`, agent: `agent-${n % 3}` },
          outcome: n < 1000 ? ['refused', 'allowed', 'allowed-by-rule'][n % 3] : 'allowed-by-rule',
        });
      }
      writing.oncomplete = resolve;
      writing.onabort = () => reject(writing.error);
      opening.result.close();
    };
  });
}

async function browserWith(records: number) {
  const chrome = await launchChrome();
  const extension = await Extension.open(chrome.browser);
  await extension.overview();
  const began = Date.now() - records * 1000;
  for (let from = 0; from < records; from += BATCH)
    await extension.page.evaluate(addBatch, DATABASE_NAME, TEMPLATE, from, BATCH, began);
  return { chrome, page: await openPage(chrome.browser, 'options.html#rules') };
}

/** From a change of view in the open options page to its rows. */
async function timeToRows(page: Page, view: string): Promise<number> {
  const { ms, rows } = await page.evaluate(async (hash) => {
    const count = () => document.querySelectorAll('[data-record]').length;
    const show = (to: string, isShown: () => boolean) =>
      new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => isShown() && resolve(observer.disconnect()));
        observer.observe(document, { subtree: true, childList: true });
        location.hash = to;
      });
    const start = performance.now();
    await show(hash, () => count() > 0);
    const shown = { ms: performance.now() - start, rows: count() };
    await show('#rules', () => count() === 0);
    return shown;
  }, view);
  assert.equal(rows, PAGE_SIZE);
  return ms;
}

export async function history(): Promise<Figure[]> {
  const browsers = await Promise.all([100_000, 1000, 1000].map(browserWith));
  const figures: Figure[] = [];
  for (const [what, view] of Object.entries(VIEWS)) {
    const [large = 0, small = 0, control = 0] = await interleaved(
      ROUNDS,
      browsers.map(({ page }) => timeToRows.bind(null, page, view)),
    );
    figures.push({
      what: `${what} with 100,000 records, against 1,000`,
      value: large / small,
      target: 2,
      unit: 'times',
      detail: `${large.toFixed(1)} ms against ${small.toFixed(1)} ms; 1,000 against 1,000 ${(control / small).toFixed(2)}`,
    });
  }
  await Promise.all(browsers.map(({ chrome }) => chrome.close()));
  return figures;
}
