import { expect, test } from 'vitest';
import { Action, type Form, type Target } from '../../../../lib/model/action';
import { MASK } from '../../../../lib/model/secrets';
import type { Field, Purpose } from '../../../../lib/model/value';
import { classify, evidenceText } from '../../../../lib/policy/classify';

const SITE = 'https://site.test';
const of = (deed: object) =>
  classify(Action.parse({ place: { url: SITE, origin: SITE }, ...deed }));
const button = (name: string, more?: Partial<Target>) => ({ role: 'button', name, ...more });
const link = (name: string, href: string, more?: Partial<Target>) => ({
  role: 'link',
  name,
  href: URL.parse(href, SITE)?.href,
  ...more,
});
const box = (name: string, purpose: Purpose, more?: Partial<Target>) => ({
  role: 'textbox',
  name,
  purpose,
  ...more,
});
const form = (method: string, purposes: Purpose[], path = '/x'): Form => ({
  method,
  purposes,
  destination: SITE + path,
});
const hidden = (name: string, value: Field['value']): Field => ({ name, purpose: 'hidden', value });

const click = (target: object) => ({ kind: 'click', gesture: 'single', target });
const submit = (target: object, form: Form, fields: Field[] = []) => ({
  kind: 'submit',
  via: 'button',
  target,
  form,
  fields,
});
const key = (target: object, ...keys: string[]) => ({ kind: 'key', target, keys });
const type = (target: object, text: object = { text: 'hello' }) => ({ kind: 'type', target, text });
const select = (name: string, chosen: string) => ({
  kind: 'select',
  target: { role: 'combobox', name },
  chosen: [chosen],
  replaces: [],
});
const request = (method: string, path: string, body?: object) => ({
  kind: 'request',
  method,
  url: SITE + path,
  body,
});
const upload = (name: string) => ({
  kind: 'upload',
  target: button('File'),
  files: [{ name, type: '', size: 1 }],
});
const drag = (onto: string) => ({ kind: 'drag', target: button('Card'), onto: button(onto) });

const dialog = 'Delete this project? Cancel OK';

