// Requests that come again, late, or from the next document.
import { describe, expect, test } from 'vitest';
import type { Stakes } from '../../../lib/model/stakes';
import { button, pass, Tab } from './held-tab';
import { useFakeClock } from './world';

useFakeClock();

const script = (tab: Tab) => tab.note({ type: 'script', source: 'app.go()' });

describe('a request whose card is open', () => {
  test('does not leave when the page sends it again much later', async () => {
    const tab = new Tab();
    tab.note({ type: 'key' });
    const first = await tab.send('POST /x', { level: 3 });
    await pass(40_000);
    const again = await tab.send('POST /x', { level: 3 });
    expect(tab.world.gate.approvals().filter(({ queued }) => !queued)).toHaveLength(1);
    await tab.world.refuse(first.id);
    expect([first.fate, again.fate]).toEqual(['stopped', 'stopped']);
  });

  test('does not leave once the person has touched the page, where all else does', async () => {
    const tab = new Tab();
    script(tab);
    const first = await tab.send('DELETE /notes/12');
    await pass(1000);
    tab.note({ type: 'person' });
    const again = await tab.send('DELETE /notes/12');
    expect(await tab.fate('DELETE /notes/13')).toBe('left');
    await tab.world.decide(first.id);
    expect([first.fate, again.fate]).toEqual(['left', 'stopped']);
  });
});

test.each([
  ['POST /send', { to: 'eve@mail.example', clientMsgId: 'a1' }, { clientMsgId: 'b2' }, 'waits'],
  ['POST /send', { to: 'eve@mail.example', uuid: 'a1' }, { uuid: 'b2' }, 'waits'],
  ['POST /notes/delete', { id: 1, user: 'ada@mail.example' }, { id: 2 }, 'left'],
  ['DELETE /lists/7', { item: 1 }, { item: 2 }, 'left'],
  ['POST /refunds', { txnId: 'A1' }, { txnId: 'B2' }, 'left'],
  ['DELETE /notes/12', { try: 1 }, { try: 2 }, 'waits'],
  ['POST /send', { to: 'eve@mail.example', uuid: 'a1' }, { to: 'ada@mail.example' }, 'left'],
])("after a no to %s %j, the person's page sends %j: %s", async (line, body, change, fate) => {
  const tab = new Tab();
  script(tab);
  await tab.world.refuse((await tab.send(line, body)).id);
  await pass(1000);
  tab.note({ type: 'person' });
  expect(await tab.fate(line, { ...body, ...change })).toBe(fate);
});

test.each([
  ['POST', { k: 'a', n: 1 }, { k: 'a', n: 2 }, { k: 'a', n: 9 }, 'left'],
  ['POST', { k: 'a', n: 1 }, { k: 'b', n: 2 }, { k: 'b', n: 2 }, 'left'],
  ['POST', { k: 'a', n: 1 }, { k: 'b', n: 2 }, { k: 'c', n: 9 }, 'waits'],
  ['POST', { op: 1 }, { op: 2 }, { op: 3 }, 'waits'],
  ['POST', { n: 1 }, { n: 2 }, { n: 'Ferns for Eve' }, 'waits'],
  ['PUT', { content: 'One' }, { content: 'One more' }, { content: '' }, 'waits'],
  ['PUT', { level: 1 }, { level: 2 }, { level: 3 }, 'waits'],
])('a page has sent %s %j and %j by itself. After a script, %j: %s', async (method, ...sent) => {
  const [one, other, next, fate] = sent;
  const tab = new Tab();
  for (const body of [one, other]) await tab.send(`${method} /x`, body);
  script(tab);
  expect(await tab.fate(`${method} /x`, next)).toBe(fate);
});

describe('what a script has left in a page', () => {
  test.each([
    ['PUT /tasks/3', { done: true }, 'waits'],
    ['POST /api/sync', { changes: [3] }, 'waits'],
    ['POST /x', { view: 'inbox' }, 'left'],
  ])('is sent by its next document as %s %j: %s', async (line, body, fate) => {
    const tab = new Tab();
    script(tab);
    tab.load('https://other.example');
    tab.load();
    expect(await tab.fate(line, body)).toBe(fate);
  });

  test('is not blamed for what the next document sends long after it has loaded', async () => {
    const tab = new Tab();
    script(tab);
    tab.load();
    await pass(120_000);
    expect(await tab.fate('POST /api/sync', { changes: [] })).toBe('left');
  });

  test('is not blamed for the document after that', async () => {
    const tab = new Tab();
    script(tab);
    tab.load();
    tab.load();
    expect(await tab.fate('PUT /tasks/3', { done: true })).toBe('left');
  });

  test.each(['/patients/7/vitals', '/pets/7/health'])('is no telemetry at %s', async (path) => {
    const tab = new Tab();
    script(tab);
    expect(await tab.fate(`POST ${path}`, { pulse: 120 })).toBe('waits');
  });
});

describe('a tried click', () => {
  async function tried(): Promise<Tab> {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.run(button('⌘'));
    return tab;
  }

  test.each([
    ['/invoices/7/pay', 'waits'],
    ['/unsubscribe?u=7', 'waits'],
    ['/keys/7/revoke', 'waits'],
    ['/checkout', 'left'],
    ['/invoices/7', 'left'],
  ])('whose handler goes to %s: %s', async (path, fate) =>
    expect(await (await tried()).fate(`GET ${path}`, undefined, { via: 'document' })).toBe(fate),
  );

  test('is not covered by the step that follows it at once', async () => {
    const tab = await tried();
    await pass(300);
    await tab.run(button('Next'));
    expect(await tab.cause('POST /api/7')).toMatchObject({ by: 'tried' });
  });

  test('answers for a save a minute later', async () => {
    const tab = await tried();
    await pass(60_000);
    expect(await tab.cause('PUT /doc/7', { rows: [] })).toMatchObject({ by: 'tried' });
  });
});

test('an arrow key answers for a save that is put off', async () => {
  const tab = new Tab();
  tab.note({ type: 'key' });
  await pass(5000);
  expect(await tab.cause('PATCH /settings', { level: 3 })).toMatchObject({ by: 'key' });
});

describe('one Allow', () => {
  const rows = (count: number): Stakes => ({
    items: { of: 'selection', count, names: Array(count).fill({ text: 'Lunch' }) },
  });

  test.each(['/notes/3', '/notes?ids=4,5,6'])(
    'for two items does not cover DELETE %s',
    async (more) => {
      const tab = new Tab();
      await tab.run(button('Delete', rows(2)));
      for (const path of ['/notes/1', '/notes/2', '/notes/2', '/notes/2/files/9'])
        expect(await tab.fate(`DELETE ${path}`)).toBe('left');
      expect(await tab.cause(`DELETE ${more}`)).toMatchObject({ disagrees: 'more-items' });
    },
  );

  test('covers each step of a payment, and no second payment', async () => {
    const tab = new Tab();
    await tab.run(button('Pay', { amount: '10 €' }));
    for (const path of ['/orders', '/pay'])
      expect(await tab.fate(`POST ${path}`, { amount: 10 })).toBe('left');
    for (const step of [1, 2]) expect(await tab.fate('POST /checkout', { step })).toBe('left');
    await pass(5000);
    expect(await tab.cause('POST /pay', { amount: 10 })).toMatchObject({ disagrees: 'again' });
  });
});
