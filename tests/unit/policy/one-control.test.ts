import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Action } from '../../../lib/model/action';
import type { Effect } from '../../../lib/model/effect';
import type { RuleTerms } from '../../../lib/model/policy';
import { addressFits, parseAddress, patternFor } from '../../../lib/policy/address-pattern';
import { exportRules, parseRulesFile } from '../../../lib/policy/files/rules-file';
import { rulesInForce } from '../../../lib/policy/judge';
import { readsByRule, ruleCovers } from '../../../lib/policy/match';
import { readingRuleFor, restrictionFor, ruleFor } from '../../../lib/policy/rule-for';
import { describeRule, normaliseRule } from '../../../lib/policy/rules';
import {
  actionsAt,
  anyAction,
  anyEffect,
  caseOf,
  classified,
  policyWith,
  requestOf,
  SHOP,
} from './samples';

const button = (name: string, origin = SHOP) => actionsAt(origin, name).click;

/** Which of the others "Always allow" on the first would cover. */
function covered(from: Action, effect: Effect, others: Action[]) {
  const rule = ruleFor(from, classified(effect));
  return others.map((other) => !!rule && ruleCovers(rule, other, effect));
}

describe('"Always allow"', () => {
  test('from a send covers that control only', () => {
    const like = button('Like (12)');
    const asLink = { ...like, target: { role: 'link', name: 'Like' } };
    const others = [
      button('like (13)'),
      button('Send'),
      asLink,
      button('Like', 'https://a.example'),
    ];
    expect(covered(like, 'send', others)).toEqual([true, false, false, false]);
  });

  test('from a write covers reading and writing on the site, and no more', () => {
    const { click, type } = actionsAt();
    const rule = ruleFor(type, classified('write'));
    const effects = ['read', 'write', 'unknown', 'send'] as const;
    expect(effects.filter((effect) => rule && ruleCovers(rule, click, effect))).toEqual([
      'read',
      'write',
    ]);
  });

  test('tells icons, keys and questions apart', () => {
    const { click, key, dialog } = actionsAt();
    const icon = (icon?: string) => ({ ...click, target: { role: 'button', name: '', icon } });
    expect(covered(icon('star'), 'unknown', [icon('star'), icon('bolt'), icon()])).toEqual([
      true,
      false,
      false,
    ]);
    expect(covered(icon(), 'unknown', [icon(), icon('bolt')])).toEqual([true, false]);
    expect(covered(key, 'unknown', [key, { ...key, keys: ['Enter', 'e'] }])).toEqual([true, false]);
    expect(covered(dialog, 'unknown', [{ ...dialog, message: { text: 'Other?' } }])).toEqual([
      false,
    ]);
  });

  test("covers a form's button and destination, whatever its ids", () => {
    const form = (destination: string, name = 'Comment') => {
      const { submit } = actionsAt(SHOP, name);
      return { ...submit, form: { ...submit.form, destination } };
    };
    const others = [
      form(`${SHOP}/issues/8/comments`),
      form(`${SHOP}/issues/8/comments`, 'Close'),
      form(`${SHOP}/issues/new/comments`),
      form('https://a.example/issues/8/comments'),
    ];
    expect(covered(form(`${SHOP}/issues/7/comments`), 'send', others)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test("covers a request's method, address and operation, also on another site", () => {
    const call = (line: string, ...methods: string[]) =>
      requestOf(
        line,
        methods.map((method) => ({ method })),
      );
    const api = 'https://api.example/v1/rpc';
    const others = [
      call(`POST ${api}?t=1`, 'like'),
      call(`PUT ${api}`, 'like'),
      call(`POST ${api}`, 'like', 'share'),
      call(`POST ${api}`),
      call('POST /v1/rpc', 'like'),
    ];
    expect(covered(call(`POST ${api}`, 'like'), 'send', others)).toEqual([
      true,
      false,
      false,
      false,
      false,
    ]);
  });

  test('and a restriction cover the action that they came from, also after an export', () => {
    const named = fc.string({ unit: 'grapheme' }).map((name) => button(name));
    const addressed = fc
      .webUrl({ withQueryParameters: true })
      .map((url) => requestOf(`POST ${url}`, {}));
    fc.assert(
      fc.property(fc.oneof(anyAction, named, addressed), anyEffect, (action, effect) => {
        const rules = [
          ruleFor(action, classified(effect)),
          restrictionFor('deny', action, classified(effect)),
        ].filter((rule) => !!rule);
        expect(parseRulesFile(exportRules(rules))).toMatchObject({ rules });
        for (const rule of rules) expect(ruleCovers(rule, action, effect)).toBe(true);
      }),
    );
  });
});

test('a name and a key match as people type them', () => {
  const denies = (terms: Partial<RuleTerms>, action: Action) =>
    ruleCovers({ verdict: 'deny', ...terms }, action, 'send');
  expect(denies({ control: { name: "j'aime..." } }, button('\u200eJ’aime…'))).toBe(true);
  const chord = { ...actionsAt().key, keys: ['Control+Shift+Enter'] };
  expect(
    ['shift + ctrl + return', 'Ctrl+Enter'].map((key) => denies({ keys: [key] }, chord)),
  ).toEqual([true, false]);
});

describe('an address', () => {
  test.each([
    ['/posts/7/like?t=1', '/posts/{id}/like'],
    ['/api/v2/oauth2/3f2b8c1e-0000-4000-8000-aaaaaaaaaaaa', '/api/v2/oauth2/{id}'],
    ['/index.php?action=vote&id=7', '/index.php?action=vote'],
    ['/?rest_route=/wp/v2/posts/7', '/?rest_route=/wp/v2/posts/{id}'],
    ['/indexes/*/caf%C3%A9', '/indexes/%2A/café'],
  ])('%s gives the pattern %s', (path, pattern) => {
    expect(patternFor(SHOP + path, 'shop.example')).toBe(pattern);
    expect(addressFits(pattern, SHOP + path, false)).toBe(true);
  });

  test.each([
    ['/posts/{id}', '/posts/7/', true, true],
    ['/posts/{id}', '/posts/all', false, true],
    ['/posts/*', '/posts/7/delete', false, false],
    ['/posts/**', '/posts/7/like', true, true],
    ['/posts/**', '/posts/../admin', false, false],
    ['/admin', '//Admin', false, true],
    ['/?do=like', '/?do=like&do=ban', false, true],
    ['/?do=like', '/', false, false],
    ['example/a', '/a', false, false],
  ])('%s and %s: grants %s, restricts %s', (pattern, path, ...fits) =>
    expect([false, true].map((widely) => addressFits(pattern, SHOP + path, widely))).toEqual(fits),
  );

  test.each([
    [' /posts/:id/like/ ', '/posts/{id}/like'],
    ['/users/{userId}#top', '/users/{id}'],
    ['HTTPS://API.example.com/v1/**', 'https://api.example.com/v1/**'],
    ['localhost:3000/a', 'localhost:3000/a'],
    ['api/search', 'Start with "/"'],
    ['index.php?do=x', 'Start a path with "/"'],
    ['', 'Start with "/"'],
    ['/api*', 'Between slashes'],
    ['/**/like', 'Between slashes'],
  ])('written as %j is %j', (text, expected) => {
    const parsed = parseAddress(text);
    if (parsed.ok) expect(parsed.address).toBe(expected);
    else expect(parsed.message).toContain(expected);
  });
});

describe('"This only reads"', () => {
  const rules = [readingRuleFor(requestOf('POST /boards/7/data', { page: 1 }))].filter(
    (each) => !!each,
  );

  test('makes a rule for that address and operation', () => {
    expect(rules.map(describeRule)).toEqual([
      'allow request (POST) to /boards/{id}/data as a read on https://shop.example',
    ]);
    expect(readsByRule(rules, requestOf('POST /boards/8/data', { page: 2 }))).toBe(true);
  });

  test.each([
    ['PUT /boards/7/data', {}],
    ['POST /boards/7/other', {}],
    ['POST /boards/7/data', { action: 'frobnicate' }],
    ['POST /boards/7/data', { deleted: true }],
    ['POST /boards/7/data', { status: 'published' }],
    ['POST /boards/7/data', { save: true }],
  ])('does not hold for %s %j', (line, body) =>
    expect(readsByRule(rules, requestOf(line, body))).toBe(false),
  );

  test.each([
    ['DELETE /a', {}],
    ['POST /checkout', {}],
    ['POST /sync', '\u0000\u0001'],
    ['POST /graphql', { query: 'mutation { frobnicate }' }],
    ['WEBSOCKET /live', { a: 1 }],
  ])('is not offered for %s %j', (line, body) =>
    expect(readingRuleFor(requestOf(line, body))).toBeUndefined(),
  );

  test('counts in a policy file only once that is trusted', () => {
    const inForce = (trusted: boolean) =>
      rulesInForce(caseOf(button('Go'), 'read', { policy: policyWith(trusted, { rules }) }));
    expect([inForce(true), inForce(false)]).toEqual([rules, []]);
  });
});

test.each<[Partial<RuleTerms>, string]>([
  [{ kinds: ['click'], address: '/a' }, 'term-needs-kind'],
  [{ control: { name: 'Go' }, operations: ['a'] }, 'term-needs-kind'],
  [{ operations: [] }, 'empty-list'],
  [{ reads: true }, 'reads'],
  [{ verdict: 'deny', address: '/a', reads: true }, 'reads'],
])('the terms %j make no rule', (terms, cause) =>
  expect(normaliseRule({ verdict: 'allow', site: 'a.example', ...terms })).toMatchObject({ cause }),
);

test('an export is of version 2 once an older build could not read it whole', () => {
  const versionOf = (effect: Effect) =>
    JSON.parse(exportRules([ruleFor(button('Go'), classified(effect))].filter((each) => !!each)))
      .version;
  expect([versionOf('write'), versionOf('send')]).toEqual([1, 2]);
});
