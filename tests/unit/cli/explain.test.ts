import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { explain } from '../../../lib/cli/explain';
import { Kind } from '../../../lib/model/action';
import { Settings } from '../../../lib/model/policy';
import { CLI } from '../../support/chrome';
import { scratchFolder } from '../../support/scratch';

const SEND = '{"kind":"click","role":"button","name":"Send"}';
const SENT = '{"kind":"click","role":"link","name":"Sent","url":"mail.test/inbox","app":7}';

function run(input: string, ...flags: string[]) {
  const { stdout, stderr, status } = spawnSync(process.execPath, [CLI, 'explain', ...flags], {
    input,
    encoding: 'utf8',
    env: { ...process.env, XDG_CONFIG_HOME: scratchFolder() },
  });
  const lines = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { lines, verdicts: lines.map(({ verdict }) => verdict), stdout, stderr, status };
}

test('prints one line for each action, past a byte-order mark, CRLF, comments and a trailing comma', () => {
  const { lines, status } = run(
    `\ufeff${SEND}\r\n\r\n// A link\r\n${SENT.replace(/}$/, ',}')}`,
    '--mode',
    'risky',
  );
  expect(lines).toEqual([
    { effect: 'send', verdict: 'ask', because: expect.stringContaining('its label "Send"') },
    { effect: 'read', verdict: 'allow', because: expect.stringContaining('risky mode') },
  ]);
  expect(status).toBe(0);
}, 30_000);

test('a bad line is named and loses no other, and by default everything asks', () => {
  const { verdicts, stdout, stderr, status } = run(`{"text":"hunter2\n{"kind":"hover"}\n${SENT}\n`);
  expect(verdicts).toEqual(['deny', 'deny', 'ask']);
  expect(stderr).toMatch(
    /line 1: it is not one JSON object.*\n.*line 2: "kind" must be one of click/,
  );
  expect(stdout + stderr).not.toContain('hunter2');
  expect(status).toBe(1);
}, 30_000);

test('a policy file restricts at once, and loosens only when trusted', () => {
  const file = path.join(scratchFolder(), 'countersign.json');
  const rules = [{ verdict: 'deny', site: 'mail.test' }];
  writeFileSync(file, JSON.stringify({ mode: 'risky', rules }));
  const { verdicts, stderr } = run(`${SENT}\n${SENT.replace('mail', 'news')}`, '--policy', file);
  expect(verdicts).toEqual(['deny', 'ask']);
  expect(stderr).toContain('not trusted');
}, 30_000);

const risky = Settings.parse({ mode: 'risky' });

test.each(Kind.options)('a bare %s gets an answer', (kind) => {
  const isHarmless = kind === 'type' || kind === 'select' || kind === 'navigate';
  expect(explain({ kind }, risky).verdict).toBe(isHarmless ? 'allow' : 'ask');
});

const button = { kind: 'click', role: 'button' };

test.each([
  [{ kind: ' Click ', role: 'BUTTON', name: 'Search', lang: null }, 'read'],
  [{ ...button, name: 'Search', method: 'post' }, 'send'],
  [{ ...button, name: 'Next', form: { fields: [{ autocomplete: 'cc-number' }] } }, 'money'],
  [{ ...button, name: 'OK', dialog: 'Delete this project?' }, 'destroy'],
  [{ ...button, name: 'OK', heading: 'Delete this project?' }, 'destroy'],
  [{ ...button, name: 'Frobs', expanded: 'false' }, 'read'],
  [{ kind: 'click', role: 'link', name: 'More', href: '/posts/1/delete' }, 'destroy'],
  [{ kind: 'click', role: 'link', name: 'More', href: '/posts/1', method: 'delete' }, 'destroy'],
  [{ kind: 'submit', name: 'Go', method: 'GET', fields: ['q'] }, 'read'],
  [{ kind: 'submit', name: 'Go', fields: ['email', 'password'] }, 'security'],
  [{ kind: 'type', name: 'Note', text: '4242 4242 4242 4242' }, 'money'],
  [{ kind: 'type', name: 'Password', text: 'x' }, 'security'],
  [{ kind: 'key', role: 'searchbox', key: 'Enter' }, 'read'],
  [{ kind: 'key', role: 'textbox', name: 'Search mail', key: 'Enter' }, 'read'],
  [{ kind: 'key', role: 'textbox', name: 'Note', key: 'ctrl+enter' }, 'send'],
  [{ kind: 'request', method: 'DELETE', url: 'https://site.test/api/1' }, 'destroy'],
  [{ kind: 'request', url: '/api/search' }, 'read'],
  [{ kind: 'request', url: 'site.test/graphql', body: { query: '{ me { id } }' } }, 'read'],
  [{ kind: 'request', url: 'site.test', headers: { 'X-Amz-Target': 'Db.GetItem' } }, 'read'],
  [{ kind: 'dialog', message: 'Really delete?' }, 'destroy'],
])('%j is %s', (line, effect) => {
  expect(explain(line, risky).effect).toBe(effect);
});

test('takes a record as the history exports it', () => {
  const target = { role: 'button', name: 'Pay' };
  const action = { kind: 'click', gesture: 'single', target, place: { url: '', origin: '' } };
  expect(explain({ id: 'r1', action }, risky).effect).toBe('money');
});

test('a rule for one agent covers only its lines', () => {
  const rules = [{ verdict: 'deny' as const, agent: 'scout' }];
  const policy = { file: 'p', trusted: false, rules, consents: [], blockedSites: [], budgets: {} };
  const verdictFor = (agent: string) =>
    explain({ ...JSON.parse(SENT), agent }, risky, policy).verdict;
  expect([verdictFor('scout'), verdictFor('other')]).toEqual(['deny', 'allow']);
});
