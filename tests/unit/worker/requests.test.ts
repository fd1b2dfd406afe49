import { describe, expect, test } from 'vitest';
import type { Action } from '../../../lib/model/action';
import type { RuleTerms, Settings } from '../../../lib/model/policy';
import type { HeldRequest } from '../../../lib/model/request';
import type { Stakes } from '../../../lib/model/stakes';
import { button, ORIGIN, pass, place, SESSION, Tab, typing } from './held-tab';
import { useFakeClock, World } from './world';

useFakeClock();

describe('an allowed action', () => {
  test('covers a bare POST, at no cost to the budget', async () => {
    const tab = new Tab();
    const id = await tab.run(button('Next'));
    expect(await tab.fate('POST /x')).toBe('left');
    expect(tab.world.disk.records.get(id)?.requests).toEqual([
      { method: 'POST', url: `${ORIGIN}/x` },
    ]);
    expect(tab.world.gate.sessions.get(SESSION)?.recent.actions).toBe(1);
  });

  test.each([
    'DELETE /notes/12',
    'POST /orders',
    'POST /notes/12/delete',
    'GET /notes/delete?id=12',
  ])('does not cover the graver %s', async (line) => {
    const tab = new Tab({ mode: 'risky' });
    await tab.run(button('Dismiss'));
    expect(await tab.cause(line)).toMatchObject({
      by: 'allowed',
      control: 'Dismiss',
      disagrees: 'graver',
    });
  });

  const mail = {
    recipients: [{ label: 'To', value: { text: 'ada@mail.example' } }],
    body: { text: 'The ferns are ready' },
    attachments: [],
  };
  test.each([
    [undefined, 'POST /api/send', { to: ['ada@mail.example'], body: 'The ferns are ready' }],
    ['other-recipients', 'POST /api/send', { to: ['ada@mail.example'], bcc: 'eve@mail.example' }],
    ['other-site', 'POST https://else.example/x', { text: 'The ferns are ready' }],
  ])('to send a mail disagrees by %s', async (disagrees, line, body) => {
    const tab = new Tab();
    await tab.run(button('Send', { message: mail }));
    expect((await tab.cause(line, body))?.disagrees).toBe(disagrees);
  });

  test.each([
    [undefined, 1250.5],
    [undefined, 125050],
    ['other-amount', 9000],
  ])('to pay disagrees by %s with %d', async (disagrees, amount) => {
    const tab = new Tab();
    await tab.run(button('Pay', { amount: '1.250,50 €' }));
    expect((await tab.cause('POST /pay', { amount }))?.disagrees).toBe(disagrees);
  });

  test('covers what it put off so that it could be undone, once', async () => {
    const tab = new Tab();
    await tab.run(button('Delete'));
    await tab.run(button('Next'));
    await pass(10_000);
    expect(await tab.fate('DELETE /notes/1')).toBe('left');
    expect(await tab.fate('DELETE /notes/2')).toBe('waits');
  });

  test('does not cover what a script set in motion', async () => {
    const tab = new Tab();
    tab.note({ type: 'script', source: 'queue.push(order)' });
    await tab.run(button('Next'));
    await pass(400);
    expect(await tab.cause('POST /x')).toMatchObject({ by: 'script' });
  });

  test('does not cover a value that a script set, which its card did not show', async () => {
    const tab = new Tab();
    tab.note({ type: 'script', source: 'x.value = "to eve at once"', direct: true });
    await tab.run(button('Next'));
    expect(await tab.cause('POST /x', { note: 'to eve at once' })).toMatchObject({ by: 'script' });
  });

  test("covers the deleting of the session's own draft, and of no other", async () => {
    const tab = new Tab({ mode: 'risky' });
    await tab.run(typing('Dear Ada'));
    expect(await tab.fate('PUT /drafts/7', { text: 'Dear Ada' })).toBe('left');
    await tab.run(button('Close'));
    expect(await tab.fate('DELETE /drafts/7')).toBe('left');
    expect(await tab.fate('DELETE /drafts/8')).toBe('waits');
  });

  test('covers one request that comes a moment later, of a file that a script made', async () => {
    const tab = new Tab();
    tab.note({ type: 'script', source: 'drop(new File(["Made up"], "made.txt"))' });
    const files = [{ name: 'made.txt', type: 'text/plain', size: 7 }];
    await tab.run({ kind: 'upload', place, target: { role: 'generic', name: '' }, files });
    await pass(2000);
    await tab.run(button('Send'));
    await pass(500);
    expect(await tab.fate('POST /x', 'Made up')).toBe('left');
    expect(await tab.fate('POST /y')).toBe('waits');
  });

  test('knows that draft by its name under another route', async () => {
    const tab = new Tab({ mode: 'risky' });
    await tab.run(typing('Dear Ada'));
    await tab.send('PUT /views/Draft%20of%20Moss', { text: 'Dear Ada' });
    expect(await tab.fate('DELETE /store/Draft%20of%20Moss')).toBe('left');
    expect(await tab.fate('DELETE /store/Draft%20of%20Ferns')).toBe('waits');
  });

  test('does not cover a handler that deletes by going to an address', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    const go = (query: string) => tab.fate(`GET /list?${query}`, undefined, { via: 'document' });
    await tab.run(button('⌘'));
    expect(await go('status=trash')).toBe('left');
    expect(await go('action=trash&id=7')).toBe('waits');
  });
});

