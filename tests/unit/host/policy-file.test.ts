import { mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { loadPolicy } from '../../../lib/host/policy-file';
import { storeTrust } from '../../../lib/host/trust-store';
import { exportRules } from '../../../lib/policy/files/rules-file';

let folder: string;
let file: string;

beforeEach(async () => {
  folder = await mkdtemp(path.join(tmpdir(), 'countersign-policy-'));
  file = path.join(folder, 'countersign.json');
  vi.stubEnv('XDG_CONFIG_HOME', path.join(folder, 'config'));
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(folder, { recursive: true });
});

const load = (content: string | Uint8Array) =>
  writeFile(file, content).then(() => loadPolicy(file));
const trust = async (which = file) => storeTrust(which, await readFile(which));

test('a file as people write and save it loads normalised', async () => {
  const text = `\ufeff// Staging only
    { "$schema": "./countersign.schema.json", "mode": "Risky",
      "rules": [{ "verdict": "allow", "site": "http://LocalHost:3000/", "methods": ["post",], },],
      /* until the demo */
      "consents": [{ "effect": "destroy", "sites": [" Staging.example "], "expires": "2020-01-31" }],
      "blockedSites": ["*.Bank.example"], "budgets": { "sends": 0 },
    }`.replaceAll('\n', '\r\n');
  expect(await load(text)).toEqual({
    file,
    trusted: false,
    mode: 'risky',
    rules: [{ verdict: 'allow', site: 'localhost:3000', kinds: ['request'], methods: ['POST'] }],
    consents: [
      { effect: 'destroy', sites: ['staging.example'], expires: '2020-01-31T23:59:59.999Z' },
    ],
    blockedSites: ['*.bank.example'],
    budgets: { sends: 0 },
  });
});

test('every part is optional, and an export of rules is a policy file', async () => {
  expect(await load('{}')).toMatchObject({ rules: [], consents: [], blockedSites: [] });
  const rules = [{ verdict: 'deny' as const, site: 'a.example' }];
  expect(await load(exportRules(rules))).toMatchObject({ rules });
});

const consent = (rest: string) => `{"consents": [\n{"effect": "destroy", ${rest}}]}`;

test.each([
  ['{\r\n  "blocked": []\r\n}', '2:3: unknown key "blocked"; the keys are'],
  ['{"__proto__": {}}', '1:2: unknown key "__proto__"'],
  ['{"budgets": {"send": 1}}', '1:14: "budgets": unknown key "send"'],
  ['{"rules": [{"verdikt": "deny"}]}', '1:13: rule 1: unknown key "verdikt"'],
  ['{"rules": [{"verdict": "allow"}]}', '1:12: rule 1, "site": an allow rule needs'],
  ['{"blockedSites": ["a.com"],\n"blockedSites": []}', '2:1: "blockedSites": is written twice'],
  ['{"blockedSites": ["a.com", "*.com"]}', '1:28: blocked site 2: "*.com" is a wildcard over'],
  ['{"budgets": {"sends": -1}}', '1:23: "budgets", "sends": must be at least 0'],
  ['{"budgets": {"sends": 1.5}}', '1:23: "budgets", "sends": must be a whole number'],
  ['{"mode": "risky"\n "rules": []}', '2:2: not valid JSON: a comma is missing'],
  ['[]', '1:1: must be an object'],
  [consent('"sites": ["a.com"]'), '2:1: consent 1, "expires": is missing'],
  [consent('"sites": [], "expires": "2030-01-01"'), '2:32: consent 1, "sites": must not be empty'],
  [consent('"sites": ["a.com"], "expires": "01/02/2030"'), '2:54: consent 1, "expires": "01/02'],
  [consent('"sites": ["a.com"], "until": "2030-01-01"'), '2:43: consent 1: unknown key "until"'],
  ['{"\\u001b[2J": 1}', '1:2: unknown key "⟨U+001B⟩[2J"'],
])('%j stops the launch at %s', async (text, fault) => {
  await expect(load(text)).rejects.toThrow(`${file}:${fault}`);
});

test('a file that cannot be read names the cause', async () => {
  await expect(loadPolicy(file)).rejects.toThrow(`${file}: it does not exist`);
  await expect(loadPolicy(folder)).rejects.toThrow('it is a folder');
  await expect(load(Buffer.from('\ufeff{}', 'utf16le'))).rejects.toThrow('Save it as UTF-8');
});

test('trust holds for the last trusted content only', async () => {
  await load('{"mode": "risky"}');
  await trust();
  expect((await loadPolicy(file)).trusted).toBe(true);
  expect((await load('{"mode": "everything"}')).trusted).toBe(false);
  await trust();
  expect((await load('{"mode": "risky"}')).trusted).toBe(false);
});

test("a link to another trusted file does not borrow that file's trust", async () => {
  const other = path.join(folder, 'other.json');
  await writeFile(other, '{"mode": "risky"}');
  await trust(other);
  await symlink(other, file);
  expect((await loadPolicy(file)).trusted).toBe(false);
});

test('what a trusted file restricted still applies after an edit, until that is trusted', async () => {
  const deny = { verdict: 'deny', kinds: ['upload'] };
  const restricts = { mode: 'everything', blockedSites: ['bank.example'], budgets: { sends: 2 } };
  const rules = [deny, { verdict: 'allow', site: 'shop.example' }];
  await load(`\ufeff${JSON.stringify({ ...restricts, rules })}`);
  await trust();
  expect(await load('{"mode": "risky", "budgets": {"sends": 9}}')).toMatchObject({
    ...restricts,
    rules: [deny],
    trusted: false,
  });
  await trust();
  expect(await loadPolicy(file)).toMatchObject({ mode: 'risky', blockedSites: [], rules: [] });
});
