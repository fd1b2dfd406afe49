// Steps that take several requests, and requests that follow the step before the last.
import { describe, expect, test } from 'vitest';
import type { Action } from '../../../lib/model/action';
import type { Stakes } from '../../../lib/model/stakes';
import { button, pass, place, Tab, typing } from './held-tab';
import { useFakeClock } from './world';

useFakeClock();

const row = (text: string): Stakes => ({ items: { of: 'row', count: 1, names: [{ text }] } });

test.each([
  [{ type: 'subscribe', channel: 'C01' }, 'left'],
  [{ command: 'subscribe', identifier: '{"channel":"Chat"}' }, 'left'],
  [{ type: 'join', room: 'general' }, 'left'],
  [{ type: 'subscribe', deleted: true }, 'waits'],
  [{ type: 'subscribe', plan: 'pro' }, 'waits'],
  [{ type: 'join', team: 7 }, 'waits'],
  [{ type: 'publish', channel: 'C01' }, 'waits'],
])('a page that has just loaded says %j on its socket: %s', async (message, fate) => {
  const socket = { via: 'socket', url: 'wss://shop.example/' } as const;
  expect(await new Tab().fate('WEBSOCKET /', message, socket)).toBe(fate);
});

test.each([
  ['POST /api/cards', { listId: 1, title: 'Order laptops' }, 'left'],
  ['PUT /api/lists/3/order', { cardIds: [11, 12] }, 'left'],
  ['POST /api/billing/cards', { default: true }, 'waits'],
  ['POST /api/cards', { source: 'tok_visa' }, 'waits'],
  ['PUT /api/order', { productIds: [11] }, 'waits'],
  ['PATCH /api/lists/3/order', { disposition: 'cancel' }, 'waits'],
  ['PUT /api/lists/3/order', { deleteIds: [4] }, 'waits'],
  ['POST /api/order', { productIds: [11] }, 'waits'],
  ['PUT /api/cart/order', { itemIds: [11] }, 'waits'],
  ['PUT /api/lists/3/order', { sku: 'A1' }, 'waits'],
])('an allowed Add is followed by %s %j: %s', async (line, body, fate) => {
  const tab = new Tab();
  await tab.run(button('Add'));
  expect(await tab.fate(line, body)).toBe(fate);
});

describe('after a tried click', () => {
  test('a slow checkout is one step, which covers no other deleting', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.run(button('⌘'));
    await tab.run(button('Place order'));
    expect(await tab.fate('POST /api/payments', { order: 9 })).toBe('left');
    await pass(4000);
    expect(await tab.fate('POST /api/orders/9/confirm', {})).toBe('left');
    expect(await tab.fate('DELETE /api/cart')).toBe('left');
    expect(await tab.cause('DELETE /api/orders/5')).toMatchObject({ by: 'tried' });
  });

  test('whose request was allowed, a step that nobody saw covers nothing late', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.run(button('⌘'));
    await tab.world.decide((await tab.send('PATCH /api/items/1', { qty: 2 })).id);
    await tab.run(button('Next'));
    await pass(5000);
    expect(await tab.cause('PUT /api/docs/7', {})).toMatchObject({ by: 'tried' });
  });

  test('whose request was allowed, the next step has its late requests to itself', async () => {
    const tab = new Tab({ mode: 'outgoing' });
    await tab.run(button('⌘'));
    const { id } = await tab.send('PATCH /api/items/1', { qty: 2 });
    await tab.world.decide(id);
    await tab.run(button('Send'));
    expect(await tab.fate('POST /api/messages', {})).toBe('left');
    await pass(4000);
    expect(await tab.fate('PATCH /api/threads/1', { answered: true })).toBe('left');
  });
});

test.each(['everything', 'outgoing'] as const)(
  'in %s, a Yes to Delete covers each selected row and no more',
  async (mode) => {
    const tab = new Tab({ mode });
    const names = ['Ada', 'Bo', 'Cy'].map((text) => ({ text }));
    const stakes: Stakes = { items: { of: 'selection', count: 3, names } };
    await tab.run(button('Delete selected', stakes));
    const target = { role: 'button', name: 'Yes', dialog: 'Are you sure?' };
    await tab.run({ kind: 'click', place, gesture: 'single', target, stakes });
    for (const id of [1, 2, 3]) {
      await pass(700);
      expect(await tab.fate(`DELETE /api/users/${id}`)).toBe('left');
    }
    expect(await tab.cause('DELETE /api/users/4')).toMatchObject({ disagrees: 'more-items' });
  },
);

describe.each(['risky', 'outgoing'] as const)('in %s, a choice outside a form', (mode) => {
  async function chosen(): Promise<Tab> {
    const tab = new Tab({ mode });
    const target = { role: 'combobox', name: 'Assignee' };
    await tab.run({ kind: 'select', place, target, chosen: ['Bo'], replaces: ['Ada'] });
    return tab;
  }

  test('asks when it is stored, with old and new', async () => {
    const tab = await chosen();
    const { id } = await tab.send('PATCH /api/docs/1', { assignee: 7 });
    expect(tab.world.card(id)?.action.stakes?.fields).toMatchObject([
      { name: 'Assignee', was: { text: 'Ada' }, value: { text: 'Bo' } },
    ]);
  });

  test.each(['POST /api/docs/search', 'PUT /api/drafts/1', 'PUT /api/me/preferences'])(
    'is followed by %s with no card',
    async (line) => expect(await (await chosen()).fate(line, { assignee: 7 })).toBe('left'),
  );
});

test.each<[string, (tab: Tab) => unknown]>([
  ['Tab', (tab) => tab.note({ type: 'key' })],
  ['a click in another row', (tab) => tab.run(button('⌘', row('Clay pot')))],
])('a cell that is saved on %s is shown with its own row', async (_, leave) => {
  const tab = new Tab({ mode: 'outgoing' });
  const edit: Action = { ...typing('90', '250'), stakes: row('Boston fern') };
  await tab.run(edit);
  await pass(2000);
  await leave(tab);
  const { id } = await tab.send('PATCH /api/products/1', { price: 90 });
  expect(tab.world.card(id)?.action.stakes).toEqual(edit.stakes);
});

test('a delete is shown with the row that was clicked, whatever number it carries', async () => {
  const tab = new Tab({ mode: 'outgoing' });
  await tab.run({ ...typing('90', '250'), stakes: row('Boston fern') });
  await tab.run(button('⌘', row('Clay pot')));
  const { id } = await tab.send('DELETE /api/products/2', { qty: 90 });
  expect(tab.world.card(id)?.action.stakes).toEqual(row('Clay pot'));
});

test('of two cells, the card names the one that is saved', async () => {
  const tab = new Tab({ mode: 'outgoing' });
  await tab.run({ ...typing('90', '250'), stakes: row('Boston fern') });
  await tab.run({ ...typing('70', '250'), stakes: row('Clay pot') });
  tab.note({ type: 'key' });
  const { id } = await tab.send('PATCH /api/products/1', { price: 90 });
  expect(tab.world.card(id)?.action.stakes).toEqual(row('Boston fern'));
});

test.each([
  ['hover', 'options', 'left'],
  ['hover', 'watch', 'waits'],
  ['key', 'options', 'waits'],
] as const)('after a %s, a page that has just loaded calls %s: %s', async (type, action, fate) => {
  const tab = new Tab();
  tab.note({ type });
  expect(await tab.fate('POST /api.php', { action, change: 'limit=50' })).toBe(fate);
});
