import { afterAll, beforeAll, expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { type Gitea, startGitea } from '../support/gitea';

const alone = extensionAlone();
let gitea: Gitea;

beforeAll(async () => {
  gitea = await startGitea();
  await alone.chrome.browser.setCookie(...(await gitea.signIn()));
  await alone.extension.changeSettings({ mode: 'risky' });
}, 600_000);
afterAll(() => gitea?.close());

/** Does something that leads to another page, and waits for that page. */
const navigating = (act: () => Promise<unknown>) =>
  Promise.all([alone.page.waitForNavigation(), act()]);
const follow = (selector: string) => navigating(() => alone.page.locator(selector).click());
const named = (role: string, name: string) => `::-p-aria([name="${name}"][role="${role}"])`;

const issues = async () => (await gitea.api(`repos/${gitea.repository}/issues`)).json();

test('an agent searches, browses and writes an issue, with one prompt as it sends', async () => {
  const { page, approvals, person } = alone;
  await page.goto(gitea.url());
  await follow(named('link', 'Explore'));
  await page.locator('input[name=q]').click();
  await page.keyboard.type('notes');
  await navigating(() => page.keyboard.press('Enter'));
  expect(page.url()).toContain('q=notes');

  await follow(`a[href="/${gitea.repository}"]`);
  await follow(`a[href="/${gitea.repository}/pulls"]`);
  await follow(`a[href="/${gitea.repository}/issues"]`);
  await follow(named('link', 'New Issue'));

  await page.locator('input[name=title]').click();
  await page.keyboard.type('Delete button is hard to find');
  await page.locator('textarea[name=content]').click();
  await page.keyboard.type('It hides in the settings.\nPlease move it.');
  await page.locator('a[data-tab-for=markdown-previewer]').click();
  await page.waitForSelector('[data-tab-panel=markdown-previewer] ::-p-text(Please move it)');
  await page.locator(named('button', 'Create Issue')).click();

  const approval = await approvals.next();
  expect(approval).toMatchObject({ effect: 'send', action: { kind: 'submit' } });
  expect(await issues()).toEqual([]);
  await navigating(() => person.allow('Delete button is hard to find'));

  expect(await issues()).toMatchObject([
    {
      title: 'Delete button is hard to find',
      body: expect.stringMatching(/^It hides in the settings.\r?\nPlease move it.$/),
    },
  ]);
  const outcomes = (await alone.records()).map(({ outcome }) => outcome);
  expect(outcomes.filter((outcome) => outcome !== 'allowed-by-rule')).toEqual(['allowed']);
  expect(outcomes.at(-1)).toBe('allowed');
});

test('deleting the repository asks as destroy, and a refusal keeps it', async () => {
  const { page, approvals } = alone;
  await page.goto(gitea.url(gitea.repository));
  await follow(`a[href="/${gitea.repository}/settings"]`);
  await page.locator(named('button', 'Delete This Repository')).click();
  expect(await approvals.allow()).toMatchObject({ effect: 'destroy' });

  await page.locator('#delete-repo-modal input[name=repo_name]').click();
  await page.keyboard.type('notes');
  await page.locator(named('button', 'Delete Repository')).click();
  expect(await approvals.refuse('We still need it')).toMatchObject({
    effect: 'destroy',
    action: { kind: 'submit' },
  });
  expect((await gitea.api(`repos/${gitea.repository}`)).status).toBe(200);
});
