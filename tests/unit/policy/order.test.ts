import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Kind } from '../../../lib/model/action';
import { Effect, GraveEffect, isGrave } from '../../../lib/model/effect';
import { Judgement, Mode, Verdict } from '../../../lib/model/policy';
import { type Case, judge } from '../../../lib/policy/judge';
import { remedyFor, ruleFor } from '../../../lib/policy/rule-for';
import { normaliseRule } from '../../../lib/policy/rules';
import {
  actionsAt,
  anyAction,
  anyEffect,
  caseOf,
  classified,
  FUTURE,
  PAST,
  policyWith,
  settingsWith,
} from './samples';

const RUNS = { numRuns: 1_000 };
const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 2 });
const site = fc.constantFrom('shop.example', '*.shop.example', 'localhost', 'other.example');
const expires = fc.constantFrom(FUTURE, PAST);
const mode = fc.constantFrom(...Mode.options);
const rules = fc.array(
  fc.record({
    verdict: fc.constantFrom(...Verdict.options),
    site,
    kinds: maybe(fc.subarray(Kind.options)),
    effects: maybe(fc.subarray(Effect.options)),
    expires: maybe(expires),
  }),
  { maxLength: 4 },
);
const consents = fc.array(
  fc.record({ effect: fc.constantFrom(...GraveEffect.options), sites: fc.array(site), expires }),
  { maxLength: 3 },
);
const terms = { mode, consents, blockedSites: fc.subarray(['localhost']) };
const anyCase = fc
  .tuple(anyAction, anyEffect, fc.boolean(), rules, fc.record(terms))
  .map(([action, effect, ofAccount, rules, settings]) =>
    caseOf(action, effect, {
      classification: classified(effect, ofAccount && effect === 'destroy'),
      rules,
      settings: settingsWith(settings),
    }),
  );

const strictness = (subject: Case) => Verdict.options.indexOf(judge(subject).verdict);

test('of the steps that have something to say, the earliest decides', () => {
  const { click } = actionsAt();
  const site = 'shop.example';
  const steps = ['halted', 'floor', 'deny-rule', 'ask-rule', 'consent', 'always-ask', 'allow-rule'];
  fc.assert(
    fc.property(fc.subarray(steps), mode, (speaking, mode) => {
      const has = (step: string) => speaking.includes(step);
      const subject = caseOf(click, has('consent') || has('always-ask') ? 'money' : 'write', {
        halted: has('halted'),
        floor: has('floor') ? 'it reaches for the gate' : undefined,
        rules: Verdict.options
          .filter((v) => has(`${v}-rule`))
          .map((verdict) => ({ verdict, site })),
        settings: settingsWith({
          mode,
          consents: has('consent') ? [{ effect: 'money', sites: [site], expires: FUTURE }] : [],
        }),
      });
      const { verdict, because } = Judgement.parse(judge(subject));
      expect(because.step).toBe(speaking[0] ?? 'mode');
      expect(verdict === 'deny').toBe(steps.slice(0, 3).some(has));
    }),
    RUNS,
  );
});

test('the order of rules in a list never changes the verdict', () => {
  fc.assert(
    fc.property(anyCase, (subject) => {
      expect(strictness({ ...subject, rules: subject.rules.toReversed() })).toBe(
        strictness(subject),
      );
    }),
    RUNS,
  );
});

test('an untrusted policy never loosens a verdict', () => {
  fc.assert(
    fc.property(anyCase, fc.record({ ...terms, rules }), (subject, filed) => {
      const policy = policyWith(false, filed);
      expect(strictness({ ...subject, policy })).toBeGreaterThanOrEqual(strictness(subject));
    }),
    RUNS,
  );
});

test('only a consent allows a grave effect, and nothing allows deleting an account', () => {
  fc.assert(
    fc.property(anyCase, (subject) => {
      const { verdict, because } = judge(subject);
      const { effect, deletesAccount } = subject.classification;
      if (verdict !== 'allow') return;
      expect(because.step === 'consent').toBe(isGrave(effect));
      expect(deletesAccount).toBe(false);
    }),
    RUNS,
  );
});

test('the rule of "Always allow" is normalised, allows its action, and nothing on another site', () => {
  fc.assert(
    fc.property(anyAction, anyEffect, (action, effect) => {
      const rule = ruleFor(action, classified(effect));
      if (!rule) return;
      expect(normaliseRule(rule)).toEqual({ ok: true, rule });
      expect(judge(caseOf(action, effect, { rules: [rule] })).verdict).toBe('allow');
      // Cookies are shared between the ports of a host.
      const otherPort = action.kind === 'credentials' ? [] : ['http://localhost:3000'];
      for (const origin of ['https://a.shop.example', ...otherPort]) {
        const elsewhere = caseOf(actionsAt(origin)[action.kind], effect, { rules: [rule] });
        expect(judge(elsewhere).verdict).toBe(action.kind === 'tool' ? 'allow' : 'ask');
      }
    }),
    RUNS,
  );
});

test('a remedy, once granted, lets the action pass', () => {
  fc.assert(
    fc.property(anyCase, (subject) => {
      const remedy = remedyFor(subject.action, subject.classification, judge(subject));
      if (remedy.by === 'person') return;
      const policy = policyWith(
        true,
        remedy.by === 'rule'
          ? { rules: [remedy.rule] }
          : { consents: [{ effect: remedy.effect, sites: [remedy.site], expires: FUTURE }] },
      );
      expect(judge({ ...subject, policy }).verdict).toBe('allow');
    }),
    RUNS,
  );
});
