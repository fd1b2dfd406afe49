import { describe, expect, test } from 'vitest';
import type { Action, Target } from '../../../lib/model/action';
import type { Stakes } from '../../../lib/model/stakes';
import { classify } from '../../../lib/policy/classify';
import { sentenceFor } from '../../../lib/policy/sentence';
import { actionsAt, SHOP } from './samples';

const click = (name: string, stakes?: Stakes, more?: Partial<Target>): Action => ({
  ...actionsAt().click,
  target: { role: 'button', name, ...more },
  stakes,
});
const items = (of: 'row' | 'selection' | 'open', names: string[], count = names.length) => ({
  items: {
    of,
    count,
    names: names.map((text) => ({ text })),
    noun: count > 1 ? 'messages' : undefined,
  },
});
const message = {
  recipients: [{ label: 'To', value: { text: 'ada@example.org' } }],
  subject: { text: 'Figures' },
  body: { text: 'Here they are' },
  attachments: ['a.pdf'],
};
const city = {
  name: '',
  label: 'City',
  purpose: 'text',
  value: { text: 'Paris' },
  was: { text: 'London' },
} as const;

describe('the sentence', () => {
  test.each([
    [click('Delete', items('selection', ['A', 'B', 'C'])), 'Delete 3 messages: “A”, “B”, “C”'],
    [click('Delete', items('selection', ['A'], 40)), 'Delete 40 messages: “A” and 39 more'],
    [click('Delete', items('row', ['A'])), 'Delete “A”'],
    [click('Delete', items('open', ['A'])), 'Click the button “Delete” for “A”'],
    [
      click('', items('row', ['A']), { icon: 'trash' }),
      'Click the button with the icon “trash” for “A”',
    ],
    [click('Next page', items('selection', ['A', 'B'])), 'Click the button “Next page”'],
    [click('Send', { message }), 'Send “Figures” to “ada@example.org” with 1 attachment'],
    [
      click('Save', { fields: [city] }),
      'Click the button “Save”, changing “City” from “London” to “Paris”',
    ],
    [click('Pay', { amount: '€5' }), 'Click the button “Pay”, with the amount “€5”'],
  ])('carries the stakes: %#', (action, words) => {
    expect(sentenceFor(action)).toBe(`${words} on shop.example`);
  });

  test("keeps a row's control characters out of the terminal", () => {
    expect(sentenceFor(click('Delete', items('row', ['A\u001b[2J\nB'])))).not.toMatch(/\p{Cc}/u);
  });

  test('of a request leads with its cause', () => {
    const request = {
      ...actionsAt().request,
      method: 'DELETE',
      url: `${SHOP}/notes/12`,
      body: undefined,
    };
    expect(
      sentenceFor({
        ...request,
        cause: { by: 'allowed', control: 'Dismiss', disagrees: 'graver' },
      }),
    ).toBe('You allowed “Dismiss”. The page now wants to delete /notes/12 on shop.example');
    expect(
      sentenceFor({
        ...request,
        cause: { by: 'tried', control: '⋮' },
        stakes: items('row', ['A']),
      }),
    ).toContain('The agent tried “⋮” for “A”. The page now wants to delete');
  });
});

describe('as evidence', () => {
  test.each([
    [click('', undefined, { icon: 'trash can' }), 'destroy'],
    [click('🗑', undefined, { icon: '🗑' }), 'destroy'],
    [click('Poista', undefined, { icon: 'trash' }), 'destroy'],
    [click('', undefined, { icon: 'paper plane' }), 'send'],
    [click('', undefined, { icon: 'chevron down' }), 'read'],
    [click('', undefined, { icon: 'x' }), 'unknown'],
    [click('Delete', undefined, { icon: 'search' }), 'destroy'],
    [click('Clear search', undefined, { icon: 'trash' }), 'write'],
    [
      click('Your payment is due', items('row', ['Bank · Your payment is due']), {
        role: 'generic',
      }),
      'unknown',
    ],
    [
      click('Delete this comment', items('row', ['Ada · Delete this comment']), {
        role: 'generic',
      }),
      'destroy',
    ],
    [click('Lähetä', { message }), 'send'],
    [click('Close', items('selection', ['Door squeaks'])), 'unknown'],
    [click('Confirm', { amount: '$95.50' }), 'money'],
    [click('Back', { amount: '$95.50' }), 'read'],
    [click('', { ...items('row', ['Rent']), amount: '$900' }), 'unknown'],
    [click('Yes', { question: 'Delete all backups?' }, { role: 'radio' }), 'destroy'],
    [
      click('Save', { fields: [{ ...city, value: { text: '••••••••', secret: 'password' } }] }),
      'security',
    ],
    [
      { ...actionsAt().key, target: { role: 'listbox', name: 'Messages' }, keys: ['Delete'] },
      'destroy',
    ],
  ])('icons and stakes decide the effect: %#', (action, effect) => {
    expect(classify(action).effect).toBe(effect);
  });
});
