import assert from 'node:assert/strict';
import type { Site } from '../support/site';
import { type Figure, timed } from './measure';
import { sideBySide } from './side-by-side';

const ROWS = Array.from(
  { length: 50 },
  (_, i) => `<li><a href="#${i}">Message ${i}</a> from a sender</li>`,
);
const PAGE = `<h1>Inbox</h1><label>Note <input id="note"></label><button onclick="out.textContent = note.value">Show</button>
  <p id="out"></p><ul>${ROWS.join('')}</ul>`;

export async function task(site: Site): Promise<Figure[]> {
  const url = site.page(PAGE);
  const what = 'A Playwright task that rules allow, through the relay';
  const figure = await sideBySide(what, 50, async (page) => {
    const ms = await timed(async () => {
      await page.goto(url);
      await page.locator('body').ariaSnapshot();
      await page.getByLabel('Note').fill('A short note');
      await page.getByRole('button').click();
      await page.screenshot();
    });
    assert.equal(await page.textContent('#out'), 'A short note');
    return ms;
  });
  return [figure];
}
