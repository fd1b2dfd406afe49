import { expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { allowToTheEnd, expectStakes } from '../support/stakes';
import { MAIN_CASES, three } from '../support/stakes-cases';

const alone = extensionAlone();

test.each(Object.entries(MAIN_CASES))('the card tells the stakes of %s', (_, stakesCase) =>
  expectStakes(alone, stakesCase),
);

const DELETE = `<button id="x" onclick="effect('deleted')">Delete</button>`;
const SELECTION = `<h1>Inbox (3)</h1>${DELETE}<ul>${three((name, i) => `<li id="r${i}" aria-selected="${i === 1}"><b>${name}</b> <i>59 seconds ago</i> <span class="badge">2</span>`)}</ul>`;
const ROWS = `<div>${three((name, i) => `<div id="r${i}" data-id="${i}"><b>${name}</b><button @ onclick="effect('deleted')">Delete</button></div>`)}</div>`;
const form = (fields: string, attributes = '') =>
  `<form id="f" method="post" action="/effect/posted" ${attributes}>${fields}<button id="x">Post</button></form>`;

async function allowAfter(html: string, change: string): Promise<string> {
  const page = await alone.open(html);
  await page.click('#x');
  await alone.approvals.next();
  // As the page's own script, and not as the agent's.
  await page.addScriptTag({ url: `data:text/javascript,${encodeURIComponent(change)}` });
  return allowToTheEnd(alone);
}

test.each([
  ['the selection moves', SELECTION, `r1.ariaSelected = false; r2.ariaSelected = true`],
  ['the row is reused', ROWS, `r1.firstChild.textContent = 'Contract'`],
  ['the row is reused for one that reads alike', ROWS, `r1.dataset.id = 9`],
  [
    'a recipient is added',
    `<input id="to" aria-label="To" value="a@example.org"><textarea>Hi</textarea><button id="x" onclick="effect('sent')">Send</button>`,
    `to.value += ', b@example.org'`,
  ],
  [
    'a hidden field names another record',
    form('<input type="hidden" name="record" value="1">'),
    `f.record.value = 2`,
  ],
])('Allow is stale if %s', async (_, html, change) => {
  expect(await allowAfter(html, change)).toBe('stale');
  expect(await alone.effects()).toEqual([]);
});

test('Allow outlasts a new mail, a relative time and unread counts', async () => {
  const change = `document.querySelector('h1').textContent = 'Inbox (4)';
    r0.insertAdjacentHTML('beforebegin', '<li aria-selected="false"><b>New mail</b>');
    r1.querySelector('i').textContent = 'a minute ago'; r1.querySelector('.badge').textContent = 3`;
  expect(await allowAfter(SELECTION, change)).toBe('allowed');
  await expect.poll(alone.effects).toEqual(['deleted']);
});

test('a form whose hidden fields a timer updates is posted once', async () => {
  const fields = '<input type="hidden" name="a" value="0"><input type="hidden" name="b">';
  const timer = `<script>setInterval(() => { f.a.value++; f.b.value = Date.now() }, 10)</script>`;
  expect(await allowAfter(form(fields) + timer, '')).toBe('allowed');
  await expect.poll(alone.effects).toEqual(['posted']);
});

test.each([
  ['onsubmit', 'f.onsubmit = () => { f.text.value = editor.innerText }'],
  ['onclick', 'x.onclick = () => { f.text.value = editor.innerText }'],
  ['formdata', `f.onformdata = (event) => event.formData.set('text', editor.innerText)`],
])("the card shows an editor's text that %s copies into a hidden field", async (_, script) => {
  const fields =
    '<div id="editor" contenteditable aria-label="Comment">Ship-it</div><input type="hidden" name="text">';
  const page = await alone.open(`${form(fields)}<script>${script}</script>`);
  await page.click('#x');
  const { action } = await alone.approvals.allow();
  expect(action).toMatchObject({
    fields: [{ name: 'text' }, { label: 'Comment', value: { text: 'Ship-it' } }],
  });
  await expect.poll(() => alone.site.hits.map(({ body }) => body)).toEqual(['text=Ship-it']);
});
