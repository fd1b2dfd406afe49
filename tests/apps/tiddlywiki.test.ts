import { afterAll, beforeAll } from 'vitest';
import { startWiki, type Wiki } from '../support/tiddlywiki';
import { type App, read, step } from './harness/flow';
import { behavesTheSame } from './harness/same-behaviour';

const TITLE = 'input.tc-titlebar';
const BODY = 'iframe.tc-edit-texteditor-body >> textarea';
const SEARCH = '.tc-sidebar-search input';

let wiki: Wiki;
beforeAll(async () => {
  wiki = await startWiki();
});
afterAll(() => wiki.close());

async function call(route: string, method = 'GET', body?: object): Promise<Response> {
  const headers = { 'x-requested-with': 'TiddlyWiki' };
  return fetch(`${wiki.url}/${route}`, { method, headers, body: body && JSON.stringify(body) });
}

async function notes(): Promise<{ title: string }[]> {
  return (await call('recipes/default/tiddlers.json')).json();
}

/** Drafts are left out, since the wiki sends them on a timer. */
async function savedNotes(): Promise<Record<string, string | undefined>> {
  const titles = (await notes()).map(({ title }) => title).filter((t) => !t.startsWith('Draft of'));
  return Object.fromEntries(await Promise.all(titles.map(async (t) => [t, await wiki.saved(t)])));
}

function readPage() {
  const input = (selector: string) => document.querySelector<HTMLInputElement>(selector);
  const frame = document.querySelector<HTMLIFrameElement>('iframe.tc-edit-texteditor-body');
  return {
    open: [...document.querySelectorAll<HTMLElement>('.tc-tiddler-view-frame')].map(
      ({ dataset }) => dataset.tiddlerTitle,
    ),
    title: input('input.tc-titlebar')?.value ?? null,
    body: frame?.contentDocument?.querySelector('textarea')?.value ?? null,
    search: input('.tc-sidebar-search input')?.value,
  };
}

async function searchIsDrawn() {
  const box = document.querySelector<HTMLInputElement>('.tc-sidebar-search input');
  const { wiki } = Reflect.get(window, '$tw');
  while (box?.value !== 'Recipes' || wiki.eventsTriggered) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

const notebook: App<ReturnType<typeof readPage> & { saved: object }> = {
  begins: {
    open: ['Start'],
    title: null,
    body: null,
    search: '',
    saved: { Start: 'Hello', Recipes: 'Soup' },
  },
  async visit() {
    for (const { title } of await notes())
      await call(`bags/default/tiddlers/${encodeURIComponent(title)}`, 'DELETE');
    for (const [title, text] of Object.entries(this.begins.saved))
      await call(`recipes/default/tiddlers/${title}`, 'PUT', { title, text });
    return {
      url: `${wiki.url}/#Start:Start`,
      read: async (page) => ({ ...(await page.evaluate(readPage)), saved: await savedNotes() }),
    };
  },
};

behavesTheSame(notebook, [
  {
    name: 'writing a note',
    steps: [
      step('click', (a) => a.click('button[aria-label="new tiddler"]'), {
        title: 'New Tiddler',
        body: '',
      }),
      step('type', (a) => a.fill(TITLE, 'Groceries'), { title: 'Groceries' }),
      step('type', (a) => a.fill(BODY, 'Milk and bread'), { body: 'Milk and bread' }),
      step('click', (a) => a.click('button[aria-label^="Confirm changes"]'), {
        open: ['Groceries', 'Start'],
        title: null,
        body: null,
        saved: { Start: 'Hello', Recipes: 'Soup', Groceries: 'Milk and bread' },
      }),
    ],
  },
  {
    name: 'changing a note, and saving by the shortcut',
    steps: [
      step('click', (a) => a.click('button[aria-label="Edit this tiddler"]'), {
        open: [],
        title: 'Start',
        body: 'Hello',
      }),
      step('type', (a) => a.fill(BODY, 'Goodbye'), { body: 'Goodbye' }),
      step('key', (a) => a.press('Control+Enter'), {
        open: ['Start'],
        title: null,
        body: null,
        saved: { Start: 'Goodbye', Recipes: 'Soup' },
      }),
    ],
  },
  {
    name: 'searching',
    steps: [
      step('type', (a) => a.fill(SEARCH, 'Recipes'), { search: 'Recipes' }),
      // The wiki draws the list anew for each key, so a link that is found sooner goes away.
      read((a) => a.evaluate(searchIsDrawn)),
      step('click', (a) => a.click('.tc-search-drop-down a[href="#Recipes"]'), {
        open: ['Recipes', 'Start'],
      }),
    ],
  },
]);
