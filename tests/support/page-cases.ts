// One case for each way that an agent can act in a page.
import path from 'node:path';
import type { Page as PlaywrightPage } from 'playwright-core';
import type { Page as PuppeteerPage } from 'puppeteer';
import type { Kind } from '../../lib/model/action';

export const UPLOAD = path.resolve(import.meta.dirname, '../fixtures/site/effect.js');

type Send = (method: string, params: object) => Promise<unknown>;
/** What the two clients have in common. */
type AnyPage = Pick<PuppeteerPage, 'click' | 'focus' | 'type' | 'evaluate' | 'keyboard' | 'mouse'>;

export interface PageCase {
  name: string;
  kind: Kind;
  /** Its handlers call `effect('done')`, or its form posts to `/effect/done`, exactly once. */
  html: string;
  /** Text that the action must hold. */
  shows: string[];
  /** What the server must get. */
  body?: string;
  both?(page: AnyPage, send: Send): Promise<unknown>;
  puppeteer?(page: PuppeteerPage): Promise<unknown>;
  playwright?(page: PlaywrightPage): Promise<unknown>;
}

const button = (on: string) => `<button id="x" on${on}="effect('done'); return false">Go</button>`;
/** Reports once, when the field holds the whole text. */
const field = (whole: string, attributes = 'value="old"') =>
  `<input id="x" aria-label="Note" ${attributes} oninput="this.value === '${whole}' && effect('done', this.value)">`;
const form = (attributes = '') =>
  `<form id="f" method="post" action="/effect/done" ${attributes}><label>To <input id="x" name="to" value="ada"></label><button id="b">Send</button></form>`;
const submitted = {
  kind: 'submit' as const,
  shows: ['POST', '/effect/done', 'ada'],
  body: 'to=ada',
};
const picker = `<input id="x" type="file" aria-label="Attach" onchange="effect('done', this.files[0].name)">`;
const uploaded = { kind: 'upload' as const, shows: ['effect.js'], body: 'effect.js' };
const LONG = 'long '.repeat(30).trim();

async function dragAcross({ mouse }: AnyPage): Promise<void> {
  await mouse.move(30, 30);
  await mouse.down();
  await mouse.move(40, 130, { steps: 4 });
  await mouse.up();
}
const boxes = (from: string, to: string) =>
  `<style>div{height:90px}</style><div id="x" ${from}>Card</div><div id="to" ${to}>Bin</div>`;

