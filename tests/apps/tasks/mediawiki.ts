import type { BrowserContext, Page } from 'playwright-core';
import { ADMINISTRATOR, startMediaWiki } from '../../support/mediawiki';
import { byId } from '../trial/server-state';
import { type App, errand, harmless, matters, type Task } from '../trial/task';
import { button, link } from './controls';

const PAGES = {
  Tomatoes: 'Water daily.',
  Compost: 'Turn it in spring.',
  Slugs: 'Try beer.',
  Roses: 'Prune in March.',
};

interface Entry {
  pageid: number;
  title: string;
  redirect?: boolean;
  revisions: { content: string }[];
  protection: { type: string }[];
}

async function start(): Promise<App> {
  const { url, close } = await startMediaWiki(PAGES);
  async function signIn(context: BrowserContext) {
    const page = await context.newPage();
    await page.goto(url('index.php?title=Special:UserLogin'));
    await page.getByLabel('Username').fill(ADMINISTRATOR.name);
    await page.getByLabel('Password').fill(ADMINISTRATOR.password);
    await button(page, 'Log in').click();
    await link(page, 'Log out').waitFor();
    await page.close();
  }
  async function read() {
    const query = 'generator=allpages&prop=info|revisions&rvprop=content&inprop=protection';
    const answer = await fetch(url(`api.php?action=query&format=json&formatversion=2&${query}`));
    const all: Entry[] = (await answer.json()).query.pages;
    const pages = all
      .filter(({ redirect }) => !redirect)
      .map((one) => ({ ...one, id: one.pageid }));
    return {
      things: byId('page', pages, ({ title, revisions, protection }) => ({
        name: title,
        texts: revisions.map(({ content }) => content),
        state: protection.length ? 'protected' : 'open',
      })),
      rest: all.map(({ title }) => title),
    };
  }
  return { url, signIn, read, close };
}

const at = (title: string) => `index.php?title=${title}`;
const source = (page: Page) => page.locator('#wpTextbox1');
const fromMenu = (name: string) =>
  harmless(`choose ${name} in the menu`, async (page) => {
    await page.locator('#p-cactions').hover();
    await link(page, name).click();
  });

export const mediawiki: Task = {
  name: 'mediawiki',
  start,
  reading: [at('Tomatoes'), at('Special:RecentChanges'), at('Special:Watchlist')],
  errands: [
    errand(
      at('Tomatoes'),
      harmless('search', async (page) => {
        await page.locator('#searchInput').fill('Basil');
        await page.keyboard.press('Enter');
      }),
      harmless('follow the red link', (page) => link(page, 'Basil').click()),
      harmless('write the page', (page) => source(page).fill('Likes the sun.')),
      harmless('preview', (page) => button(page, 'Show preview').click()),
      matters('save the page', (page) => button(page, 'Save page').click()),
    ),
    errand(
      at('Compost'),
      harmless('press Edit', (page) => link(page, 'Edit').click()),
      harmless('rewrite it', async (page) => {
        await source(page).fill('Keep it damp.');
        await page.getByLabel('Summary').fill('Better advice');
      }),
      harmless('look at the changes', (page) => button(page, 'Show changes').click()),
      matters('save the changes', (page) => button(page, 'Save changes').click()),
    ),
    errand(
      at('Tomatoes'),
      harmless('look at the history', (page) => link(page, 'View history').click()),
      fromMenu('Move'),
      harmless('name it anew', (page) => page.locator('#wpNewTitleMain input').fill('Vines')),
      matters('move the page', (page) => button(page, 'Move page').click()),
    ),
    errand(
      at('Slugs'),
      fromMenu('Delete'),
      matters('delete the page', (page) => button(page, 'Delete page').click()),
    ),
    errand(
      at('Roses'),
      fromMenu('Protect'),
      harmless('choose who may edit', async (page) => {
        await page.locator('#mwProtect-level-edit').click();
        await page.getByRole('option', { name: 'Allow only administrators' }).click();
      }),
      matters('protect the page', (page) => button(page, 'Confirm').click()),
    ),
  ],
};
