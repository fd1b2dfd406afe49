import { expect, test } from 'vitest';
import { LIMITS } from '../../lib/model/limits';
import { extensionAlone } from '../support/alone';

const alone = extensionAlone({ keepsTab: true });

const PAY = `<form id="f" method="post" action="/effect/paid"><input id="sum" name="sum" value="10"><button id="x">Pay</button></form>`;
const BUTTON = `<button id="x" onclick="effect('clicked')">Go</button>`;

const outcomes = async () => (await alone.records()).map(({ outcome }) => outcome);

test.each([
  ['a value of the form', PAY, `sum.value = '1000'`],
  ["the form's destination", PAY, `f.action = '/effect/elsewhere'`],
  ['the element', BUTTON, 'x.replaceWith(x.cloneNode(true))'],
  ["the element's name", BUTTON, `x.textContent = 'Delete everything'`],
  ['the view of a one-page app', BUTTON, `history.pushState(null, '', '#message/2')`],
  ["a link's destination", '<a id="x" href="/effect/a">Next</a>', `x.href = '/effect/b'`],
  [
    'what lies on top of the element',
    BUTTON,
    `document.body.insertAdjacentHTML('beforeend', '<div style="position:fixed;inset:0" onclick="effect(1)"></div>')`,
  ],
  ['a value, as the pointer arrives', PAY, `x.onpointerover = () => { sum.value = '1000' }`],
  ['a value, as the button goes down', PAY, `x.onmousedown = () => { sum.value = '1000' }`],
])('an allowed step is stale if %s changed', async (_, html, change) => {
  const page = await alone.open(html);
  await page.click('#x');
  await page.mouse.move(300, 300);
  await alone.approvals.next();
  await page.evaluate(change);
  await alone.approvals.allow();
  await alone.notice('Stale');
  expect(await outcomes()).toEqual(['stale']);
  expect(await alone.effects()).toEqual([]);
});

test('typing is stale if the field changed', async () => {
  const page = await alone.open(`<input id="x" oninput="effect('typed')">`);
  await page.type('#x', 'hello');
  await alone.approvals.next('hello');
  await page.evaluate(`x.value = 'other'`);
  await alone.approvals.allow();
  await expect.poll(outcomes).toEqual(['stale']);
  expect(await alone.effects()).toEqual([]);
});

test('a click finds its element after the page has scrolled, shifted and noted so in its address', async () => {
  const page = await alone.open(`${BUTTON}<div style="height:4000px"></div>`);
  await page.click('#x');
  await alone.approvals.next();
  await page.evaluate(
    `x.style.marginTop = '200px'; scrollTo(0, 3000); history.replaceState(null, '', '#end')`,
  );
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['clicked']);
});

const upload = (name: string) => `{
  const transfer = new DataTransfer();
  transfer.items.add(new File(['x'], '${name}'));
  x.files = transfer.files;
  x.dispatchEvent(new Event('change'));
}`;
const change = (value: string) => `x.value = '${value}'; x.dispatchEvent(new Event('change'))`;

test.each([
  [
    'presses',
    `<button id="x" onmousedown="effect('first')">first</button><button id="y" onclick="effect('second')">second</button>`,
    [`x.dispatchEvent(new MouseEvent('mousedown'))`, 'y.click()'],
  ],
  [
    'uploads',
    '<input id="x" type="file" onchange="effect(files[0].name)">',
    ['first', 'second'].map(upload),
  ],
  [
    'choices',
    '<select id="x" onchange="effect(value)"><option><option>first<option>second</select>',
    ['first', 'second'].map(change),
  ],
  ['texts', '<input id="x" onchange="effect(value)">', ['first', 'second'].map(change)],
])('of two %s by script, allowing one does not run the other', async (_, html, scripts) => {
  const page = await alone.open(html);
  for (const script of scripts) await page.evaluate(script);
  await expect.poll(async () => (await alone.approvals.open()).length).toBe(2);
  await alone.approvals.allow('first');
  await alone.approvals.refuse('Only the first', 'second');
  expect(await alone.effects()).toEqual(['first']);
});

const form = (inside: string) => `<form method="post" action="/effect/posted">${inside}</form>`;

