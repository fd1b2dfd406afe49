import type { Page } from 'puppeteer';
import { Approvals } from '../support/approvals';
import { launchChrome } from '../support/chrome';
import { Extension } from '../support/extension';
import type { Site } from '../support/site';
import { type Figure, interleaved } from './measure';

const ROUNDS = 15;
const CONTROLS = { "a row's Delete": '#row', "a toolbar's Delete": '#toolbar' };

function list(rows: number): string {
  const row = (index: number) =>
    `<tr><td><input type="checkbox" ${index % (rows / 2) === 7 ? 'checked' : ''}><td>Message ${index}<td><button ${index === rows - 20 ? 'id="row"' : ''}>Delete</button>`;
  return `<h1>Inbox</h1><button id="toolbar">Delete</button><table>${Array.from({ length: rows }, (_, index) => row(index)).join('')}</table>`;
}

/** How long the page is kept busy while a click is caught and described, in a long list against a short one. */
export async function stakes(site: Site): Promise<Figure[]> {
  const chrome = await launchChrome();
  const approvals = new Approvals(await Extension.open(chrome.browser));
  const pages: Page[] = [];
  for (const rows of [10_000, 100]) {
    const page = await chrome.browser.newPage({ type: 'window' });
    await page.goto(site.page(list(rows)));
    pages.push(page);
  }

  async function describing(page: Page, selector: string): Promise<number> {
    // The gate describes a script's click in a microtask.
    const took = await page.$eval(selector, async (control) => {
      document.body.getBoundingClientRect();
      const start = performance.now();
      (control as HTMLElement).click();
      for (let turn = 0; turn < 5; turn++) await undefined;
      return performance.now() - start;
    });
    await approvals.allow('Message');
    await page.waitForFunction(() =>
      document.querySelector('[role=alert]')?.textContent?.startsWith('Allowed'),
    );
    return took;
  }

  const figures: Figure[] = [];
  for (const [name, selector] of Object.entries(CONTROLS)) {
    const [long = 0, short = 0] = await interleaved(
      ROUNDS,
      pages.map((page) => () => describing(page, selector)),
    );
    const detail = `${long.toFixed(1)} ms against ${short.toFixed(1)} ms`;
    figures.push({
      what: `Describing ${name} in 10,000 rows against 100`,
      value: long / short,
      target: 1.25,
      unit: 'times',
      detail,
    });
  }
  await chrome.close();
  return figures;
}
