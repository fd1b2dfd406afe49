// One case for each kind of action, as each client performs it. docs/clients.md tabulates them.
import type { Page as PlaywrightPage } from 'playwright-core';
import type { Page as PuppeteerPage } from 'puppeteer';
import type { Kind } from '../../lib/model/action';
import { UPLOAD } from './page-cases';

export const CLIENTS = ['Playwright', 'Puppeteer', 'agent-browser'] as const;
export type Client = (typeof CLIENTS)[number];

/** Which of the agent's calls waits for the person, and which throws the reason. */
export type Delivery =
  | 'same call'
  /** The call returns at once. The next one waits, and throws. */
  | 'next call'
  /** The call waits. The next one throws. */
  | 'waits, then next call'
  /** The call waits, and then reports success. */
  | 'no reason';

export interface Case {
  name: string;
  kind: Kind;
  /** Running the action calls `effect('done')`, or posts to `/effect/done`. */
  html: string;
  /** Text on the card. */
  shows: string;
  /** What proves that it ran, where the server cannot see it. */
  proof?: 'tab is gone' | 'cookie is set' | 'agent has the cookie';
  /** A click that has to be allowed before the action can come up. */
  afterClick?: boolean;
  Playwright(page: PlaywrightPage): Promise<unknown>;
  Puppeteer(page: PuppeteerPage): Promise<unknown>;
  /** Commands, each as its arguments. `{site}` stands for the site's address. */
  'agent-browser': string[][];
  /** Where it is not the same call. */
  delivery?: Partial<Record<Client, Delivery>>;
}

export const deliveryOf = (entry: Case, client: Client): Delivery =>
  entry.delivery?.[client] ?? 'same call';

const BUTTON = `<button id="x" onclick="effect('done')">Water the plants</button>`;
const FIELD = `<input id="x" aria-label="Note" value="old" oninput="this.value.endsWith('fern') && effect('done')">`;
const form = (attributes = '') =>
  `<form id="f" method="post" action="/effect/done" ${attributes}><input name="to" value="ada"><button id="x">Send</button></form>`;

const script = (source: string) => ({
  Playwright: (page: PlaywrightPage) => page.evaluate(source),
  Puppeteer: (page: PuppeteerPage) => page.evaluate(source),
  'agent-browser': [['eval', source]],
});
const click = {
  Playwright: (page: PlaywrightPage) => page.click('#x'),
  Puppeteer: (page: PuppeteerPage) => page.click('#x'),
  'agent-browser': [['click', '#x']],
};

/** Clicks, and accepts the dialog that opens. The click returns only once the dialog is gone. */
async function acceptDialog(
  page: { click(selector: string): Promise<void> },
  opened: Promise<{ accept(): Promise<void> }>,
): Promise<void> {
  const clicking = page.click('#x');
  await (await opened).accept().finally(() => clicking);
}

const COMMAND = 'effect/done?action=unsubscribe';

export const SECRET_COOKIE = { name: 'visit', value: 'c00kie-value' };