describe('a page that asks whether the agent is sure', () => {
  const row = (text: string): Stakes => ({ items: { of: 'row', count: 1, names: [{ text }] } });
  const RENT = row('Rent for May');
  const answer = (name: string, dialog: string, stakes = RENT): Action => ({
    kind: 'click',
    place,
    gesture: 'single',
    target: { role: 'button', name, dialog },
    stakes,
  });
  const OK = answer('OK', 'Delete this payment?');
  const asks = async (tab: Tab, action: Action) => !!tab.world.card(await tab.world.act(action));

  async function deleting(mode: Settings['mode'] = 'outgoing', name = 'Delete') {
    const tab = new Tab({ mode });
    return { tab, first: await tab.run(button(name, RENT)) };
  }

  test('costs no second card in outgoing, and the two presses cover one request', async () => {
    const { tab, first } = await deleting();
    expect(tab.world.end(await tab.run(OK))?.because.confirms).toBe(first);
    expect(await tab.fate('DELETE /payments/1')).toBe('left');
    await tab.run(button('Next'));
    await pass(2000);
    expect(await tab.fate('DELETE /payments/2')).toBe('waits');
  });

  test.each(['risky', 'everything'] as const)('asks again in %s', async (mode) =>
    expect(await asks((await deleting(mode)).tab, OK)).toBe(true),
  );

  test.each([
    ['another row', answer('OK', 'Delete this payment?', row('Tax return'))],
    ['a number that the card did not show', answer('OK', 'Delete it and 400 others?')],
    ['an account', answer('Delete account', 'Are you sure?')],
    ['another effect', answer('Pay', 'Settle it first?')],
    ['the same button', button('Delete', RENT)],
  ])('asks again about %s', async (_, action) =>
    expect(await asks((await deleting()).tab, action)).toBe(true),
  );

  test.each<[string, (tab: Tab) => unknown]>([
    ['a request has left', (tab) => tab.send('POST /x')],
    ['another step', (tab) => tab.run(button('Next'))],
    ['a script', (tab) => tab.note({ type: 'script', source: 'pick(2)' })],
    ['a first question', (tab) => tab.run(answer('Yes', 'Remove it?'))],
    ['a long wait', () => pass(61_000)],
  ])('asks again after %s', async (_, between) => {
    const { tab } = await deleting();
    await between(tab);
    expect(await asks(tab, OK)).toBe(true);
  });

  test('asks at each press of a payment', async () =>
    expect(await asks((await deleting('outgoing', 'Pay')).tab, answer('Pay', 'Pay now?'))).toBe(
      true,
    ));
});

