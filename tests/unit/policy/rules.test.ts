import { describe, expect, test } from 'vitest';
import type { RuleTerms } from '../../../lib/model/policy';
import { parseExpiry } from '../../../lib/policy/expiry';
import { exportRules, parseRulesFile } from '../../../lib/policy/files/rules-file';
import { judge } from '../../../lib/policy/judge';
import { ruleFor } from '../../../lib/policy/rule-for';
import { normaliseRule, sameTerms } from '../../../lib/policy/rules';
import { actionsAt, caseOf, classified, FUTURE, recordOf } from './samples';

const allow: RuleTerms = { verdict: 'allow', site: 'example.com' };

describe('normalising', () => {
  test('gives one form to what means the same', () => {
    const written: RuleTerms = {
      expires: '2027-01-31',
      methods: ['put', ' Post', 'PUT'],
      kinds: ['request', 'click', 'click'],
      site: ' HTTP://Example.com/a ',
      agent: ' helper ',
      verdict: 'allow',
    };
    const rule: RuleTerms = {
      ...allow,
      kinds: ['click', 'request'],
      methods: ['POST', 'PUT'],
      agent: 'helper',
      expires: '2027-01-31T23:59:59.999Z',
    };
    expect(normaliseRule(written)).toEqual({ ok: true, rule });
    expect(sameTerms(written, rule)).toBe(true);
    expect(sameTerms(written, { ...rule, agent: 'another' })).toBe(false);
  });

  test('a name matches however its accents were typed', () =>
    expect(sameTerms({ ...allow, project: 'cafe\u0301' }, { ...allow, project: 'café' })).toBe(
      true,
    ));

  test.each<[Partial<RuleTerms>, string]>([
    [{ site: undefined }, 'no-site'],
    [{ site: '' }, 'empty'],
    [{ site: '*.com' }, 'public-suffix'],
    [{ kinds: [] }, 'empty-list'],
    [{ agent: ' ' }, 'blank'],
    [{ methods: ['PSOT'] }, 'method'],
    [{ methods: ['POST'], kinds: ['click'] }, 'methods-need-request'],
    [{ tool: 'run' }, 'tool-stands-alone'],
    [{ expires: 'tomorrow' }, 'expiry'],
  ])('rejects %j as %s', (fault, cause) =>
    expect(normaliseRule({ ...allow, ...fault })).toMatchObject({ ok: false, cause }),
  );

  test.each([
    ['2027-01-31', '2027-01-31T23:59:59.999Z'],
    [' 2027/1/5 ', '2027-01-05T23:59:59.999Z'],
    ['2027-01-31 9:30', '2027-01-31T09:30:00.000Z'],
    ['2027-01-31t18:00:00z', '2027-01-31T18:00:00.000Z'],
    ['2027-01-31 18:00 +0100', '2027-01-31T17:00:00.000Z'],
    ['2027-01-31T18:00:00.5-05:00', '2027-01-31T23:00:00.500Z'],
    ['01/02/2027', undefined],
    ['2027-02-30', undefined],
    ['never', undefined],
  ])('reads the expiry %j as %s', (text, instant) => expect(parseExpiry(text)).toBe(instant));
});