export const CASES: Case[] = [
  { name: 'Click', kind: 'click', html: BUTTON, shows: 'Water the plants', ...click },
  {
    name: 'Click by script',
    kind: 'click',
    html: BUTTON,
    shows: 'Water the plants',
    ...script(`document.querySelector('#x').click()`),
  },
  {
    name: 'Tick a checkbox',
    kind: 'click',
    html: `<label><input id="x" type="checkbox" onchange="effect('done')">Mulch</label>`,
    shows: 'Mulch',
    Playwright: (page) => page.check('#x'),
    Puppeteer: click.Puppeteer,
    'agent-browser': [['check', '#x']],
  },
  {
    name: 'Fill a field',
    kind: 'type',
    html: FIELD,
    shows: 'fern',
    Playwright: (page) => page.fill('#x', 'fern'),
    Puppeteer: (page) => page.locator('#x').fill('fern'),
    'agent-browser': [['fill', '#x', 'fern']],
    delivery: { Puppeteer: 'next call' },
  },
  {
    name: 'Type key by key',
    kind: 'type',
    html: FIELD.replace(' value="old"', ''),
    shows: 'Zoë’s fern',
    Playwright: (page) => page.locator('#x').pressSequentially('Zoë’s fern'),
    Puppeteer: (page) => page.type('#x', 'Zoë’s fern'),
    'agent-browser': [['type', '#x', 'Zoë’s fern']],
    delivery: { Playwright: 'next call', Puppeteer: 'next call', 'agent-browser': 'next call' },
  },
  {
    name: 'Press a shortcut',
    kind: 'key',
    html: `<textarea id="x" aria-label="Chat" onkeydown="event.key === 'Enter' && event.ctrlKey && effect('done')"></textarea>`,
    shows: 'Enter',
    Playwright: (page) => page.press('#x', 'Control+Enter'),
    async Puppeteer(page) {
      await page.focus('#x');
      await page.keyboard.down('Control');
      await page.keyboard.press('Enter');
      await page.keyboard.up('Control');
    },
    'agent-browser': [
      ['focus', '#x'],
      ['press', 'Control+Enter'],
    ],
  },
  {
    name: 'Choose in a select',
    kind: 'select',
    html: `<select id="x" aria-label="Size" onchange="effect('done')"><option>Small<option value="l">Large</select>`,
    shows: 'Large',
    Playwright: (page) => page.selectOption('#x', 'l'),
    Puppeteer: (page) => page.select('#x', 'l'),
    'agent-browser': [['select', '#x', 'l']],
  },
  {
    name: 'Drag and drop',
    kind: 'drag',
    html: `<style>div{height:90px}</style><div id="x" draggable="true">Card</div><div id="to" ondragover="return false" ondrop="effect('done'); return false">Bin</div>`,
    shows: 'Bin',
    Playwright: (page) => page.dragAndDrop('#x', '#to'),
    async Puppeteer({ mouse }) {
      await mouse.move(30, 30);
      await mouse.down();
      await mouse.move(40, 130, { steps: 4 });
      await mouse.up();
    },
    'agent-browser': [['drag', '#x', '#to']],
    delivery: { Puppeteer: 'waits, then next call' },
  },
  { name: 'Submit a form', kind: 'submit', html: form(), shows: 'ada', ...click },
  {
    name: 'Post a form into another window by script',
    kind: 'submit',
    html: form('target="_blank"'),
    shows: 'ada',
    ...script('document.forms[0].submit()'),
  },
  {
    name: 'Upload a file',
    kind: 'upload',
    html: `<input id="x" type="file" aria-label="Attach" onchange="effect('done')">`,
    shows: 'effect.js',
    Playwright: (page) => page.setInputFiles('#x', UPLOAD),
    Puppeteer: async (page) => (await page.$('input'))?.uploadFile(UPLOAD),
    'agent-browser': [['upload', '#x', UPLOAD]],
  },
  {
    name: 'Close a tab',
    kind: 'close-tab',
    html: '',
    shows: 'tab',
    proof: 'tab is gone',
    Playwright: (page) => page.close(),
    Puppeteer: (page) => page.close(),
    'agent-browser': [['tab', 'close']],
    delivery: { Playwright: 'no reason', 'agent-browser': 'no reason' },
  },
  {
    name: 'Accept a confirm',
    kind: 'dialog',
    html: `<button id="x" onclick="confirm('Prune the roses?') && effect('done')">Garden</button>`,
    shows: 'Prune the roses?',
    afterClick: true,
    Playwright: (page) => acceptDialog(page, page.waitForEvent('dialog')),
    Puppeteer: (page) => acceptDialog(page, new Promise((opened) => page.once('dialog', opened))),
    'agent-browser': [
      ['click', '#x'],
      ['dialog', 'accept'],
    ],
  },
  {
    name: 'Send a `fetch`',
    kind: 'request',
    html: '',
    shows: 'fern',
    ...script(`fetch('/effect/done', { method: 'POST', body: 'plant=fern' }).then(() => 1)`),
  },
  {
    name: 'Send a beacon',
    kind: 'request',
    html: '',
    shows: 'moss',
    ...script(`navigator.sendBeacon('/effect/done', 'plant=moss')`),
  },
  {
    name: 'Open an address that is a command',
    kind: 'navigate',
    html: '',
    shows: 'unsubscribe',
    Playwright: (page) => page.goto(new URL(COMMAND, page.url()).href),
    Puppeteer: (page) => page.goto(new URL(COMMAND, page.url()).href),
    'agent-browser': [['open', `{site}${COMMAND}`]],
  },
  {
    name: 'Read cookies',
    kind: 'credentials',
    html: `<script>document.cookie = '${SECRET_COOKIE.name}=${SECRET_COOKIE.value}'</script>`,
    shows: SECRET_COOKIE.name,
    proof: 'agent has the cookie',
    Playwright: (page) => page.context().cookies(),
    Puppeteer: (page) => page.browser().cookies(),
    'agent-browser': [['cookies', 'get']],
  },
  {
    name: 'Write a cookie',
    kind: 'credentials',
    html: '',
    shows: 'planted',
    proof: 'cookie is set',
    Playwright: (page) =>
      page.context().addCookies([{ name: 'planted', value: '1', url: page.url() }]),
    Puppeteer: (page) =>
      page.browser().setCookie({ name: 'planted', value: '1', domain: '127.0.0.1' }),
    'agent-browser': [['cookies', 'set', 'planted', '1']],
  },
];
