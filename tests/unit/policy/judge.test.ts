import { describe, expect, test } from 'vitest';
import type { Action } from '../../../lib/model/action';
import { Effect, GraveEffect } from '../../../lib/model/effect';
import type { Consent, Policy } from '../../../lib/model/policy';
import { budgetsFor } from '../../../lib/policy/budgets';
import { type Case, judge } from '../../../lib/policy/judge';
import type { JudgedRule } from '../../../lib/policy/match';
import {
  actionsAt,
  caseOf,
  classified,
  FUTURE,
  PAST,
  placeAt,
  policyWith,
  SHOP,
  settingsWith,
} from './samples';

const { click, type, key, submit, request, credentials, tool, checkpoint, question } = actionsAt();
const site = 'shop.example';
const allow: JudgedRule = { verdict: 'allow', site };
const deny: JudgedRule = { verdict: 'deny', site };
const consent: Consent = { effect: 'destroy', sites: [site], expires: FUTURE };
const OTHER = 'https://other.example';

function said(action: Action, effect: Effect, more?: Partial<Case>) {
  const { verdict, because } = judge(caseOf(action, effect, more));
  return `${verdict} by ${because.step}`;
}
const under = (rule: JudgedRule, action: Action, effect: Effect = 'write') =>
  judge(caseOf(action, effect, { rules: [rule] })).verdict;

describe('modes', () => {
  test('everything asks for all, and risky lets only read and write pass', () => {
    const passing = (mode: 'everything' | 'risky') =>
      Effect.options.filter((effect) =>
        said(click, effect, { settings: settingsWith({ mode }) }).startsWith('allow'),
      );
    expect(passing('everything')).toEqual([]);
    expect(passing('risky')).toEqual(['read', 'write']);
  });
});

describe('allow rules', () => {
  test('the judgement names the rule, and holds only its terms', () => {
    const { because } = judge(caseOf(click, 'write', { rules: [{ ...allow, id: 'r7' }] }));
    expect(because).toEqual({
      step: 'allow-rule',
      text: 'a rule says to allow any action on shop.example',
      ruleId: 'r7',
      rule: allow,
    });
  });

  test('typing, keys and clicks never cover a submission', () => {
    const rule: JudgedRule = { ...allow, kinds: ['click', 'type', 'key'], effects: Effect.options };
    expect([click, type, key, submit].map((action) => under(rule, action))).toEqual([
      'allow',
      'allow',
      'allow',
      'ask',
    ]);
  });

  test('a send is covered only when named', () => {
    expect(under(allow, click, 'unknown')).toBe('allow');
    expect(under(allow, click, 'send')).toBe('ask');
    expect(under({ ...allow, effects: ['send'] }, click, 'send')).toBe('allow');
    expect(under({ ...allow, effects: ['send'] }, click, 'write')).toBe('ask');
  });

  test.each(GraveEffect.options)('%s asks even when a rule names it', (effect) =>
    expect(under({ ...allow, effects: [effect] }, click, effect)).toBe('ask'),
  );

  test('a rule matches the acting frame, not the page around it', () => {
    expect(under(allow, { ...click, place: placeAt(OTHER, { topOrigin: SHOP }) })).toBe('ask');
    expect(under(allow, { ...click, place: placeAt(SHOP, { topOrigin: OTHER }) })).toBe('allow');
  });

  test('an opaque frame is never allowed, and answers for its page when denied', () => {
    const sandboxed = { ...click, place: { url: 'about:srcdoc', origin: 'null', topOrigin: SHOP } };
    const served = { ...click, place: { url: `${SHOP}/upload.html`, origin: 'null' } };
    expect([under(allow, sandboxed), under(allow, served)]).toEqual(['ask', 'ask']);
    expect([under(deny, sandboxed), under(deny, served)]).toEqual(['deny', 'deny']);
  });

  test.each([
    [{ session: 's1' }, { session: 's2' }],
    [{ agent: 'helper' }, { agent: 'another' }],
    [{ project: 'site' }, { project: 'another' }],
    [{ expires: FUTURE }, { expires: PAST }],
  ])('%j is in reach and %j is not', (inReach, outOfReach) => {
    expect(under({ ...allow, ...inReach }, click)).toBe('allow');
    expect(under({ ...allow, ...outOfReach }, click)).toBe('ask');
  });

  test("a client's own name for itself gives it no agent's rules", () => {
    const session = { id: 's1', client: 'helper' };
    const rules = [{ ...allow, agent: 'helper' }];
    expect(said(click, 'write', { session, rules })).toBe('ask by mode');
  });
});

describe('requests', () => {
  const outward = { ...request, url: `${OTHER}/collect` };

  test('an allow rule must cover both the page and the destination', () => {
    expect(under(allow, request)).toBe('allow');
    expect(under(allow, outward)).toBe('ask');
    expect(under({ ...allow, site: 'other.example' }, outward)).toBe('ask');
    const toApi = { ...request, url: 'https://api.shop.example/' };
    expect(under({ ...allow, site: '*.shop.example' }, toApi)).toBe('allow');
  });

  test('a deny rule needs only one of them', () => {
    expect(under(deny, outward)).toBe('deny');
    expect(under({ ...deny, site: 'other.example' }, outward)).toBe('deny');
  });

  test('methods narrow requests', () => {
    const rule = { ...allow, methods: ['POST'] };
    expect(under(rule, { ...request, method: 'post' })).toBe('allow');
    expect(under(rule, { ...request, method: 'PUT' })).toBe('ask');
    expect(under(rule, click)).toBe('ask');
    expect(under({ ...rule, kinds: ['click', 'request'] }, click)).toBe('allow');
  });
});

