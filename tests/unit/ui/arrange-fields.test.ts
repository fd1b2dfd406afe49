import { expect, test } from 'vitest';
import type { Field } from '../../../lib/model/value';
import { type Arranged, arrangeBody, arrangeForm } from '../../../lib/ui/arrange-fields';
import { textChanges } from '../../../lib/ui/text-changes';
import { requestTo } from '../../support/sample-actions';

const field = (name: string, text: string, more?: Partial<Field>): Field => ({
  name,
  purpose: 'text',
  value: { text },
  ...more,
});
const names = ({ shown, folded }: Arranged) =>
  [shown, folded].map((each) => each.map(({ name }) => name).join(' '));
const token = field('token', 'x', { purpose: 'hidden' });
const typed = { was: { text: '' } };

test('what the agent changed is shown, also in a hidden field, and the rest is folded', () => {
  const fields = [
    token,
    field('a', '1'),
    field('b', '2', typed),
    field('c', '3', { ...typed, purpose: 'hidden' }),
  ];
  expect(names(arrangeForm(fields))).toEqual(['b c', 'token a']);
});

test('with nothing changed, the fields that a person could read are shown', () => {
  expect(names(arrangeForm([token, field('a', '1'), field('b', '')]))).toEqual(['a', 'token b']);
  expect(names(arrangeForm([token]))).toEqual(['token', '']);
});

test('a field that the message tells already is folded, unless it overwrites or says more', () => {
  const recipients = ['a@x.test', 'b@x.test'].map((text) => ({ label: 'To', value: { text } }));
  const message = { recipients, subject: { text: 'Hi' }, attachments: [] };
  const fields = [
    field('to', 'a@x.test, b@x.test', typed),
    field('bcc', 'a@x.test, c@x.test', typed),
    field('subject', 'Hi', { was: { text: 'Hello' } }),
  ];
  expect(names(arrangeForm(fields, message))).toEqual(['bcc subject', 'to']);
});

test('a long body folds what was not typed, unless the request disagrees with its cause', () => {
  const fields = [...'abcdefghi'].map((name) => ({
    name,
    value: { text: '1' },
    typed: name === 'e',
  }));
  expect(names(arrangeBody(requestTo('POST', '/', { fields })))).toEqual(['e', 'a b c d f g h i']);
  const cause = { by: 'allowed', disagrees: 'other-recipients' } as const;
  expect(names(arrangeBody(requestTo('POST', '/', { fields, cause })))).toEqual([
    'e a b c d f g h i',
    '',
  ]);
});

test('the edits of a long text spell out both texts, and skip only what is the same', () => {
  const old = Array.from({ length: 200 }, (_, n) => `word${n}`).join(' ');
  const next = `${old.replace('word50 ', 'other ')}\nmore`;
  const edits = textChanges(old, next) ?? [];
  const without = (...left: string[]) =>
    edits.flatMap(({ is, text }) => (left.includes(is) ? [] : text)).join('');
  expect([without('added'), without('removed')]).toEqual([old, next]);
  expect(without('skipped').length).toBeLessThan(old.length / 4);
  expect([textChanges('a', 'b'), textChanges(old, old.toUpperCase())]).toEqual([
    undefined,
    undefined,
  ]);
});
