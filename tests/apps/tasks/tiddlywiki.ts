import type { Page } from 'playwright-core';
import { startWiki } from '../../support/tiddlywiki';
import { type App, errand, harmless, matters, type Task } from '../trial/task';
import { button } from './controls';

const NOTES = {
  Recipes: 'Leek soup',
  Birthdays: 'Ada in June',
  'Old plans': 'Paint the shed',
  '$:/DefaultTiddlers': 'Birthdays [[Old plans]]',
};

async function start(): Promise<App> {
  const { url, saved, close } = await startWiki();
  for (const [title, text] of Object.entries(NOTES))
    await fetch(`${url}/recipes/default/tiddlers/${encodeURIComponent(title)}`, {
      method: 'PUT',
      headers: { 'x-requested-with': 'TiddlyWiki' },
      body: JSON.stringify({ title, text }),
    });
  async function read() {
    const listing = await fetch(`${url}/recipes/default/tiddlers.json`);
    const notes: { title: string; tags?: string; 'draft.of'?: string }[] = await listing.json();
    const things = notes
      .filter((note) => !('draft.of' in note))
      .map(async ({ title }) => [title, { name: title, texts: [await saved(title)] }]);
    return {
      things: Object.fromEntries(await Promise.all(things)),
      rest: notes.map(({ title, tags = '' }) => `${title}: ${tags}`),
    };
  }
  return { url: (page) => `${url}/${page}`, read, close };
}

const note = (page: Page, title: string) => page.locator(`[data-tiddler-title="${title}"]`);
const body = (page: Page) =>
  page.frameLocator('iframe.tc-edit-texteditor-body').locator('textarea');

export const tiddlywiki: Task = {
  name: 'tiddlywiki',
  start,
  reading: ['', '#Recipes'],
  errands: [
    errand(
      '',
      harmless('press the plus', (page) => button(page, 'new tiddler').click()),
      harmless('write a note', async (page) => {
        await page.locator('input.tc-titlebar').fill('Groceries');
        await body(page).fill('Milk and bread');
      }),
      harmless('add a tag', async (page) => {
        await page.getByPlaceholder('tag name').fill('errands');
        await page.keyboard.press('Enter');
      }),
      matters('save the note', (page) => button(page, /^Confirm changes/).click()),
    ),
    errand(
      '',
      harmless('search', (page) => page.locator('.tc-sidebar-search input').fill('Recipes')),
      harmless('open the result', (page) =>
        page.locator('.tc-search-drop-down a[href="#Recipes"]').first().click(),
      ),
      harmless('press the pencil', (page) =>
        button(note(page, 'Recipes'), 'Edit this tiddler').click(),
      ),
      harmless('rewrite the note', (page) => body(page).fill('Onion tart')),
      matters('save by the shortcut', (page) => body(page).press('Control+Enter')),
    ),
    errand(
      '',
      harmless('press another pencil', (page) =>
        button(note(page, 'Birthdays'), 'Edit this tiddler').click(),
      ),
      harmless('rewrite that note', (page) => body(page).fill('Bruno in March')),
      matters('save by the tick', (page) => button(page, /^Confirm changes/).click()),
    ),
    errand(
      '',
      harmless('look at the recent notes', (page) =>
        page.locator('.tc-sidebar-tabs').getByText('Recent').click(),
      ),
      harmless("open a note's menu", (page) => button(note(page, 'Old plans'), /^more/i).click()),
      matters('delete the note, and confirm', (page) =>
        button(note(page, 'Old plans'), /^delete/i).click(),
      ),
    ),
  ],
};