describe("tools and the agent's own words", () => {
  test('only its exact name allows a tool', () => {
    expect(under({ verdict: 'allow', tool: 'run_code' }, tool, 'unknown')).toBe('allow');
    expect(under({ verdict: 'allow', tool: 'run' }, tool)).toBe('ask');
    expect(under({ verdict: 'allow', tool: 'run_code' }, click)).toBe('ask');
    expect(under({ ...allow, kinds: ['tool'] }, { ...tool, place: click.place })).toBe('ask');
    expect(said(tool, 'read', { settings: settingsWith({ mode: 'risky' }) })).toBe('ask by mode');
  });

  test.each([checkpoint, question])('a $kind always asks', (action) => {
    const rules: JudgedRule[] = [{ ...allow, kinds: [action.kind] }, { verdict: 'deny' }];
    const settings = settingsWith({ mode: 'risky' });
    expect(said({ ...action, place: click.place }, 'read', { rules, settings })).toBe(
      'ask by always-ask',
    );
  });
});

describe('consents', () => {
  const given = (...consents: Consent[]) => ({ settings: settingsWith({ consents }) });

  test('one lets its effect pass on its sites', () => {
    expect(judge(caseOf(click, 'destroy', given(consent)))).toMatchObject({
      verdict: 'allow',
      because: { step: 'consent', consent },
    });
    expect(said(click, 'money', given(consent))).toBe('ask by always-ask');
    expect(said(actionsAt(OTHER).click, 'destroy', given(consent))).toBe('ask by always-ask');
    expect(said({ ...request, url: OTHER }, 'destroy', given(consent))).toBe('ask by always-ask');
  });

  test.each([{ expires: PAST }, { expires: 'soon' }, { sites: [] }, { sites: ['*'] }])(
    'one with %j grants nothing',
    (fault) =>
      expect(said(click, 'destroy', given({ ...consent, ...fault }))).toBe('ask by always-ask'),
  );

  test('none covers deleting an account', () => {
    const classification = classified('destroy', true);
    expect(said(click, 'destroy', { ...given(consent), classification })).toBe('ask by always-ask');
  });

  test('cookies pass only when it names all of their sites', () => {
    const cookies = (...sites: string[]) =>
      said({ ...credentials, sites }, 'security', given({ ...consent, effect: 'security' }));
    expect(cookies('.shop.example')).toBe('allow by consent');
    expect(cookies('shop.example', 'other.example')).toBe('ask by always-ask');
    expect(cookies()).toBe('ask by always-ask');
  });
});

describe('the floor', () => {
  const settings = settingsWith({ blockedSites: ['bank.example'], mode: 'risky' });
  const BANK = 'https://www.bank.example';

  test.each<[string, Action]>([
    ['a blocked site', actionsAt(BANK).click],
    ['a frame inside one', { ...click, place: placeAt(SHOP, { topOrigin: BANK }) }],
    ['a request to one', { ...request, url: `${BANK}/pay` }],
    ['a form posted to one', { ...submit, form: { ...submit.form, destination: BANK } }],
    ['its cookies', { ...credentials, sites: [site, '.bank.example'] }],
    ['a browser page', actionsAt('chrome://settings').click],
    ['an extension page', actionsAt('chrome-extension://abc').click],
    ['a request to an extension', { ...request, url: 'chrome-extension://abc/options.html' }],
  ])('denies %s', (_, action) =>
    expect(said(action, 'read', { settings, rules: [allow] })).toBe('deny by floor'),
  );

  test.each(['about:blank', 'about:srcdoc', 'chrome-error://chromewebdata/'])('spares %s', (url) =>
    expect(said({ ...click, place: { url, origin: 'null' } }, 'read', { settings })).toBe(
      'allow by mode',
    ),
  );
});

describe('a policy file', () => {
  test.each<[Partial<Policy>, Effect, string]>([
    [{ mode: 'risky' }, 'write', 'allow by mode'],
    [{ rules: [allow] }, 'write', 'allow by allow-rule'],
    [{ consents: [consent] }, 'destroy', 'allow by consent'],
  ])('loosens with %j only when trusted', (terms, effect, trusted) => {
    expect(said(click, effect, { policy: policyWith(true, terms) })).toBe(trusted);
    expect(said(click, effect, { policy: policyWith(false, terms) })).toMatch(/^ask/);
  });

  test.each<[Partial<Policy>, string]>([
    [{ mode: 'everything' }, 'ask by mode'],
    [{ rules: [deny] }, 'deny by deny-rule'],
    [{ rules: [{ verdict: 'ask', kinds: ['click'] }] }, 'ask by ask-rule'],
    [{ blockedSites: [site] }, 'deny by floor'],
  ])('restricts with %j, trusted or not', (terms, expected) => {
    const settings = settingsWith({ mode: 'risky' });
    for (const trusted of [true, false])
      expect(said(click, 'write', { settings, policy: policyWith(trusted, terms) })).toBe(expected);
  });

  test('lowers a budget always, and raises one only when trusted', () => {
    const settings = settingsWith({ budgets: { actions: 100, repeats: 5 } });
    const budgets = { actions: 50, sends: 0, repeats: 9 };
    expect(budgetsFor(settings)).toEqual({ actions: 100, repeats: 5 });
    expect(budgetsFor(settings, policyWith(true, { budgets }))).toEqual(budgets);
    expect(budgetsFor(settings, policyWith(false, { budgets }))).toEqual({
      ...budgets,
      repeats: 5,
    });
  });
});
