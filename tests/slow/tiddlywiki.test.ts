import { afterAll, beforeAll, expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { startWiki, type Wiki } from '../support/tiddlywiki';

const alone = extensionAlone();
let wiki: Wiki;
beforeAll(async () => {
  wiki = await startWiki();
});
afterAll(() => wiki.close());

const SAVE = 'button[aria-label^="Confirm changes"]';

async function writeNote(title: string, text: string) {
  const { page, approvals } = alone;
  await page.goto(wiki.url);
  await page.locator('button[aria-label="new tiddler"]').click();
  await approvals.allow('new tiddler');
  await page.locator('input.tc-titlebar').fill(title);
  await approvals.allow(title);
  const editor = await (
    await page.waitForSelector('iframe.tc-edit-texteditor-body')
  )?.contentFrame();
  await editor?.type('textarea', text);
  await approvals.allow(text);
  await page.locator(SAVE).click();
  await approvals.next('Confirm changes');
  expect(await wiki.saved(title)).toBeUndefined();
}

test('a note is written and saved through the gate, with one prompt for each step', async () => {
  await writeNote('Groceries', 'Milk and bread');
  await alone.person.allow();
  await expect.poll(() => wiki.saved('Groceries')).toBe('Milk and bread');
  await expect.poll(() => wiki.saved("Draft of 'New Tiddler'")).toBeUndefined();
  expect((await alone.records()).map(({ action }) => action.kind)).toEqual([
    'click',
    'type',
    'type',
    'click',
  ]);
});

test('a note is not saved when that is refused', async () => {
  await writeNote('Secrets', 'Not for the wiki');
  await alone.person.refuse('Keep this out of the wiki');
  await alone.page.waitForSelector(
    '::-p-text(Refused by the user. Reason: Keep this out of the wiki)',
  );
  await expect.poll(() => wiki.saved("Draft of 'New Tiddler'")).toBe('Not for the wiki');
  expect(await wiki.saved('Secrets')).toBeUndefined();
});
