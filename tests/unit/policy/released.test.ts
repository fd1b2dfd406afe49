// Commit 5d98475 wrote this export. It is also a policy file of version 1.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { loadPolicy } from '../../../lib/host/policy-file';
import { exportRules, parseRulesFile } from '../../../lib/policy/files/rules-file';
import { judge } from '../../../lib/policy/judge';
import { actionsAt, caseOf, SHOP } from './samples';

const file = fileURLToPath(new URL('../../fixtures/released/rules-export.json', import.meta.url));
const text = readFileSync(file, 'utf8');
const written = JSON.parse(text);

test('an export of version 1 opens whole, and is exported as it was', async () => {
  expect(parseRulesFile(text)).toEqual({ ok: true, rules: written.rules, ignored: [] });
  expect((await loadPolicy(file)).rules).toEqual(written.rules);
  expect(JSON.parse(exportRules(written.rules))).toEqual(written);
});

test('its "Always allow" from a send still covers every click on the site', () => {
  const other = actionsAt(SHOP, 'Another').click;
  expect(judge(caseOf(other, 'send', { rules: written.rules })).verdict).toBe('allow');
});
