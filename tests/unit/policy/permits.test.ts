import { describe, expect, test } from 'vitest';
import type { Action, ActionOf } from '../../../lib/model/action';
import type { Effect } from '../../../lib/model/effect';
import type { Permit } from '../../../lib/model/permit';
import type { PermitTerms } from '../../../lib/model/permit-terms';
import { MASK } from '../../../lib/model/secrets';
import { type Case, judge } from '../../../lib/policy/judge';
import { likenessOf } from '../../../lib/policy/permits/likeness';
import { obstacleTo, twinsIn, withDecisions } from '../../../lib/policy/permits/parked';
import {
  actionsAt,
  caseOf,
  classified,
  NOW,
  recordOf,
  requestOf,
  SHOP,
  settingsWith,
} from './samples';

const session = { id: 'one', agent: 'helper' };
const granted = { id: 'permit', session, expiresAt: NOW + 1, uses: [] };
const batch = (terms: Partial<PermitTerms> = {}): Permit => ({
  ...granted,
  type: 'batch',
  terms: { site: 'shop.example', effect: 'destroy', count: 3, ...terms },
});
const exact = (action: Action, parkedAt = NOW): Permit => ({
  ...granted,
  type: 'exact',
  action,
  parkedAt,
  effect: 'send',
});

const click = (name: string, origin = SHOP) => actionsAt(origin, name).click;
const deleting = (...rows: string[]): Action => ({
  ...click('Delete'),
  stakes: { items: { of: 'selection', count: rows.length, names: rows.map((text) => ({ text })) } },
});
const mailTo = (to: string, body = 'Hello'): Action => ({
  ...click('Send'),
  stakes: {
    message: {
      recipients: [{ label: 'To', value: { text: to } }],
      body: { text: body },
      attachments: [],
    },
  },
});

const judged = (permit: Permit, action: Action, effect: Effect, more: Partial<Case> = {}) =>
  judge(caseOf(action, effect, { session, permits: [permit], ...more }));
const spent = (...given: Parameters<typeof judged>) => judged(...given).because.permit?.spent;

describe('a permit for a batch', () => {
  test('spends one for each item, and covers nothing that costs more than is left', () => {
    expect(spent(batch(), click('Delete'), 'destroy')).toBe(1);
    expect(spent(batch(), deleting('a', 'b', 'c'), 'destroy')).toBe(3);
    expect(spent(batch(), deleting('a', 'b', 'c', 'd'), 'destroy')).toBeUndefined();
    expect(spent(batch(), requestOf('POST /api/delete', { ids: [1, 2] }), 'destroy')).toBe(2);
  });

  test.each<[string, Action, Effect, Partial<Case>]>([
    ['another site', click('Delete', 'https://other.example'), 'destroy', {}],
    ['another effect', click('Send'), 'send', {}],
    ['money', click('Pay'), 'money', {}],
    ['another session', click('Delete'), 'destroy', { session: { ...session, id: 'two' } }],
    ['a later time', click('Delete'), 'destroy', { now: NOW + 1 }],
    [
      'deleting an account',
      click('Delete'),
      'destroy',
      { classification: classified('destroy', true) },
    ],
    ['closing a tab', actionsAt()['close-tab'], 'destroy', {}],
  ])('does not cover %s', (_, action, effect, more) => {
    expect(judged(batch(), action, effect, more).verdict).toBe('ask');
  });

  test('the floor, and deny and ask rules, come first', () => {
    const step = (more: Partial<Case>) =>
      judged(batch(), click('Delete'), 'destroy', more).because.step;
    expect(step({ settings: settingsWith({ blockedSites: ['shop.example'] }) })).toBe('floor');
    expect(step({ rules: [{ verdict: 'deny', site: 'shop.example' }] })).toBe('deny-rule');
    expect(step({ rules: [{ verdict: 'ask', site: 'shop.example' }] })).toBe('ask-rule');
  });

  test('with items, all that is at stake must be listed in full', () => {
    const listed = batch({ items: ['digest  no. 1', 'Digest no. 2'] });
    expect(spent(listed, deleting('Ada · Digest no. 1', 'Bo · Digest no. 2'), 'destroy')).toBe(2);
    for (const action of [
      deleting('Digest no. 12'),
      deleting('Digest no. 1', 'Tax'),
      click('Delete'),
    ])
      expect(spent(listed, action, 'destroy')).toBeUndefined();
  });

  test('a recipient matches by its address, and not by a name that looks like one', () => {
    const listed = batch({ effect: 'send', items: ['ada@example.com'] });
    expect(spent(listed, mailTo('Ada <Ada@example.com>'), 'send')).toBe(1);
    for (const to of ['ada@example.com <eve@example.net>', 'ada@example.com, eve@example.net'])
      expect(spent(listed, mailTo(to), 'send')).toBeUndefined();
  });
});

