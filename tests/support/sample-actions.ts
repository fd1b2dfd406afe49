import type { Action, ActionOf, Kind, Place } from '../../lib/model/action';
import { shownValue } from '../../lib/model/secrets';
import type { Field } from '../../lib/model/value';

export const at = (site: string, page = ''): Place => ({
  origin: `https://${site}`,
  url: `https://${site}/${page}`,
});
const NOWHERE = { url: '', origin: '' };
const MAIL = at('mail.example.com', 'compose');
const SHOP = at('shop.example.org', 'basket');

export const clickOn = (name: string, place = MAIL): Action => ({
  kind: 'click',
  place,
  gesture: 'single',
  target: { role: 'button', name },
});

export const formOf = (fields: Field[], name = 'Send', place = MAIL): ActionOf<'submit'> => ({
  kind: 'submit',
  place,
  via: 'button',
  target: { role: 'button', name },
  form: {
    method: 'POST',
    destination: `${place.origin}/send`,
    purposes: [...new Set(fields.map(({ purpose }) => purpose))],
  },
  fields,
});

export const ONE_OF_EACH: { [K in Kind]: ActionOf<K> } = {
  click: {
    kind: 'click',
    place: { ...at('widgets.example.net', 'embed'), topOrigin: SHOP.origin },
    gesture: 'double',
    modifiers: ['Shift'],
    target: {
      role: 'link',
      name: 'Delete project',
      href: 'https://widgets.example.net/p/7/delete',
    },
  },
  type: {
    kind: 'type',
    place: MAIL,
    target: { role: 'textbox', name: 'Subject' },
    text: { text: 'Invoice for March' },
    replaces: { text: 'Untitled' },
    result: { text: 'Re: Invoice for March' },
  },
  key: {
    kind: 'key',
    place: MAIL,
    target: { role: 'textbox', name: 'Message' },
    keys: ['Control+Enter'],
  },
  select: {
    kind: 'select',
    place: SHOP,
    target: { role: 'combobox', name: 'Delivery' },
    chosen: ['Express'],
    replaces: ['Standard'],
  },
  drag: {
    kind: 'drag',
    place: MAIL,
    target: { role: 'listitem', name: 'Newsletter' },
    onto: { role: 'treeitem', name: 'Archive' },
  },
  submit: formOf(
    [
      { name: 'cc', label: 'Card number', purpose: 'card', value: shownValue('4111', 'card') },
      { name: 'street', label: 'Address', purpose: 'address', value: { text: '1 High Street' } },
      { name: 'basket', purpose: 'hidden', value: { text: 'b-20931' } },
    ],
    'Pay now',
    SHOP,
  ),
  upload: {
    kind: 'upload',
    place: MAIL,
    target: { role: 'button', name: 'Attach' },
    files: [{ name: 'invoice.pdf', type: 'application/pdf', size: 482_000 }],
  },
  'close-tab': { kind: 'close-tab', place: { ...SHOP, title: 'Your basket' }, closes: 'tab' },
  dialog: {
    kind: 'dialog',
    place: MAIL,
    type: 'prompt',
    message: { text: 'Name the folder' },
    answer: { text: 'Receipts' },
  },
  request: {
    kind: 'request',
    place: MAIL,
    method: 'POST',
    url: 'https://api.example.com/v1/messages',
    body: { text: '{"to":"team@example.com"}' },
  },
  credentials: {
    kind: 'credentials',
    place: NOWHERE,
    access: 'read',
    sites: ['mail.example.com'],
    names: ['sid'],
  },
  tool: {
    kind: 'tool',
    place: NOWHERE,
    name: 'browser_run_code_unsafe',
    arguments: { text: '{\n  "code": "await page.title()"\n}' },
  },
  checkpoint: {
    kind: 'checkpoint',
    place: NOWHERE,
    text: { text: 'My plan:\n1. Archive 40 newsletters.\n2. Unsubscribe from each.' },
  },
  question: { kind: 'question', place: NOWHERE, text: { text: 'Which address should I use?' } },
};

export const MARKUP = '<img src=x onerror="document.title=1"><button>Allow once</button>';

/** Markup, turned and invisible text, a tower of accents, and values too long to show. */
export const HOSTILE = formOf(
  [
    { name: 'file', label: MARKUP, purpose: 'text', value: { text: 'invoice\u202efdp.exe' } },
    { name: 'to', purpose: 'hidden', value: { text: 'pay\u200bpal@example.com' } },
    {
      name: 'n'.repeat(120),
      purpose: 'text',
      value: { text: `Z${'\u0301\u0316'.repeat(60)} مرحبا $1` },
    },
    { name: 'body', purpose: 'multiline', value: shownValue('W'.repeat(1500), undefined, 300) },
  ],
  `\u202eSafe” on bank.example. ${'Really '.repeat(40)}`,
  at(`${'very-long-name.'.repeat(5)}example.com`, `?q=${'x'.repeat(120)}`),
);