const CASES: [string, object, string][] = [
  ['a control that expands', click(button('Frobs', { expanded: false })), 'read state'],
  ['a column that sorts', click(button('Order', { sorts: true })), 'read state'],
  ['a tab', click({ role: 'tab', name: 'Reply' }), 'read role'],
  [
    'Delete, though it opens a dialog',
    click(button('Delete', { hasPopup: true })),
    'destroy label',
  ],
  ['a link that leads somewhere', click(link('Peter', '/people/peter')), 'read link'],
  [
    'a headline with a verb',
    click(link('Why we publish all of our figures', '/blog/7')),
    'read link',
  ],
  ['a link that a script handles', click(link('Frobs', '/page#')), 'unknown nothing'],
  ['a link to a destructive path', click(link('Details', '/posts/7/delete')), 'destroy link'],
  [
    'a link with a command in its query',
    click(link('Details', '/p.php?action=remove&id=7')),
    'destroy link',
  ],
  [
    'a link to an article on deleting',
    click(link('Tips', '/help/how-to-delete-a-file')),
    'read link',
  ],
  [
    'a link with a method',
    click(link('View', '/posts/7', { linkMethod: 'DELETE' })),
    'destroy link',
  ],
  ['a link to another program', click(link('Ann', 'tel:5550100')), 'unknown link'],
  ['OK in a dialog', click(button('OK', { dialog })), 'destroy dialog'],
  ['a harmless label in that dialog', click(button('Next', { dialog })), 'destroy dialog'],
  ['Cancel in that dialog', click(button('Cancel', { dialog })), 'read label'],
  [
    'Cancel when that is the question',
    click(button('Cancel', { dialog: 'Cancel this order? Keep Cancel' })),
    'money dialog',
  ],
  [
    'OK in a Japanese dialog',
    click(button('OK', { dialog: 'このファイルを削除しますか。' })),
    'destroy dialog',
  ],
  [
    'OK under a heading',
    click(button('OK', { heading: 'Transfer ownership' })),
    'security heading',
  ],
  [
    'Help under a grave heading',
    click(button('Help', { heading: 'Delete project' })),
    'read label',
  ],
  [
    'an icon under a heading with a badge',
    click(button('', { heading: 'Ann commented today · Owner' })),
    'unknown nothing',
  ],
  ['a folder named Trash', click({ role: 'generic', name: 'Trash' }), 'unknown nothing'],
  ['a button named Trash', click(button('Trash')), 'destroy label'],
  ['a link whose command is trash', click(link('Go', '/p?action=trash&id=7')), 'destroy link'],
  ['a link to the trash', click(link('Bin (2)', '/p?status=trash')), 'read link'],
  [
    'a GET form that applies a bulk action',
    submit(button('Apply'), form('GET', ['search', 'choice']), [
      {
        name: 'how',
        purpose: 'choice',
        value: { text: '3' },
        option: 'Move to Trash',
        was: { text: '' },
      },
    ]),
    'destroy form-fields',
  ],
  [
    'the choice of that action',
    {
      ...select('Bulk', 'Move to Trash'),
      target: { role: 'combobox', name: '', form: form('GET', []) },
    },
    'unknown label',
  ],
  ['OK alone', click(button('OK')), 'unknown nothing'],
  [
    'a plain button beside a card field',
    click(button('Next', { form: form('GET', ['card']) })),
    'money form-fields',
  ],
  [
    'a plain button in a POST form',
    click(button('Search', { form: form('POST', []) })),
    'unknown form-method',
  ],
  [
    'Bold in a POST form',
    click(button('Bold', { form: form('POST', ['multiline']) })),
    'write label',
  ],
  [
    "an editor's tab in a POST form",
    click({ role: 'generic', name: 'Preview', form: form('POST', ['multiline']) }),
    'read label',
  ],
  [
    'a Preview button in that form',
    click(button('Preview', { form: form('POST', ['multiline']) })),
    'unknown form-method',
  ],
  ['a click into a field', click(box('Delete reason', 'text', { dialog })), 'read role'],
  [
    'a checkbox of a form',
    click({ role: 'checkbox', name: 'Gift wrap', form: form('POST', []) }),
    'write role',
  ],
  ['a checkbox that selects', click({ role: 'checkbox', name: 'Select row 3' }), 'write label'],
  [
    'a switch',
    click({ role: 'switch', name: 'Notifications', form: form('POST', []) }),
    'unknown role',
  ],

  ['a search form', submit(button('Go'), form('GET', ['search', 'choice'])), 'read form-fields'],
  [
    'a search form that posts',
    submit(button('Search'), form('POST', ['search'])),
    'send form-method',
  ],
  [
    'a picker that a script handles',
    submit(button('Add'), { ...form('GET', ['search']), scripted: true }),
    'unknown label',
  ],
  [
    'a GET form that nothing explains',
    submit(button('Frob'), form('GET', ['text'])),
    'unknown nothing',
  ],
  ['a form with a card', submit(button('Preview'), form('POST', ['card'])), 'money form-fields'],
  [
    'a form with a password',
    submit(button('Next'), form('GET', ['password'])),
    'security form-fields',
  ],
  ['a form with an address', submit(button('Next'), form('GET', ['address'])), 'send form-fields'],
  [
    'a form that goes to a checkout',
    submit(button('Next'), form('POST', [], '/checkout')),
    'money form-destination',
  ],
  [
    'a form that overrides its method',
    submit(button('OK'), form('POST', ['hidden']), [hidden('_method', { text: 'DELETE' })]),
    'destroy form-fields',
  ],
  [
    'a token against forgery',
    submit(button('Comment'), form('POST', ['hidden']), [
      hidden('_csrf', { text: MASK, secret: 'key' }),
    ]),
    'send label',
  ],
  ['Cancel that posts', submit(button('Cancel'), form('POST', [])), 'send form-method'],
  [
    'Cancel that closes a dialog',
    submit(button('Cancel', { dialog }), form('DIALOG', [])),
    'read label',
  ],

  ['typing a draft', type(box('Message', 'multiline')), 'write field'],
  ['typing into a password field', type(box('Code', 'password')), 'security field'],
  [
    'typing a card number',
    type(box('Note', 'text'), { text: MASK, secret: 'card' }),
    'money typed',
  ],
  ['typing a key', type(box('Search', 'search'), { text: MASK, secret: 'key' }), 'security typed'],
  ['Enter in a search box', key(box('Find', 'search'), 'Enter'), 'read field'],
  ['Enter in a message box', key(box('Message', 'text'), 'Enter'), 'send key'],
  ['Enter in a box that nothing explains', key(box('Frob', 'text'), 'Enter'), 'unknown key'],
  [
    'Enter in the body of a form',
    key(box('Description', 'multiline', { form: form('POST', ['text', 'multiline']) }), 'Enter'),
    'write key',
  ],
  ['Enter in a title', key(box('Add title', 'multiline'), 'Enter'), 'unknown key'],
  [
    'Enter in a message with a subject',
    {
      ...key(box('Body', 'multiline'), 'Enter'),
      stakes: { message: { recipients: [], attachments: [], subject: { text: 'Figures' } } },
    },
    'unknown key',
  ],
  [
    "an editor's Preview",
    submit(button('Preview'), form('POST', ['multiline']), [
      { name: 'preview', purpose: 'choice', value: { text: '1' } },
    ]),
    'read label',
  ],
  [
    'a Preview that the server cannot tell from Save',
    submit(button('Preview'), form('POST', ['multiline'])),
    'send form-method',
  ],
  ['Add New', click(button('Add New')), 'write label'],
  ['Control+Enter', key(box('Description', 'multiline'), 'Control+Enter'), 'send key'],
  ['Enter on a button', key(button('Pay'), 'Enter'), 'money label'],
  ['Escape and arrows', key(button('Pay', { dialog }), 'ArrowDown', 'Escape'), 'read key'],
  [
    'an arrow and then Delete',
    key({ role: 'row', name: 'Mail' }, 'ArrowDown', 'Delete'),
    'destroy key',
  ],
  ["a site's shortcut", key({ role: 'generic', name: '' }, 'e'), 'unknown key'],

  ['choosing a size', select('Size', 'Large'), 'write role'],
  ['choosing a bulk action', select('Actions', 'Delete selected'), 'destroy label'],
  ['choosing a role outside a form', select('Role', 'Owner'), 'security label'],
  ['dragging to the trash', drag('Trash'), 'destroy label'],
  ['dragging elsewhere', drag('Column 2'), 'unknown nothing'],
  ['an upload', upload('photo.png'), 'send kind'],
  ['an upload of a private key', upload('id_ed25519'), 'security field'],
  ['a GET', request('GET', '/api/items'), 'read request'],
  ['a GET that deletes', request('GET', '/items/3/delete'), 'destroy request'],
  ['a POST', request('POST', '/api/items'), 'send request'],
  ['a POST of a payment', request('POST', '/api/payments'), 'money request'],
  ['a DELETE', request('delete', '/api/items/3'), 'destroy request'],
  [
    'a GraphQL mutation',
    request('POST', '/graphql', { text: '{"query":"mutation { deleteRepo(id: 1) }"}' }),
    'destroy request',
  ],
  [
    'a confirm',
    { kind: 'dialog', type: 'confirm', message: { text: 'Pay 12 € now?' } },
    'money dialog',
  ],
  [
    'leaving a page',
    { kind: 'dialog', type: 'beforeunload', message: { text: '' } },
    'unknown kind',
  ],
  ['an address', { kind: 'navigate', by: 'agent' }, 'read address'],
  ['cookies', { kind: 'credentials', access: 'read', sites: [], names: [] }, 'security kind'],
  ['closing a tab', { kind: 'close-tab', closes: 'tab' }, 'unknown kind'],
  [
    'a tool with a harmless name',
    { kind: 'tool', name: 'view', arguments: { text: '{}' } },
    'unknown kind',
  ],
  ['a checkpoint', { kind: 'checkpoint', text: { text: 'View' } }, 'unknown kind'],
  ['a question', { kind: 'question', text: { text: 'View' } }, 'unknown kind'],
];