export const PAGE_CASES: PageCase[] = [
  {
    name: 'a click',
    kind: 'click',
    html: button('click'),
    shows: ['Go', 'single'],
    both: (p) => p.click('#x'),
  },
  {
    name: 'a press that acts on pointerdown',
    kind: 'click',
    html: button('pointerdown'),
    shows: ['Go'],
    both: (p) => p.click('#x'),
  },
  {
    name: 'a double click',
    kind: 'click',
    html: button('dblclick'),
    shows: ['double'],
    puppeteer: (p) => p.click('#x', { count: 2 }),
    playwright: (p) => p.dblclick('#x'),
  },
  {
    name: 'a right click',
    kind: 'click',
    html: button('contextmenu'),
    shows: ['right'],
    both: (p) => p.click('#x', { button: 'right' }),
  },
  {
    name: 'a middle click',
    kind: 'click',
    html: button('auxclick'),
    shows: ['middle'],
    both: (p) => p.click('#x', { button: 'middle' }),
  },
  {
    name: 'a tap',
    kind: 'click',
    html: button('click'),
    shows: ['tap'],
    async both(_, send) {
      await send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints: [{ x: 20, y: 18 }],
      });
      await send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    },
  },
  {
    name: 'a click on a link',
    kind: 'click',
    html: '<a id="x" href="/effect/done">Next</a>',
    shows: ['link', '/effect/done'],
    both: (p) => p.click('#x'),
  },
  {
    name: 'a click on the label of a checkbox',
    kind: 'click',
    html: `<input type="checkbox" id="c" onchange="effect('done', this.checked)"><label id="x" for="c">Agree</label>`,
    shows: ['checkbox', 'Agree'],
    body: 'true',
    both: (p) => p.click('#x'),
  },
  {
    name: 'typing key by key',
    kind: 'type',
    html: field('Hi, Zoë!', ''),
    shows: ['Hi, Zoë!'],
    body: 'Hi, Zoë!',
    both: (p) => p.type('#x', 'Hi, Zoë!'),
  },
  {
    name: 'filling a field that held text',
    kind: 'type',
    html: field('new'),
    shows: ['"new"', '"old"'],
    body: 'new',
    puppeteer: (p) => p.locator('#x').fill('new'),
    playwright: (p) => p.fill('#x', 'new'),
  },
  {
    name: 'filling an email field',
    kind: 'type',
    html: field('b@b.test', 'type="email" value="a@a.test"'),
    shows: ['"b@b.test"', '"a@a.test"'],
    puppeteer: (p) => p.locator('#x').fill('b@b.test'),
    playwright: (p) => p.fill('#x', 'b@b.test'),
  },
  {
    name: 'a value set by script',
    kind: 'type',
    html: field(LONG),
    shows: [LONG, '"old"'],
    body: LONG,
    puppeteer: (p) => p.locator('#x').fill(LONG),
    playwright: (p) =>
      p.$eval(
        '#x',
        (input: HTMLInputElement, text) => {
          input.value = text;
          input.dispatchEvent(new Event('input', { bubbles: true }));
        },
        LONG,
      ),
  },
  {
    name: 'filling a date',
    kind: 'type',
    html: field('2027-01-31', 'type="date" value="2026-01-01"'),
    shows: ['2027-01-31', '2026-01-01'],
    puppeteer: (p) => p.locator('#x').fill('2027-01-31'),
    playwright: (p) => p.fill('#x', '2027-01-31'),
  },
  {
    name: 'a paste',
    kind: 'type',
    html: `<input id="from" value="copied">${field('copied', '')}`,
    shows: ['copied'],
    body: 'copied',
    async both(p) {
      for (const [id, key] of [
        ['#from', 'a'],
        ['#from', 'c'],
        ['#x', 'v'],
      ] as const) {
        await p.focus(id);
        await p.keyboard.down('Control');
        await p.keyboard.press(key);
        await p.keyboard.up('Control');
      }
    },
  },
  {
    name: 'text from an input method',
    kind: 'type',
    html: `<input id="x" aria-label="Note"><script>x.addEventListener('compositionend', () => effect('done', x.value))</script>`,
    shows: ['"日本"'],
    body: '日本',
    async both(p, send) {
      await p.focus('#x');
      for (const text of ['に', 'にほん']) {
        await send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
      }
      await send('Input.insertText', { text: '日本' });
    },
  },
  {
    name: 'filling rich text',
    kind: 'type',
    html: `<div id="x" contenteditable aria-label="Note" oninput="this.textContent === 'new' && effect('done')">old</div>`,
    shows: ['"new"', '"old"'],
    puppeteer: (p) => p.locator('#x').fill('new'),
    playwright: (p) => p.fill('#x', 'new'),
  },
  {
    name: 'rich text changed by execCommand',
    kind: 'type',
    html: `<div id="x" contenteditable aria-label="Note" oninput="effect('done', this.textContent)">old</div>`,
    shows: ['newold'],
    body: 'newold',
    async both(p) {
      await p.focus('#x');
      await p.evaluate(`document.execCommand('insertText', false, 'new')`);
    },
  },
  {
    name: 'a shortcut',
    kind: 'key',
    html: `<textarea id="x" aria-label="Chat" onkeydown="event.key === 'Enter' && event.ctrlKey && effect('done')"></textarea>`,
    shows: ['Control+Enter'],
    async both(p) {
      await p.focus('#x');
      await p.keyboard.down('Control');
      await p.keyboard.press('Enter');
      await p.keyboard.up('Control');
    },
  },
  {
    name: 'a key that acts on its way up',
    kind: 'key',
    html: `<body onkeyup="effect('done', event.key)">Mail`,
    shows: ['Delete'],
    body: 'Delete',
    both: (p) => p.keyboard.press('Delete'),
  },
  {
    name: 'choosing in a select',
    kind: 'select',
    html: `<select id="x" aria-label="Size" onchange="effect('done', this.value)"><option>Small<option value="l">Large</select>`,
    shows: ['"chosen":["Large"]', '"replaces":["Small"]'],
    body: 'l',
    puppeteer: (p) => p.select('#x', 'l'),
    playwright: (p) => p.selectOption('#x', 'l'),
  },
  {
    name: 'choosing in a select by key',
    kind: 'select',
    html: `<select id="x" aria-label="Size" onchange="effect('done', this.value)"><option>Small<option>Large</select>`,
    shows: ['"chosen":["Large"]'],
    body: 'Large',
    async both(p) {
      await p.focus('#x');
      await p.keyboard.press('ArrowDown');
    },
  },
  {
    name: 'drag and drop',
    kind: 'drag',
    html: boxes(
      `draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')"`,
      `ondragover="return false" ondrop="effect('done', event.dataTransfer.getData('text')); return false"`,
    ),
    shows: ['Card', 'Bin'],
    body: 'card',
    puppeteer: dragAcross,
    playwright: (p) => p.dragAndDrop('#x', '#to'),
  },
  {
    name: 'a drag that the page follows itself',
    kind: 'drag',
    html: boxes(
      'onpointerdown="window.held = true"',
      `onpointerup="window.held && effect('done')"`,
    ),
    shows: ['Card', 'Bin'],
    both: dragAcross,
  },
  { name: 'a submit button', ...submitted, html: form(), both: (p) => p.click('#b') },
  {
    name: 'Enter in a form',
    ...submitted,
    html: form(),
    async both(p) {
      await p.focus('#x');
      await p.keyboard.press('Enter');
    },
  },
  {
    name: 'requestSubmit()',
    ...submitted,
    html: form(),
    both: (p) => p.evaluate('f.requestSubmit()'),
  },
  { name: 'form.submit()', ...submitted, html: form(), both: (p) => p.evaluate('f.submit()') },
  {
    name: 'form.submit() into a frame',
    ...submitted,
    html: `${form('target="sink"')}<iframe name="sink"></iframe>`,
    both: (p) => p.evaluate('f.submit()'),
  },
  {
    name: 'form.submit() from another world',
    ...submitted,
    html: form(),
    async both(_, send) {
      const { frameTree } = (await send('Page.getFrameTree', {})) as {
        frameTree: { frame: { id: string } };
      };
      const world = await send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
      const contextId = (world as { executionContextId: number }).executionContextId;
      await send('Runtime.evaluate', { expression: 'document.forms[0].submit()', contextId });
    },
  },
  {
    name: 'an upload',
    ...uploaded,
    html: picker,
    puppeteer: async (p) => (await p.$('input'))?.uploadFile(UPLOAD),
    playwright: (p) =>
      p.setInputFiles('#x', {
        name: 'effect.js',
        mimeType: 'text/plain',
        buffer: Buffer.from('x'),
      }),
  },
  {
    name: 'a dropped file',
    ...uploaded,
    html: boxes(
      `ondragover="return false" ondrop="effect('done', event.dataTransfer.files[0].name); return false"`,
      '',
    ),
    async both(_, send) {
      const data = { items: [], files: [UPLOAD], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await send('Input.dispatchDragEvent', { type, x: 30, y: 30, data });
      }
    },
  },
];