describe('saving as you go', () => {
  test('passes for new text, and asks once for text that was there', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.run(typing('Ferns like shade'));
    expect(await tab.fate('PUT /notes/1', { text: 'Ferns like shade' })).toBe('left');
    await tab.run(typing('Moss likes rain', 'My thesis'));
    const { id } = await tab.send('PUT /notes/2', { text: 'Moss likes rain' });
    expect(tab.world.card(id)?.action).toMatchObject({
      fields: [{ typed: true, was: { text: 'My thesis' } }],
    });
    await tab.world.decide(id);
    expect(await tab.fate('PUT /notes/2', { text: 'Moss likes rain', cursor: 3 })).toBe('left');
  });

  test.each([
    ['left', button('Reply')],
    ['left', button('Compose')],
    ['waits', button('Edit', { items: { of: 'row', count: 1, names: [{ text: 'Plans' }] } })],
  ])('a draft that replaces what its editor opened with: %s', async (fate, opener) => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.run(opener);
    await tab.run(typing('Thank you', '> Hello Sam'));
    expect(await tab.fate('POST /drafts/save', { html: 'Thank you' })).toBe(fate);
  });

  test("passes for the screen's state, also where that holds what the agent typed", async () => {
    const tab = new Tab();
    await tab.run(typing('Recipes'));
    tab.note({ type: 'script', source: 'app.wait()' });
    expect(await tab.fate('PUT /ui-state', { open: 'Recipes' })).toBe('left');
    expect(await tab.fate('PUT https://other.example/ui-state', { open: 'Recipes' })).toBe('waits');
  });

  test('passes for the autosave that is kept beside a published text', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.run(typing('Moss likes rain', 'My thesis'));
    const body = { content: 'Moss likes rain', status: 'publish' };
    expect(await tab.fate('POST /index.php?rest_route=%2Fposts%2F2%2Fautosaves', body)).toBe(
      'left',
    );
    expect(await tab.fate('POST /index.php?rest_route=%2Fposts%2F2', body)).toBe('waits');
  });

  test('passes for the draft of allowed text while a script readies the next field', async () => {
    const tab = new Tab();
    await tab.run(typing('Groceries'));
    await pass(500);
    tab.note({ type: 'script', source: 'field.focus(); field.select()', direct: true });
    expect(await tab.fate('PUT /drafts/7', { title: 'Groceries' })).toBe('left');
    expect(await tab.fate('PUT /drafts/7', { title: 'Other' })).toBe('waits');
  });

  test('passes for a draft that is saved just after the focus has moved', async () => {
    const tab = new Tab();
    await tab.run(button('New note'));
    await pass(900);
    tab.note({ type: 'key' });
    expect(await tab.fate('PUT /drafts/7', { text: '' })).toBe('left');
    expect(await tab.fate('PUT /notes/7', { text: '' })).toBe('waits');
  });

  test.each([
    ['outgoing', 'allowed-by-rule'],
    ['everything', 'allowed'],
  ] as const)(
    'in %s, the Save after a stash and a preview shows the old text',
    async (mode, outcome) => {
      const tab = new Tab({ mode });
      const press = (name: string): Action => ({
        kind: 'submit',
        via: 'button',
        place,
        target: { role: 'button', name },
        form: { method: 'POST', destination: `${ORIGIN}/wiki`, purposes: ['multiline'] },
        fields: [
          { name: 'text', purpose: 'multiline', value: { text: 'Moss likes rain' } },
          { name: 'op', purpose: 'choice', value: { text: name } },
        ],
      });
      const text = 'Moss likes rain';
      await tab.run(typing(text, 'My thesis'));
      expect(await tab.fate('POST /api', { action: 'stashedit', text })).toBe('left');
      expect(tab.world.end(await tab.run(press('Preview')))?.outcome).toBe(outcome);
      expect(await tab.fate('POST /wiki', { text }, { via: 'document' })).toBe('left');
      tab.note({ type: 'navigated' });
      expect(tab.world.card(await tab.world.act(press('Save')))?.action).toMatchObject({
        fields: [{ was: { text: 'My thesis' } }, {}],
      });
    },
  );

  test.each<[string, Partial<HeldRequest>]>([
    ['in cents', { body: '{"amount":-8530}' }],
    ['as a number', { body: '{"debit":85.3}' }],
    ['as bytes', { body: '\u0000\u0001N:-8530\ufffd', contentType: 'application/octet-stream' }],
  ])('asks once for an amount that is overwritten %s', async (_, sent) => {
    const tab = new Tab({ mode: 'risky' });
    await tab.run(typing('85.30', '58.30'));
    await tab.run(button('Next'));
    const { id } = await tab.send('POST /x', undefined, sent);
    expect(tab.world.card(id)?.action).toMatchObject({
      fields: [{ was: { text: '58.30' } }],
      cause: { by: 'allowed', unasked: true },
    });
    await tab.world.decide(id);
    await tab.run(button('Next'));
    expect(await tab.fate('POST /x', undefined, sent)).toBe('left');
  });
});

