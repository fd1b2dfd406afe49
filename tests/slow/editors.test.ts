// What `npm run test:apps` found in real editors and drop zones, in pages small enough for every run.
import { expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';

const alone = extensionAlone({ keepsTab: true });

/** Like a real editor, it takes in every change of its DOM, with or without an event. */
const EDITOR = `<div id="x" contenteditable aria-label="Letter">old</div><script>
  const heard = new Set();
  new MutationObserver(() => heard.add(x.textContent))
    .observe(x, { subtree: true, childList: true, characterData: true });
</script>`;

const lines = () => alone.page.evaluate('x.innerText');

test('an editor does not hear of the clearing before a fill until the fill is allowed', async () => {
  const page = await alone.open(EDITOR);
  await page.locator('#x').fill('new');
  await alone.approvals.next('"new"');
  expect(await page.evaluate('[...heard]')).toEqual(['old']);
  await alone.approvals.allow();
  await expect.poll(lines).toBe('new');
  expect(await page.evaluate('heard.has("")')).toBe(true);
  expect(await alone.records()).toHaveLength(1);
});

test('a long fill, which Puppeteer makes by script, is one step', async () => {
  const page = await alone.open(EDITOR);
  const text = 'long'.repeat(30);
  await page.locator('#x').fill(text);
  await alone.approvals.allow(text);
  await expect.poll(lines).toBe(text);
  expect(await alone.approvals.open()).toEqual([]);
  expect(await alone.records()).toHaveLength(1);
});

test('typing starts where the held steps before it leave the caret', async () => {
  const page = await alone.open(EDITOR);
  await page.click('#x');
  await page.keyboard.press('Enter');
  await page.keyboard.type('new');
  for (const step of ['"click"', 'Enter', '"new"']) await alone.approvals.allow(step);
  await expect.poll(lines).toBe('old\nnew');
});

test('a key that moves the caret waits for the held click before it, and does not ask', async () => {
  const page = await alone.open(EDITOR);
  await page.click('#x');
  await page.keyboard.press('Home');
  await page.keyboard.type('new ');
  for (const step of ['"click"', '"new "']) await alone.approvals.allow(step);
  await expect.poll(lines).toBe('new old');
  expect(await alone.records()).toHaveLength(2);
});

test('a fill that keeps the start of a field ends as it would have, behind held typing', async () => {
  const page = await alone.open('<input id="x" aria-label="Name" value="Ada">');
  await page.locator('#x').fill('Ada Byron');
  await alone.approvals.next('Byron');
  await page.locator('#x').fill('Ada King');
  await alone.approvals.allow('"Ada King"');
  await expect.poll(() => page.evaluate('x.value')).toBe('Ada King');
  expect(await alone.records()).toHaveLength(1);
});

test('a zone stops inviting a drop that is refused', async () => {
  const page = await alone.open(
    `<p id="x" ondragover="x.title = 'over'; return false" ondragleave="x.title = 'left'">Zone</p>`,
  );
  const data = { items: [{ mimeType: 'text/plain', data: 'Hi' }], dragOperationsMask: 1 };
  await page.mouse.dragEnter({ x: 20, y: 24 }, data);
  await page.mouse.dragOver({ x: 20, y: 24 }, data);
  await page.mouse.drop({ x: 20, y: 24 }, data);
  await alone.approvals.next('"Hi"');
  expect(await page.evaluate('x.title')).toBe('over');
  await alone.approvals.refuse('Not into this zone');
  await expect.poll(() => page.evaluate('x.title')).toBe('left');
});
