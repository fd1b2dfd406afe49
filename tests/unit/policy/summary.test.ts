import { expect, test } from 'vitest';
import { summarisePolicy } from '../../../lib/policy/files/summary';
import { FUTURE, NOW, PAST, policyWith } from './samples';

test('the summary names all that a file loosens, and what will not work as written', () => {
  const policy = policyWith(false, {
    mode: 'risky',
    rules: [
      { verdict: 'allow', site: 'xn--80ak6aa92e.com', effects: ['send', 'money'] },
      { verdict: 'allow', kinds: ['tool'], tool: 'run\u001b[1A' },
      { verdict: 'ask', kinds: ['upload'], expires: PAST },
    ],
    consents: [{ effect: 'destroy', sites: ['staging.example'], expires: FUTURE }],
    blockedSites: ['bank.example'],
    budgets: { sends: 20 },
  });
  expect(summarisePolicy(policy, NOW)).toEqual({
    loosens: [
      expect.stringMatching(/^mode risky/),
      expect.stringMatching(/аррӏе.com.*xn--80ak6aa92e.com.*sends pass.*only a consent/),
      expect.stringContaining('allow the tool run⟨U+001B⟩[1A'),
      expect.stringContaining(`destroy pass without asking on staging.example until ${FUTURE}`),
      expect.stringContaining('20 sends'),
    ],
    restricts: [
      `ask about upload on any site until ${PAST} [lapsed]`,
      'block bank.example',
      expect.stringContaining('20 sends'),
    ],
  });
});

test('the summary says when an allow rule does less than it reads', () => {
  const policy = policyWith(false, {
    rules: [
      { verdict: 'allow', site: 'c.com', effects: ['money'] },
      { verdict: 'allow', site: 'c.com' },
    ],
  });
  expect(summarisePolicy(policy, NOW).loosens).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/money \[does nothing; .*only a consent/),
      'allow any action on c.com [sends still ask]',
    ]),
  );
});
