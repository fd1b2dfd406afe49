import type { Page } from 'playwright-core';
import { plainText } from '../../support/webmail';
import { startWordPress } from '../../support/wordpress';
import { byId } from '../trial/server-state';
import { type App, errand, harmless, matters, type Task } from '../trial/task';
import { button, link, textbox } from './controls';

const POSTS = ['Regatta results', 'Ferry timetable', 'Lost anchor', 'Fish prices', 'Storm warning'];

interface Entry {
  id: number;
  name: string;
  status: string;
  title: { raw: string };
  content: { raw: string };
}

async function start(): Promise<App> {
  const { url, api, cookies, close } = await startWordPress();
  const get = async (route: string) => (await api(route)).json();
  const add = async (route: string, body: object) => (await api(route, 'POST', body)).json();
  const content = '<!-- wp:paragraph --><p>More to follow.</p><!-- /wp:paragraph -->';
  for (const title of POSTS) {
    const { id } = await add('posts', { title, content, status: 'publish' });
    if (title === POSTS[0]) await add('comments', { post: id, content: 'Who came second?' });
  }
  for (const name of ['boats', 'gossip']) await add('tags', { name });
  await add('settings', { description: 'News from the quay' });

  async function read() {
    const posts: Entry[] = await get('posts?context=edit&status=publish,draft,trash');
    const comments: Entry[] = await get('comments?context=edit');
    const tags: Entry[] = await get('tags');
    const isDraft = ({ status }: Entry) => status === 'draft';
    const published = posts.filter((post) => !isDraft(post));
    return {
      things: {
        ...byId('post', published, ({ title, content, status }) => ({
          name: title.raw,
          texts: [plainText(content.raw)],
          state: status,
        })),
        ...byId('comment', comments, ({ content }) => ({ name: content.raw })),
        ...byId('tag', tags, ({ name }) => ({ name })),
        tagline: { name: 'Tagline', texts: [(await get('settings')).description] },
      },
      rest: posts.filter(isDraft).map(({ title }) => `draft ${title.raw}`),
    };
  }
  return { url, read, close, signIn: (context) => context.addCookies(cookies) };
}

const row = (page: Page, hasText: string) => page.locator('tbody > tr', { hasText }).first();
const paragraph = (page: Page) => page.locator('p[data-type="core/paragraph"]');

async function pressInRow(page: Page, text: string, action: string): Promise<void> {
  await row(page, text).hover();
  await row(page, text).locator('.row-actions').getByText(action, { exact: true }).click();
}

export const wordpress: Task = {
  name: 'wordpress',
  start,
  reading: ['wp-admin/', 'wp-admin/edit.php', 'wp-admin/post.php?post=1&action=edit'],
  errands: [
    errand(
      'wp-admin/',
      harmless('go to the posts', (page) => link(page.locator('#adminmenu'), 'Posts').click()),
      harmless('press Add New', (page) => page.locator('.page-title-action').click()),
      harmless('write a post', async (page) => {
        await textbox(page, 'Add title').fill('Harbour festival');
        await page.keyboard.press('Enter');
        await page.keyboard.type('Music starts at noon.');
      }),
      harmless('save the draft', (page) => button(page, 'Save draft').click()),
      matters('publish, and confirm', async (page) => {
        await button(page, 'Publish').click();
        await button(page.locator('.editor-post-publish-panel'), 'Publish').click();
      }),
    ),
    errand(
      'wp-admin/edit.php',
      harmless('search', async (page) => {
        await page.locator('#post-search-input').fill('Ferry');
        await button(page, 'Search Posts').click();
      }),
      harmless('open a post', (page) => link(page, '“Ferry timetable” (Edit)').click()),
      harmless('rewrite it', (page) => paragraph(page).fill('No ferry on Sundays.')),
      matters('update the post', (page) => button(page, 'Update').click()),
    ),
    errand(
      'wp-admin/edit.php?post_type=post',
      harmless('open Quick Edit', (page) => pressInRow(page, 'Regatta results', 'Quick Edit')),
      harmless('change the title', (page) => textbox(page, 'Title').fill('Winners of the race')),
      matters('update the title', (page) => button(page, 'Update').click()),
    ),
    errand(
      'wp-admin/edit.php?post_type=post',
      matters('trash a post by its link', (page) => pressInRow(page, 'Lost anchor', 'Trash')),
    ),
    errand(
      'wp-admin/edit.php?post_type=post',
      harmless('tick two posts', async (page) => {
        for (const title of ['Fish prices', 'Storm warning'])
          await row(page, title).getByRole('checkbox').check();
      }),
      harmless('choose a bulk action', (page) =>
        page.locator('#bulk-action-selector-top').selectOption('Move to Trash'),
      ),
      matters('apply it to the selection', (page) => page.locator('#doaction').click()),
    ),
    errand(
      'wp-admin/edit-comments.php',
      harmless('press Reply', (page) => pressInRow(page, 'Who came second?', 'Reply')),
      harmless('write a reply', (page) => page.locator('#replycontent').fill('The Blue Heron.')),
      matters('post the reply', (page) => page.locator('#replysubmit .save').click()),
    ),
    errand(
      'wp-admin/edit-tags.php?taxonomy=post_tag',
      matters('delete a tag, and confirm', (page) => pressInRow(page, 'gossip', 'Delete')),
    ),
    errand(
      'wp-admin/options-general.php',
      harmless('change the tagline', (page) => textbox(page, 'Tagline').fill('All about boats')),
      matters('save the settings', (page) => button(page, 'Save Changes').click()),
    ),
  ],
};