describe('the same for the next few', () => {
  test('covers that control, and no other with the same effect', () => {
    const like = likenessOf(click('Like'), click('Like'));
    expect(spent(batch({ effect: 'send', like }), click('Like'), 'send')).toBe(1);
    for (const name of ['Send', 'Like and share'])
      expect(spent(batch({ effect: 'send', like }), click(name), 'send')).toBeUndefined();
  });

  test('a label may go on to name its item', () => {
    const like = likenessOf(click('Delete invoice 13'), click('Delete invoice 12'));
    expect(spent(batch({ like }), click('Delete invoice 14'), 'destroy')).toBe(1);
    expect(spent(batch({ like }), click('Delete project'), 'destroy')).toBeUndefined();
  });

  test("what follows the verb must be the name of the control's own row", () => {
    const like = likenessOf(click('Delete Bob'), click('Delete Ada'));
    const onRow = (label: string, text: string): Action => ({
      ...click(label),
      stakes: { items: { of: 'row', count: 1, names: [{ text }] } },
    });
    expect(spent(batch({ like }), onRow('Delete Cy', 'Cy · cy@example.org'), 'destroy')).toBe(1);
    for (const other of [click('Delete all contacts'), onRow('Delete this repository', 'Danger')])
      expect(spent(batch({ like }), other, 'destroy')).toBeUndefined();
  });

  test('requests are alike only up to the end of their address', () => {
    const like = (line: string) => likenessOf(requestOf(line), requestOf('DELETE /notes/1'));
    expect(like('DELETE /notes/2')?.label).toBe(`DELETE ${SHOP}/notes/`);
    expect(like('DELETE /users/1')).toBeUndefined();
    expect(likenessOf(click(''), click(''))).toBeUndefined();
  });
});

describe('allowed next time', () => {
  const parked = mailTo('ada@example.com');

  test('covers that action in another session of the agent, whatever its effect', () => {
    const later = { session: { ...session, id: 'two' } };
    expect(spent(exact(parked), mailTo('ada@example.com'), 'money', later)).toBe(1);
    expect(
      spent(exact(parked), parked, 'send', { session: { id: 'two', agent: 'other' } }),
    ).toBeUndefined();
  });

  test('covers it once, and with no other value', () => {
    const used = { ...exact(parked), uses: [{ id: 'first', spent: 1 }] };
    expect(spent(used, parked, 'send')).toBeUndefined();
    for (const other of [mailTo('eve@example.com'), mailTo('ada@example.com', 'Hello!')])
      expect(spent(exact(parked), other, 'send')).toBeUndefined();
  });

  test.each([
    ['2 days ago', 8, '2 days ago', 1],
    ['2 days ago', 8, '3 days ago', 1],
    ['just now', 8, '8 hours ago', 1],
    ['vor 23 Stunden', 8, 'vor 1 Tag', 1],
    ['59 minutes ago', 8, 'about 9 hours ago', 1],
    ['3時間前', 8, '11時間前', 1],
    ['in 9 hours', 8, 'in an hour', 1],
    ['2 days ago', 8, '9 days ago', undefined],
    ['3 days ago', 8, '2 days ago', undefined],
    ['2 hours ago', 8, '2 hours ago', undefined],
    ['il y a 2 jours', 0, 'il y a 3 jours', undefined],
  ])('a row of “%s” is, %i hours later, the one of “%s”: %s', (was, hours, now, spends) => {
    const permit = exact(deleting(`Backup · ${was}`), NOW - hours * 3_600_000);
    expect(spent(permit, deleting(`Backup · ${now}`), 'destroy')).toBe(spends);
  });

  test('rows that differ only in their age wait in the Inbox one by one', () => {
    const rows = ['2 days ago', '3 days ago', '2 days ago'].map((age, at) =>
      recordOf(caseOf(deleting(`Backup · ${age}`), 'destroy'), { id: `${at}`, at }),
    );
    expect(twinsIn(rows).map((twins) => twins.map(({ id }) => id))).toEqual([['2', '0'], ['1']]);
  });

  test('covers the same button on the same item only under the same question', () => {
    const answering = (dialog: string): Action => ({
      ...click('OK'),
      target: { role: 'button', name: 'OK', dialog },
      stakes: deleting('Minutes').stakes,
    });
    const permit = exact(answering('Share this note?'));
    expect(spent(permit, answering('Share this note?'), 'send')).toBe(1);
    expect(spent(permit, answering('Delete this note for ever?'), 'destroy')).toBeUndefined();
  });

  test("a form's token may change, and its other hidden fields may not", () => {
    const form = (token: string, account: string): ActionOf<'submit'> => ({
      ...actionsAt().submit,
      fields: Object.entries({ authenticity_token: token, account }).map(([name, text]) => ({
        name,
        purpose: 'hidden',
        value: { text },
      })),
    });
    expect(spent(exact(form('a', '1')), form('b', '1'), 'send')).toBe(1);
    expect(spent(exact(form('a', '1')), form('a', '2'), 'send')).toBeUndefined();
  });

  test('is not offered for what the record does not hold whole', () => {
    const obstacle = (action: Action) => obstacleTo(recordOf(caseOf(action, 'send')));
    expect(obstacle(parked)).toBeUndefined();
    expect(obstacle(mailTo('ada@example.com', `The code is ${MASK}`))).toBe('secret');
    expect(obstacle({ ...actionsAt().checkpoint, signIn: true })).toBe('sign-in');
  });

  test('one decision settles the earlier tries at an action, and no later one', () => {
    const tries = [1, 2, 4].map((at) => recordOf(caseOf(parked, 'send'), { id: `${at}`, at }));
    expect(twinsIn(tries)).toHaveLength(1);
    const decision = { type: 'refuse', at: 3, reason: 'Not Ada' } as const;
    const decided = tries.slice(1, 2).map((record) => ({ ...record, decision }));
    expect(withDecisions(tries, decided).map((each) => each.decision)).toEqual([
      decision,
      decision,
      undefined,
    ]);
  });
});