describe('a deny rule', () => {
  async function under(terms: Omit<RuleTerms, 'verdict'>): Promise<Tab> {
    const tab = new Tab({ mode: 'risky' });
    await tab.world.gate.rulebook.add([{ verdict: 'deny', ...terms }], 'card');
    return tab;
  }

  test.each<[string, string, Omit<RuleTerms, 'verdict'>]>([
    ['Delete', 'DELETE /notes/1', { methods: ['DELETE'] }],
    ['Next', 'POST /v2/x', { methods: ['POST'], address: 'shop.example/v2/**' }],
    ['Next', 'POST https://else.example/x', { site: 'else.example' }],
    ['Revoke access', 'DELETE /x/1', { effects: ['destroy'] }],
  ])('stops what an allowed %s would cover: %s', async (name, line, terms) => {
    const tab = await under(terms);
    await tab.run(button(name));
    const { id, fate } = await tab.send(line);
    expect(fate).toBe('stopped');
    expect(tab.world.end(id)).toMatchObject({ outcome: 'denied', because: { step: 'deny-rule' } });
  });

  test('for sends does not take the bare POST of a harmless step for one', async () => {
    const tab = await under({ effects: ['send'] });
    await tab.run(button('Next'));
    expect(await tab.fate('POST /x')).toBe('left');
  });

  test('stops what a page posts as it loads only if it names such requests', async () => {
    expect(await (await under({ methods: ['POST'] })).fate('POST /x')).toBe('stopped');
    expect(await (await under({ site: 'shop.example' })).fate('POST /x')).toBe('left');
  });
});

test('an ask rule for requests asks for one that a step with no card would cover', async () => {
  const tab = new Tab({ mode: 'risky' });
  await tab.world.gate.rulebook.add([{ verdict: 'ask', methods: ['PUT'] }], 'card');
  await tab.run(button('Next'));
  expect([await tab.fate('POST /x'), await tab.fate('PUT /x')]).toEqual(['left', 'waits']);
});

test.each([
  [{ ids: [7] }, 'left'],
  [{ id: 7, labels: ['a', 'b'] }, 'left'],
  [{ ids: [7, 8] }, 'waits'],
  [{ items: [{ id: 7 }, { id: 8 }] }, 'waits'],
])('after Delete on one row, a delete of %j: %s', async (body, fate) => {
  const tab = new Tab();
  await tab.run(button('Delete', { items: { of: 'row', count: 1, names: [{ text: 'Lunch' }] } }));
  expect((await tab.send('POST /api/delete', body)).fate).toBe(fate);
});

describe('the site', () => {
  test('keeps its poll after a script, unless the poll carries something new', async () => {
    const tab = new Tab();
    await tab.send('POST /x', { room: 'a', since: 1 });
    tab.note({ type: 'script', source: 'go()' });
    expect(await tab.fate('POST /x', { room: 'a', since: 2 })).toBe('left');
    expect(await tab.fate('POST /x', { room: 'b', since: 3 })).toBe('waits');
  });

  test('is denied a blocked site, with one record', async () => {
    const tab = new Tab({ blockedSites: ['bank.example'] });
    expect(await tab.fate('GET https://bank.example/a')).toBe('stopped');
    expect(await tab.fate('GET https://bank.example/b')).toBe('stopped');
    expect(tab.world.disk.records.size).toBe(1);
  });

  test('cannot keep a card from being answered by sending again and again', async () => {
    const tab = new Tab();
    tab.note({ type: 'script', source: 'go()' });
    const { id } = await tab.send('POST /x', { n: 0 });
    const flood = async (from: number) => {
      for (let n = from; n < from + 40; n++) await pass(50).then(() => tab.send('POST /x', { n }));
      return [tab.world.card(id)?.revision, tab.world.gate.open.all().length];
    };
    expect(await flood(1)).toEqual(await flood(100));
  });
});

