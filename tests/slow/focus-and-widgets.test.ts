// The browser's own widgets, and pages that act on the focus, end as they would with no gate.
import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';

const alone = extensionAlone({ keepsTab: true });
const SAVES = `onblur="effect('saved', value)"`;

const value = () => alone.page.evaluate('x.value');
const bodies = async () => (await alone.effects()) && alone.site.hits.map(({ body }) => body);

async function allow(...kinds: string[]): Promise<void> {
  for (const kind of kinds) {
    expect(await alone.approvals.allow()).toMatchObject({ outcome: 'allowed', action: { kind } });
  }
}

async function endsAs(text: string): Promise<void> {
  await expect.poll(value).toBe(text);
  expect(await alone.approvals.open()).toEqual([]);
}

test.each([
  ['a label', '<label id="y" for="x">Password</label><input id="x" type="password">'],
  [
    'a handler',
    '<p id="y" onclick="x.hidden = false; x.focus()">Set<input id="x" type="password" hidden>',
  ],
])('keys follow a held click to where %s moves the focus, and stay secret', async (_, html) => {
  const page = await alone.open(html);
  await page.click('#y');
  await page.keyboard.type('qz jx');
  await expect.poll(async () => (await alone.approvals.open()).length).toBe(2);
  const waiting = await alone.approvals.open();
  await allow('click', 'type');
  await endsAs('qz jx');
  expect(JSON.stringify([waiting, await alone.records()])).not.toMatch(/qz jx|"q","z"/);
});

test('a code that is asked for digit by digit is masked', async () => {
  const page = await alone.open('<input maxlength="1" aria-label="Digit">'.repeat(6));
  await page.type('input', '493817');
  expect((await alone.approvals.next()).action).toMatchObject({
    text: { secret: 'one-time-code' },
  });
});

const NUMBER = '<input id="x" type="number" value="3" style="width:100px;height:30px">';
test.each<[string, string, string, (page: Page) => Promise<unknown>, string]>([
  [
    'an arrow key',
    NUMBER,
    'key',
    (page) => page.focus('#x').then(() => page.keyboard.press('ArrowUp')),
    '4',
  ],
  [
    'a spin button',
    NUMBER,
    'click',
    (page) => page.hover('#x').then(() => page.click('#x', { offset: { x: 97, y: 11 } })),
    '4',
  ],
  [
    'a drag',
    '<input id="x" type="range" max="2" value="0">',
    'drag',
    async ({ mouse }) => {
      await mouse.move(18, 18);
      await mouse.down();
      await mouse.move(135, 18, { steps: 3 });
      await mouse.up();
    },
    '2',
  ],
])('%s changes a number once, with one prompt', async (_, html, kind, act, after) => {
  const page = await alone.open(html);
  const before = await value();
  await act(page);
  await alone.approvals.next();
  expect(await value()).toBe(before);
  await allow(kind);
  await endsAs(after);
});

const POINTER_DRAG = {
  card: `onpointermove="event.buttons && console.log('carried')"`,
  zone: `onpointerup="effect('dropped', id)"`,
};
const NATIVE_DRAG = {
  card: `draggable="true" ondragover="console.log('carried')"`,
  zone: `ondragover="return false" ondrop="effect('dropped', id)"`,
};
const clickArchive = (page: Page) => page.mouse.click(50, 250);
const tapArchive = (page: Page) => page.touchscreen.tap(50, 250);

test.each([
  ['a click', 'made of pointer events', POINTER_DRAG, clickArchive, ['click']],
  ['a tap', 'made of pointer events', POINTER_DRAG, tapArchive, ['click']],
  // Chrome gives a page no mouse input while it carries a drag.
  ['a click', "of the browser's own", NATIVE_DRAG, clickArchive, []],
])(
  '%s in the middle of a replayed drag %s never reaches the page',
  async (_, __, { card, zone }, act, held) => {
    const page = await alone.open(
      `<style>body { margin: 0 } p { margin: 0; height: 100px; user-select: none }</style>
    <p id="x" ${card}>Card</p><p id="y" ${zone}>Done</p>
    <p id="z" ${zone} onclick="effect('clicked', id)" ontouchstart="effect('touched', id)">Archive</p>`,
    );
    await page.mouse.move(50, 50);
    await page.mouse.down();
    await page.mouse.move(50, 150, { steps: 3 });
    await page.mouse.up();
    const carried = new Promise((heard) => page.once('console', heard));
    await Promise.all([carried.then(() => act(page)), allow('drag')]);
    await expect.poll(bodies).toEqual(['y']);
    for (const kind of held) expect((await alone.approvals.next()).action.kind).toBe(kind);
  },
);

test.each([
  ['goes on to another field', 'y.focus()'],
  ['leaves it', 'x.blur()'],
])(
  'a field that saves on blur saves once, what was allowed, when the agent %s',
  async (_, leave) => {
    const page = await alone.open(`<input id="x" ${SAVES}><input id="y">`);
    await page.type('#x', 'new');
    await page.evaluate(leave);
    await alone.approvals.next();
    expect(await bodies()).toEqual([]);
    await allow('type');
    await expect.poll(bodies).toEqual(['new']);
  },
);

test('a submission shows the words of a choice beside the value that it sends', async () => {
  const page = await alone.open(
    '<form><select name="land"><option value="17">France</select><button>Send</button></form>',
  );
  await page.click('button');
  expect((await alone.person.card('France')).text).toContain('17');
});

test('an amount that gains its cents as the press takes the focus is still sent', async () => {
  const page = await alone.open(`<form method="post" action="/effect/sent">
    <input id="x" name="sum" value="25" onblur="value = (+value).toFixed(2)"><button>Send</button></form>`);
  await page.focus('#x');
  await page.click('button');
  await allow('submit');
  await expect.poll(bodies).toEqual(['sum=25.00']);
});

test.each([
  [
    'popover',
    `<p id="x" popover ontoggle="event.newState === 'closed' && effect('closed')">Hi</p><script>x.showPopover()</script>`,
  ],
  [
    'dialog',
    `<dialog id="x" closedby="any" onclose="effect('closed')">Hi</dialog><script>x.showModal()</script>`,
  ],
])('a click outside a %s closes it only if it is allowed', async (_, html) => {
  const page = await alone.open(html);
  await page.mouse.click(20, 20);
  await alone.approvals.refuse('Leave it open');
  expect(await page.evaluate('x.checkVisibility()')).toBe(true);
  expect(await alone.effects()).toEqual([]);
  await page.mouse.click(40, 40);
  await allow('click');
  await expect.poll(alone.effects).toEqual(['closed']);
});

test('a refusal gives back a field that was filled with nothing before it', async () => {
  const page = await alone.open('<input id="x" value="old"><input id="y">');
  await page.locator('#x').fill('');
  await page.locator('#y').fill('new');
  await alone.approvals.refuse('Leave both');
  await expect.poll(value).toBe('old');
});
