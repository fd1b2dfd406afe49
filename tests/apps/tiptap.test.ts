import { read, step } from './harness/flow';
import { builtPage } from './harness/pages';
import { behavesTheSame } from './harness/same-behaviour';

const EDITOR = '.tiptap';
const LONG = 'A long letter. '.repeat(10).trim();

const letter = builtPage('tiptap', { html: '<p>Hello</p>', isBold: false, showsItsState: true });

behavesTheSame(letter, [
  {
    name: 'replacing the text and saving',
    steps: [
      step('type', (a) => a.fill(EDITOR, 'Dear Zoë'), { html: '<p>Dear Zoë</p>' }),
      step('click', (a) => a.click('#save'), { saved: ['<p>Dear Zoë</p>'] }),
    ],
  },
  {
    name: 'replacing the text with a long one',
    steps: [step('type', (a) => a.fill(EDITOR, LONG), { html: `<p>${LONG}</p>` })],
  },
  {
    name: 'a second paragraph, in bold by its shortcut',
    steps: [
      step('click', (a) => a.click(EDITOR)),
      step('type', (a) => a.type(' all'), { html: '<p>Hello all</p>' }),
      step('key', (a) => a.press('Enter'), { html: '<p>Hello all</p><p></p>' }),
      step('key', (a) => a.press('Control+b'), { isBold: true }),
      step('type', (a) => a.type('Bye'), { html: '<p>Hello all</p><p><strong>Bye</strong></p>' }),
    ],
  },
  {
    name: 'Markdown that turns into a list',
    steps: [
      step('click', (a) => a.click(EDITOR)),
      step('key', (a) => a.press('Enter'), { html: '<p>Hello</p><p></p>' }),
      step('type', (a) => a.type('- *milk* now'), {
        html: '<p>Hello</p><ul><li><p><em>milk</em> now</p></li></ul>',
      }),
    ],
  },
  {
    name: 'the toolbar, and undoing',
    steps: [
      step('click', (a) => a.click(EDITOR)),
      read((a) => a.press('Control+a')),
      step('click', (a) => a.click('#bold'), {
        html: '<p><strong>Hello</strong></p>',
        isBold: true,
      }),
      read((a) => a.waitFor(`${EDITOR}:focus`)),
      step('key', (a) => a.press('Control+z'), { html: '<p>Hello</p>', isBold: false }),
    ],
  },
]);