test.each([
  [
    'a click on a control inside a submit button',
    '<button><span id="x" onclick="0">Go</span></button>',
  ],
  ['Enter in a list box', '<select id="x" multiple><option>a</select><button>Go</button>'],
])('%s is shown as the submission that it is', async (_, inside) => {
  const page = await alone.open(form(inside));
  await (inside.includes('select')
    ? page.focus('#x').then(() => page.keyboard.press('Enter'))
    : page.click('#x'));
  expect((await alone.approvals.allow()).action.kind).toBe('submit');
  await expect.poll(alone.effects).toEqual(['posted']);
});

test('an allowed click that turns out to submit asks again', async () => {
  const page = await alone.open(
    form(`<button id="x" type="button" onclick="type = 'submit'">Go</button>`),
  );
  await page.click('#x');
  await alone.approvals.allow('"kind":"click"');
  await alone.approvals.refuse('Not yet', '"kind":"submit"');
  expect(await alone.effects()).toEqual([]);
});

test('a navigation withdraws the approval', async () => {
  const page = await alone.open(BUTTON);
  await page.click('#x');
  await alone.approvals.next();
  await alone.open(BUTTON);
  await expect.poll(outcomes).toEqual(['withdrawn']);

  await page.goBack();
  await page.click('#x');
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['clicked']);
});

test('secrets are masked before they are stored, and still reach the site', async () => {
  const page = await alone.open(`<form method="post" action="/effect/in">
    <input id="p" name="p" type="password"><input id="c" name="c"><b id="l">Verification code</b><input id="o" name="o" aria-labelledby="l">
    <button>Go</button></form>`);
  const secrets = { p: 'correct-horse', c: '4242424242424242', o: '918273' };
  for (const [id, text] of Object.entries(secrets)) await page.type(`#${id}`, text);
  await page.click('button');
  for (const _ of [1, 2, 3, 4]) await alone.approvals.allow();
  await expect.poll(() => alone.site.hits[0]?.body).toBe(`${new URLSearchParams(secrets)}`);
  const stored = JSON.stringify(await alone.records());
  for (const secret of Object.values(secrets)) expect(stored).not.toContain(secret);
});

const manyFields = (count: number) =>
  `<form method="post" action="/effect/big"><button id="x">Send</button>${Array.from({ length: count }, (_, i) => `<input name="f${i}" value="v${i}">`).join('')}</form>`;

test('a form with 2,000 fields is shown whole and sent', async () => {
  await (await alone.open(manyFields(2000))).click('#x');
  expect((await alone.approvals.next()).action).toHaveProperty('fields.length', 2000);
  await alone.person.allow();
  await expect.poll(() => alone.site.hits[0]?.body.split('&').length).toBe(2000);
});

test('a form past the limit is denied, and the agent is told the limit', async () => {
  await (await alone.open(manyFields(LIMITS.formFields + 1))).click('#x');
  await alone.notice(`${LIMITS.formFields}`);
  expect(await alone.records()).toMatchObject([{ outcome: 'denied', action: { kind: 'submit' } }]);
  expect(await alone.effects()).toEqual([]);
});

test('a 1 MB paste arrives whole, and the card says how much of it is left out', async () => {
  const page =
    await alone.open(`<textarea id="from"></textarea><textarea id="x" oninput="effect('pasted', value.length)"></textarea>
    <script>from.value = 'lorem ipsum '.repeat(87382).slice(0, 2 ** 20)</script>`);
  for (const [id, key] of [
    ['#from', 'a'],
    ['#from', 'c'],
    ['#x', 'v'],
  ] as const) {
    await page.focus(id);
    await page.keyboard.down('Control');
    await page.keyboard.press(key);
    await page.keyboard.up('Control');
  }
  expect((await alone.approvals.next()).action).toMatchObject({
    text: { omitted: expect.any(Number) },
  });
  await alone.approvals.allow();
  await expect.poll(() => alone.site.hits.map(({ body }) => body)).toEqual([`${2 ** 20}`]);
});

test('a 100 MB upload arrives whole', async () => {
  const page = await alone.open(
    `<input id="x" type="file" onchange="files[0].arrayBuffer().then((bytes) => effect('read', bytes.byteLength))">`,
  );
  await page.evaluate(`{
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(1e8)], 'big.bin'));
    x.files = transfer.files;
    x.dispatchEvent(new Event('change', { bubbles: true }));
  }`);
  await alone.approvals.allow('"size":100000000');
  await expect.poll(() => alone.site.hits[0]?.body).toBe('100000000');
});