describe('"Always allow" and remedies', () => {
  const { click, tool, checkpoint, question } = actionsAt('http://localhost:3000');
  const rule: RuleTerms = { verdict: 'allow', site: 'localhost:3000', effects: ['read', 'write'] };

  test('make a rule for reading and writing on that site', () => {
    expect(ruleFor(click, classified('write'))).toEqual(rule);
    expect(ruleFor(actionsAt().click, classified('write'))?.site).toBe('https://shop.example');
    expect(ruleFor(tool, classified('unknown'))).toEqual({
      verdict: 'allow',
      kinds: ['tool'],
      tool: 'run_code',
    });
  });

  test('a rule made from a send covers sends and whatever milder its control does', () => {
    const rules = [ruleFor(click, classified('send'))].filter((each) => !!each);
    for (const effect of ['send', 'write', 'unknown'] as const)
      expect(judge(caseOf(click, effect, { rules })).verdict).toBe('allow');
  });

  test('make no rule where none could hold', () => {
    expect(ruleFor(click, classified('money'))).toBeUndefined();
    for (const action of [checkpoint, question, actionsAt('null').click])
      expect(ruleFor(action, classified('write'))).toBeUndefined();
  });

  test('name a rule, a consent or a person', () => {
    const remedy = (...args: Parameters<typeof caseOf>) => recordOf(caseOf(...args)).remedy;
    const person = { by: 'person' };
    expect(remedy(click, 'write')).toEqual({ by: 'rule', rule });
    expect(remedy(click, 'money')).toEqual({ by: 'consent', effect: 'money', site: rule.site });
    expect(remedy(click, 'destroy', { classification: classified('destroy', true) })).toEqual(
      person,
    );
    expect(remedy(click, 'write', { rules: [{ verdict: 'ask' }] })).toEqual(person);
    expect(remedy({ ...actionsAt().request, url: 'https://api.shop.example' }, 'write')).toEqual({
      by: 'rule',
      rule: {
        ...rule,
        site: 'https://shop.example',
        kinds: ['request'],
        methods: ['POST'],
        address: 'https://api.shop.example/',
      },
    });
  });
});

describe('the rules file', () => {
  const rules: RuleTerms[] = [
    { ...allow, kinds: ['click'], project: 'site', expires: FUTURE },
    { verdict: 'deny', kinds: ['upload'] },
  ];
  const messageFor = (text: string) => {
    const parsed = parseRulesFile(text);
    if (parsed.ok) return 'accepted';
    const { line, column, message } = parsed.fault;
    return `Line ${line}, column ${column}: ${message}`;
  };

  test('an export holds terms only, no session rule, and imports as it was', () => {
    const stored = rules.map((rule) => ({ ...rule, id: 'r1', uses: 3 }));
    const text = exportRules([...stored, { ...allow, session: 's1' }]);
    expect(JSON.parse(text)).toEqual({ version: 1, rules });
    expect(parseRulesFile(text)).toEqual({ ok: true, rules, ignored: [] });
  });

  test("takes a bare list, and a policy file's rules", () => {
    expect(parseRulesFile(JSON.stringify(rules))).toMatchObject({ rules });
    expect(parseRulesFile(JSON.stringify({ mode: 'risky', rules, blockedSites: [] }))).toEqual({
      ok: true,
      rules,
      ignored: ['mode', 'blockedSites'],
    });
  });

  test('takes a file as editors save it', () => {
    const text = '\ufeff// mine\r\n[{"verdict": "Allow", /* ok */ "site": "Example.com",},]\r\n';
    expect(parseRulesFile(text)).toMatchObject({ rules: [allow] });
  });

  test.each([
    ['', 'the file is empty'],
    ['{}', '"rules": is missing'],
    ['null', 'must be an object'],
    ['{"version": 3, "rules": []}', '"version": must be the number 1'],
    ['```json\n[]\n```', '"```json" is unexpected'],
    ['[{"verdict": "deny"},\n {"verdict": "allow", "site": "*.com"}]', 'Line 2, column 31: rule 2'],
    ['[{"verdict": "permit"}]', 'rule 1, "verdict": "permit" is not one of allow, ask, deny'],
    ['[{"verdict": "deny", "kinds": "click"}]', 'rule 1, "kinds": must be a list'],
    ['[{"verdict": "deny", "session": "s1"}]', 'rule 1: unknown key "session"'],
    ['[{"verdict": "deny", "verdict": "allow"}]', 'rule 1, "verdict": is written twice'],
    ['[{"verdict": "deny"} {}]', 'column 22: not valid JSON: a comma is missing'],
    ['[{“verdict”: “deny”}]', 'straight double quotes'],
  ])('rejects %j with %j', (text, message) => expect(messageFor(text)).toContain(message));

  test('refuses a file past its limits', () => {
    expect(messageFor('['.repeat(100_000))).toContain('nested too deeply');
    expect(messageFor(`[${' '.repeat(5_000_000)}]`)).toContain('longer than');
  });
});