test.each(CASES)('%s', (_, deed, expected) => {
  const { effect, evidence } = of(deed);
  expect(`${effect} ${evidence.from}`).toBe(expected);
});

test('every kind has a case', () => {
  const kinds = new Set(CASES.map(([, deed]) => (deed as Action).kind));
  expect(kinds.size).toBe(Action.options.length);
});

test.each([
  ['a dialog', click(button('Yes', { dialog: 'Delete your account?' }))],
  [
    'a heading',
    submit(button('Delete', { heading: 'Delete your account' }), form('POST', ['password'])),
  ],
  ['a path', request('DELETE', '/api/account')],
])('%s can show that an account is deleted', (_, deed) => {
  expect(of(deed)).toMatchObject({ effect: 'destroy', deletesAccount: true });
});

test('the evidence never quotes a secret', () => {
  const token = `ghp_${'a1'.repeat(18)}`;
  for (const deed of [
    click(button(`Revoke ${token}`)),
    click(link('Here', `/reset/${token}/confirm?token=${token}`)),
    click(link('Here', `/inbox/${token}`)),
    request('POST', `/hooks/${token}`),
  ])
    expect(evidenceText(of(deed).evidence)).not.toContain('a1a1');
});

test("changing the account's e-mail address is security, and changing a contact's is not", () => {
  const [value, was] = [{ text: 'new@site.test' }, { text: 'old@site.test' }];
  const kept: Field = { name: 'email', purpose: 'email', value };
  const changed = { ...kept, was };
  const save = (field: Field, heading?: string) =>
    submit(button('Save changes', { heading }), form('POST', ['email']), [field]);
  const on = (path: string, deed: object) =>
    of({ ...deed, place: { url: SITE + path, origin: SITE } }).effect;

  expect(on('/settings', save(changed))).toBe('security');
  expect(on('/u/7', save(changed, 'Mon compte'))).toBe('security');
  expect(on('/#/account', { ...click(button('Save')), stakes: { fields: [changed] } })).toBe(
    'security',
  );
  expect(on('/', { ...request('PUT', '/api/me'), fields: [changed] })).toBe('security');
  expect(on('/settings', save(kept))).toBe('send');
  expect(on('/contacts/7/edit', save(changed, 'Ada Okafor'))).toBe('send');
});
