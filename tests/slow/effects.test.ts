import type { Page } from 'puppeteer';
import { beforeAll, expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';

const alone = extensionAlone({ keepsTab: true });
beforeAll(() => alone.extension.changeSettings({ mode: 'risky' }));

const RUNS = `id="it" onclick="fetch('/effect/ran'); return false"`;
const ON_ENTER = `id="it" onkeydown="event.key === 'Enter' && fetch('/effect/ran')"`;
const ON_INPUT = `id="it" oninput="fetch('/effect/ran')"`;
const form = (method: string, inside: string, path = 'ran') =>
  `<form method="${method}" action="/effect/${path}">${inside}</form>`;
const dialog = (inside: string) => `<dialog open><p>Delete this project?</p>${inside}</dialog>`;

const click = (page: Page) => page.click('#it');
const enter = async (page: Page) => {
  await page.focus('#it');
  await page.keyboard.press('Enter');
};
const insert = (text: string) => async (page: Page) => {
  await page.focus('#it');
  await page.keyboard.sendCharacter(text);
};

type Case = [what: string, html: string, found: string, act?: (page: Page) => Promise<void>];

const HARMLESS: Case[] = [
  ['a harmless label', `<button ${RUNS}>Bestellverlauf</button>`, 'read label'],
  ['a tab', `<div role="tab" ${RUNS}>Frobs</div>`, 'read role'],
  ['a control that expands', `<button aria-expanded="false" ${RUNS}>Frobs</button>`, 'read state'],
  [
    'a column that sorts',
    `<table><tr><th aria-sort="none"><button ${RUNS}>Order</button></table>`,
    'read state',
  ],
  ['a link to a page', '<a id="it" href="/effect/ran">Frobs</a>', 'read link'],
  [
    'a search form',
    form('get', '<input type="search" name="q"><button id="it">Go</button>'),
    'read form-fields',
  ],
  ['Cancel in a grave dialog', dialog(`<button ${RUNS}>Cancel</button>`), 'read label'],
  ['Enter in a search box', `<input type="search" ${ON_ENTER}>`, 'read field', enter],
  [
    'typing a draft',
    `<textarea aria-label="Message" ${ON_INPUT}></textarea>`,
    'write field',
    insert('Hi'),
  ],
];

const RISKY: Case[] = [
  ['a risky label', `<button ${RUNS}>送信</button>`, 'send label'],
  ['a label that tells nothing', `<button ${RUNS}>Frobs</button>`, 'unknown nothing'],
  [
    'a link to a destructive path',
    '<a id="it" href="/effect/7/delete">Details</a>',
    'destroy link',
  ],
  [
    'a link with a method',
    `<a href="/effect/7" data-method="delete" ${RUNS}>View</a>`,
    'destroy link',
  ],
  ['"Search" on a POST form', form('post', '<button id="it">Search</button>'), 'send form-method'],
  [
    'a form that goes to a checkout',
    form('post', '<button id="it">Next</button>', 'checkout'),
    'money form-destination',
  ],
  [
    '"Preview" beside a card field',
    form('get', '<input autocomplete="cc-number"><button id="it">Preview</button>'),
    'money form-fields',
  ],
  [
    'a form with a password',
    form('get', '<input type="password"><button id="it">Next</button>'),
    'security form-fields',
  ],
  [
    'a form with an address',
    form('get', '<input autocomplete="street-address"><button id="it">Next</button>'),
    'send form-fields',
  ],
  ['OK in a grave dialog', dialog(`<button ${RUNS}>OK</button>`), 'destroy dialog'],
  [
    'OK under a grave heading',
    `<h2>Revoke all tokens</h2><button ${RUNS}>OK</button>`,
    'security heading',
  ],
  [
    'Enter in a message box',
    `<textarea aria-label="Message" ${ON_ENTER}></textarea>`,
    'send key',
    enter,
  ],
  ['typing a password', `<input type="password" ${ON_INPUT}>`, 'security typed', insert('hunter2')],
  [
    'typing a card number',
    `<input aria-label="Note" ${ON_INPUT}>`,
    'money typed',
    insert('4242 4242 4242 4242'),
  ],
];

for (const [what, html, found, act = click] of HARMLESS)
  test(`${what} passes, and is recorded`, async () => {
    await act(await alone.open(html));
    await expect.poll(() => alone.site.hits.map(({ name }) => name)).toEqual(['ran']);
    const summaries = (await alone.records()).map(
      ({ effect, evidence, because }) => `${effect} ${evidence.from}, by ${because.step}`,
    );
    expect(summaries).toEqual([`${found}, by mode`]);
  });

for (const [what, html, found, act = click] of RISKY)
  test(`${what} asks`, async () => {
    await act(await alone.open(html));
    const { effect, evidence } = await alone.approvals.next();
    expect(`${effect} ${evidence.from}`).toBe(found);
    expect(await alone.effects()).toEqual([]);
  });

test('the card shows the effect and its evidence', async () => {
  await click(await alone.open(dialog(`<button ${RUNS}>OK</button>`)));
  await alone.person.card('going by the dialog');
  const line = await (await alone.person.window()).$eval('.effect-line', (element) => ({
    effect: element.querySelector('[data-effect]')?.getAttribute('data-effect'),
    text: element.textContent,
  }));
  expect(line).toEqual({
    effect: 'destroy',
    text: expect.stringContaining('Delete this project?'),
  });
});
