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
  navigate: {
    kind: 'navigate',
    place: { url: 'https://shop.example.org/track?u=ana%40example.com', origin: SHOP.origin },
    by: 'agent',
    carries: [
      {
        text: { text: 'ana@example.com' },
        what: 'email',
        from: 'mail.example.com',
        to: 'shop.example.org',
      },
    ],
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

const texts = (...all: string[]) => all.map((text) => ({ text }));
const NOTES = at('notes.example.com', 'notes');
const PAGE_TEXT = `${'The office opens at nine, and the front desk takes parcels until noon. '.repeat(4)}Visitors park in bay 4. ${'Ask the desk for a badge, and hand it back when you leave. '.repeat(4)}`;

export const requestTo = (
  method: string,
  path: string,
  more?: Partial<ActionOf<'request'>>,
): ActionOf<'request'> => ({
  kind: 'request',
  place: NOTES,
  method,
  url: NOTES.origin + path,
  ...more,
});

export const WITH_STAKES = {
  selection: {
    ...clickOn('Delete'),
    stakes: {
      items: {
        of: 'selection',
        count: 3,
        noun: 'messages',
        names: texts(
          'Ada Park · Invoice for March',
          'Rail Pass · Your tickets',
          'Noor Haddad · Lunch on Friday?',
        ),
      },
    },
  },
  message: {
    ...clickOn('Send', at('post.example.com')),
    stakes: {
      message: {
        recipients: [
          { label: 'To', value: { text: 'ada@example.com' } },
          { label: 'To', value: { text: 'noor@example.org' } },
          { label: 'Bcc', value: { text: 'books@example.net' } },
        ],
        subject: { text: 'Invoice for March' },
        body: { text: 'Hello Ada,\n\nThe invoice is attached. It is due on the 30th.\n\nSam' },
        attachments: ['invoice.pdf'],
      },
    },
  },
  payment: { ...ONE_OF_EACH.submit, stakes: { amount: '€148.20' } },
  edit: formOf(
    [
      { name: 'token', purpose: 'hidden', value: { text: 'b-20931' } },
      { name: 'slug', label: 'Address', purpose: 'text', value: { text: 'visitors' } },
      {
        name: ':r1:',
        label: 'Title',
        purpose: 'text',
        value: { text: 'Visiting us' },
        was: { text: 'Visitors' },
      },
      {
        name: 'text',
        label: 'Content',
        purpose: 'multiline',
        value: { text: PAGE_TEXT.replace('bay 4', 'bay 7') },
        was: { text: PAGE_TEXT },
      },
    ],
    'Save page',
    at('wiki.example.com', 'edit'),
  ),
  disagreeing: requestTo('DELETE', '/notes/12', {
    cause: { by: 'allowed', control: 'Dismiss', effect: 'write', disagrees: 'graver' },
    stakes: { items: { of: 'row', count: 1, names: texts('Renew the lease') } },
  }),
  overwrite: requestTo('POST', '/api', {
    operation: 'updateNote',
    cause: { by: 'tried', control: 'Done' },
    unreadable: true,
    body: { text: '{"id":12,"title":"End the lease"}' },
    fields: [
      { name: 'id', value: { text: '12' } },
      {
        name: 'title',
        value: { text: 'End the lease' },
        typed: true,
        was: { text: 'Renew the lease' },
      },
    ],
  }),
} satisfies Record<string, Action>;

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