describe('a no', () => {
  async function refused(settings?: Partial<Settings>) {
    const tab = new Tab(settings);
    tab.note({ type: 'script', source: 'save()' });
    const { id } = await tab.send('POST /x', { text: 'Ferns for Eve', sentAt: 1 });
    await tab.world.refuse(id);
    await pass(100);
    return tab;
  }
  const AGAIN = ['POST /x', { text: 'Ferns for Eve', sentAt: 2 }] as const;

  test('stops retries unrecorded, after a reload and a restart of the worker too', async () => {
    const tab = await refused();
    expect(await tab.fate(...AGAIN)).toBe('stopped');
    tab.note({ type: 'navigated' });
    expect(await tab.fate(...AGAIN)).toBe('stopped');
    expect(await new Tab({}, tab.world.restart('worker')).fate(...AGAIN)).toBe('stopped');
    expect(tab.world.disk.records.size).toBe(1);
    expect(JSON.stringify(tab.world.disk.memory.unsent)).not.toContain('Ferns');
  });

  test('asks about a batch that carries it, whatever a later action covers', async () => {
    const tab = await refused({ mode: 'risky' });
    tab.note({ type: 'navigated' });
    await tab.run(button('Next'));
    const batch = [{ text: 'Ferns for Eve' }, { seen: 1 }];
    expect(await tab.cause('POST /batch', batch)).toMatchObject({ by: 'retry' });
  });

  test("asks once in the person's document, where all else passes", async () => {
    const tab = await refused();
    tab.note({ type: 'person' });
    expect(await tab.fate('DELETE /notes/1')).toBe('left');
    const first = await tab.send(...AGAIN);
    await tab.world.refuse(first.id);
    tab.note({ type: 'person' });
    expect(await tab.fate(...AGAIN)).toBe('stopped');
    await pass(61_000);
    tab.note({ type: 'person' });
    await tab.world.decide((await tab.send(...AGAIN)).id);
    expect(await tab.fate(...AGAIN)).toBe('left');
    expect(tab.world.requests.unsentIn(1)).toBe(false);
  });
});

describe('outgoing mode', () => {
  test.each([
    ['POST /api/guestbook', 0, 'waits'],
    ['POST /api/guestbook', 2000, 'waits'],
    ['PUT /api/me', 0, 'waits'],
    ['PUT /notes/1', 2000, 'left'],
    ['POST /drafts/save', 0, 'left'],
  ])('typed text in %s, %i ms after a tried click: %s', async (line, ms, fate) => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.run(typing('A bad hotel'));
    await pass(100);
    await tab.run(button('Plaatsen'));
    await pass(ms);
    expect(await tab.fate(line, { text: 'A bad hotel' })).toBe(fate);
  });

  test('goes on trying controls after the agent has redone a refused step', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    for (const _ of ['first', 'again']) {
      await pass(6000);
      await tab.run(button('⌘'));
      await tab.world.refuse((await tab.send('DELETE /notes/1')).id);
    }
    expect(tab.world.end(await tab.run(button('⌥')))?.because.tried).toBe(true);
  });

  test('another setting at the address of a refused one is no repeat of it', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.run(button('⌘'));
    await tab.world.refuse((await tab.send('PATCH /api/me', { public: true })).id);
    await pass(100);
    const choose = (name: string): Action => ({
      kind: 'select',
      place,
      target: { role: 'combobox', name },
      chosen: ['Anyone'],
      replaces: [],
    });
    await tab.run(choose('Theme'));
    expect(await tab.fate('PATCH /api/me', { theme: 'Anyone' })).toBe('left');
    const asked = tab.world.card(await tab.world.act(choose('Who can see my files')));
    expect(asked?.effect).toBe('security');
  });

  test('tries a control until the page turns out to keep an outbox', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    const id = await tab.run(button('⌘'));
    expect(tab.world.end(id)?.because.tried).toBe(true);
    await tab.world.refuse((await tab.send('POST /x')).id);
    expect(await tab.fate('POST /x')).toBe('stopped');
    expect(tab.world.card(await tab.world.act(button('⌥')))).toBeDefined();
  });

  test.each([
    [true, { since: 7 }],
    [false, { since: 7, changes: [] }],
  ])('tries a control (%s) in a page that syncs with %j', async (tries, body) => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.send('POST /api/sync', body);
    expect(!tab.world.card(await tab.world.act(button('⌘')))).toBe(tries);
  });

  test('tries a cell in a page that syncs, and the next step covers the sync that it puts off', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.send('POST /api/sync', { changes: [] });
    const target = { role: 'generic', name: '58.30', isCell: true };
    const id = await tab.run({ kind: 'click', place, gesture: 'single', target });
    expect(tab.world.end(id)?.because.tried).toBe(true);
    await pass(3000);
    await tab.run(button('⌘'));
    await pass(1500);
    expect(await tab.fate('POST /api/sync', { changes: [1] })).toBe('left');
    await pass(3000);
    expect(await tab.fate('POST /api/sync', { changes: [2] })).toBe('waits');
  });

  test('tries nothing in a tab whose requests are not held', async () => {
    const world = new World({ mode: 'outgoing' });
    world.requests.note(1, { type: 'hover' });
    expect(world.card(await world.act(button('⌘')))).toBeDefined();
  });
});
