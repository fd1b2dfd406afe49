import { expect, test } from 'vitest';
import type { Action } from '../../../lib/model/action';
import type { Effect } from '../../../lib/model/effect';
import type { Mode } from '../../../lib/model/policy';
import { type Case, judge } from '../../../lib/policy/judge';
import { modeFor } from '../../../lib/policy/mode';
import { actionsAt, caseOf, policyWith, SHOP, settingsWith } from './samples';

const { click, key, select, drag, submit, upload, dialog, request, tool } = actionsAt();
const linkTo = (href: string) => ({ ...click, target: { role: 'link', name: 'Vote', href } });
const writing = (text: string) => ({
  ...click,
  stakes: { message: { recipients: [], attachments: [], body: { text } } },
});

function fateOf(action: Action, effect: Effect, more?: Partial<Case>) {
  const settings = settingsWith({ mode: 'outgoing' });
  const { verdict, because } = judge(caseOf(action, effect, { settings, canTry: true, ...more }));
  return because.tried ? 'tried' : verdict;
}

test.each<[string, Action, Effect, string]>([
  ['a write', click, 'write', 'allow'],
  ['a click', click, 'unknown', 'tried'],
  ['a key', key, 'unknown', 'tried'],
  ['a choice', select, 'unknown', 'tried'],
  ['a drag', drag, 'unknown', 'tried'],
  ['Reply with nothing written', writing(' '), 'send', 'tried'],
  [
    'Reply beside a filter',
    { ...click, stakes: { fields: [{ name: 'type', purpose: 'choice', value: { text: 'All' } }] } },
    'send',
    'tried',
  ],
  ['Reply with a message', writing('Hello'), 'send', 'ask'],
  ...['Send', 'Envoyer', 'Jetzt senden', '送信'].map((name): [string, Action, Effect, string] => [
    name,
    actionsAt(SHOP, name).click,
    'send',
    'ask',
  ]),
  ...['Forward', 'Répondre', 'Reenviar', '返信'].map((name): [string, Action, Effect, string] => [
    name,
    actionsAt(SHOP, name).click,
    'send',
    'tried',
  ]),
  ['a link that a script handles', linkTo(`${SHOP}/page#`), 'unknown', 'tried'],
  ['a link that acts by a GET', linkTo(`${SHOP}/vote?id=3`), 'unknown', 'ask'],
  ['a link to another program', linkTo('tel:123'), 'unknown', 'ask'],
  ['pasting', { ...key, keys: ['Control+v'] }, 'unknown', 'ask'],
  ['Delete', click, 'destroy', 'ask'],
  ['a submission', submit, 'unknown', 'ask'],
  ['an upload', upload, 'send', 'ask'],
  ['a confirmation', dialog, 'unknown', 'ask'],
  ['a request', request, 'unknown', 'ask'],
  ['a tool', tool, 'unknown', 'ask'],
])('outgoing mode and %s', (_, action, effect, fate) => expect(fateOf(action, effect)).toBe(fate));

test('nothing is tried where the gate cannot hold what leaves, or against a rule', () => {
  expect(fateOf(click, 'unknown', { canTry: false })).toBe('ask');
  expect(fateOf(click, 'unknown', { rules: [{ verdict: 'ask' }] })).toBe('ask');
  expect(fateOf(click, 'unknown', { settings: settingsWith({ mode: 'risky' }) })).toBe('ask');
});

test.each<[Mode, Mode, boolean, Mode]>([
  ['everything', 'outgoing', true, 'outgoing'],
  ['everything', 'outgoing', false, 'everything'],
  ['risky', 'outgoing', false, 'risky'],
  ['outgoing', 'risky', false, 'risky'],
])('the setting %s and a file with %s (trusted: %s) give %s', (setting, mode, trusted, expected) =>
  expect(modeFor(settingsWith({ mode: setting }), policyWith(trusted, { mode }))).toBe(expected),
);
