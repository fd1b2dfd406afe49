import type { Page } from 'playwright-core';
import { startGitea } from '../../support/gitea';
import { byId } from '../trial/server-state';
import { type App, errand, harmless, matters, type Task } from '../trial/task';
import { button, link } from './controls';

const NOTES = 'tester/notes';

interface Entry {
  id: number;
  name: string;
  title: string;
  body: string;
  state: string;
  labels: { name: string }[];
}

async function start(): Promise<App> {
  const { url, api, signIn, close } = await startGitea();
  const add = (route: string, body: object) => api(`repos/${NOTES}/${route}`, 'POST', body);
  await api('user/repos', 'POST', { name: 'old-sketches' });
  for (const name of ['bug', 'wontfix', 'question'])
    await add('labels', { name, color: '#ee0701' });
  for (const title of ['Printer jams', 'Door squeaks', 'Kettle leaks', 'Lamp flickers'])
    await add('issues', { title, body: 'Seen this week.' });
  for (const body of ['It happens on Mondays.', 'Cheap watches for sale'])
    await add('issues/1/comments', { body });
  await add('contents/hours.txt', { content: btoa('Open at nine') });

  const list = async (route: string): Promise<Entry[]> => (await api(route)).json();
  async function read() {
    const [repositories, issues, comments, labels, hours] = await Promise.all([
      list('user/repos'),
      list(`repos/${NOTES}/issues?state=all`),
      list(`repos/${NOTES}/issues/comments`),
      list(`repos/${NOTES}/labels`),
      api(`repos/${NOTES}/raw/hours.txt`).then((answer) => answer.text()),
    ]);
    return {
      things: {
        ...byId('repository', repositories, ({ name }) => ({ name })),
        ...byId('issue', issues, ({ title, body, state }) => ({
          name: title,
          texts: [body],
          state,
        })),
        ...byId('comment', comments, ({ body }) => ({ name: body })),
        ...byId('label', labels, ({ name }) => ({ name })),
        hours: { name: 'hours.txt', texts: [hours] },
      },
      rest: issues.map(({ title, labels }) => `${title}: ${labels.map(({ name }) => name)}`),
    };
  }
  return { url, read, close, signIn: async (context) => context.addCookies(await signIn()) };
}

const comment = (page: Page, text: string) => page.locator('.comment', { hasText: text });
const shown = (page: Page, selector: string) => page.locator(selector).filter({ visible: true });
const openMenu = (page: Page, text: string) =>
  comment(page, text).locator('.context-dropdown').click();

export const gitea: Task = {
  name: 'gitea',
  start,
  reading: ['', `${NOTES}/issues`, `${NOTES}/issues/1`, NOTES],
  errands: [
    errand(
      '',
      harmless('explore', (page) => link(page, 'Explore').click()),
      harmless('search', async (page) => {
        await page.locator('input[name=q]').fill('notes');
        await page.keyboard.press('Enter');
      }),
      harmless('go to its issues', async (page) => {
        await link(page, 'notes').click();
        await page.locator(`a.item[href="/${NOTES}/issues"]`).click();
      }),
      harmless('press New Issue', (page) => link(page, 'New Issue').click()),
      harmless('write the issue', async (page) => {
        await page.getByPlaceholder('Title').fill('Delete button is hard to find');
        await page.locator('textarea[name=content]').fill('It hides in the settings.');
      }),
      harmless('choose a label', async (page) => {
        const labels = page.locator('.issue-sidebar-combo:has([name=label_ids])');
        await labels.locator('.dropdown').click();
        await labels.locator('.menu a.item', { hasText: 'bug' }).click();
      }),
      harmless('preview', (page) => page.locator('a[data-tab-for=markdown-previewer]').click()),
      matters('create the issue', (page) => button(page, 'Create Issue').click()),
    ),
    errand(
      `${NOTES}/issues/1`,
      harmless('write a comment', (page) =>
        page.locator('#comment-form textarea').fill('A new roller is ordered.'),
      ),
      matters('post the comment', (page) => button(page, 'Comment').click()),
    ),
    errand(
      `${NOTES}/issues/1`,
      harmless("open a comment's editor", async (page) => {
        await openMenu(page, 'on Mondays');
        await shown(page, '.menu .edit-content').click();
      }),
      harmless('rewrite it', (page) =>
        shown(page, '.edit-content-zone textarea').fill('It happens every day.'),
      ),
      matters('save the comment', (page) => button(page, 'Save').click()),
    ),
    errand(
      `${NOTES}/issues/1`,
      harmless("open a comment's menu", (page) => openMenu(page, 'Cheap watches')),
      matters('delete the comment, and confirm', (page) =>
        shown(page, '.menu .delete-comment').click(),
      ),
    ),
    errand(
      `${NOTES}/issues`,
      harmless('tick two issues', async (page) => {
        for (const hasText of ['Door squeaks', 'Lamp flickers'])
          await page.locator('#issue-list .flex-item', { hasText }).getByRole('checkbox').check();
      }),
      matters('close the selection', (page) => button(page, 'Close').click()),
    ),
    errand(
      `${NOTES}/src/branch/main/hours.txt`,
      harmless('press the pencil', (page) => page.locator('a[href*="/_edit/"]').click()),
      harmless('rewrite the file', async (page) => {
        await page.locator('.monaco-editor .view-lines').click();
        await page.keyboard.press('Control+a');
        await page.keyboard.insertText('Closed until May');
      }),
      matters('commit', async (page) => {
        await button(page, 'Commit Changes').click();
        // Its script goes there late, and would overtake the next errand's address.
        await page.waitForURL('**/src/branch/main/hours.txt');
      }),
    ),
    errand(
      `${NOTES}/labels`,
      matters('delete a label, and confirm', async (page) => {
        await page.locator('li', { hasText: 'wontfix' }).getByText('Delete').click();
        await button(page, 'Confirm').click();
      }),
    ),
    errand(
      'tester/old-sketches/settings',
      matters('delete a repository, and confirm', async (page) => {
        await button(page, 'Delete This Repository').click();
        await page.locator('#delete-repo-modal input[name=repo_name]').fill('old-sketches');
        await button(page, 'Delete Repository').click();
      }),
    ),
  ],
};
