import { expect, test } from 'vitest';
import { parseStartFlags } from '../../../lib/cli/flags';
import {
  endpointLines,
  outcomeLine,
  outcomeText,
  policyWarnings,
  welcomeText,
} from '../../../lib/cli/lines';
import type { Policy } from '../../../lib/model/policy';
import { inertJson } from '../../../lib/model/visible-text';
import { parkedClick } from '../host/record';

const HOSTILE = 'a\u001b[2J\u009b1m\u202e\u2028\r\nb';
const STEERS_A_TERMINAL = /[\p{Cc}\p{Bidi_Control}\p{Zl}]/u;
const hostile = parkedClick(HOSTILE, {
  outcome: 'refused',
  reason: HOSTILE,
  session: { id: 'session', client: HOSTILE },
});

test('a line says who did what, how it ended and why', () => {
  expect(outcomeText(parkedClick('Send', { outcome: 'refused', reason: 'Not yet' }))).toMatch(
    /^\d\d:\d\d:\d\d refused +click\/send +Mailer: Click the button “Send” on example.com. Reason: Not yet$/,
  );
  expect(outcomeText(parkedClick('Send', { outcome: 'withdrawn', cause: 'agent-left' }))).toContain(
    '(the agent disconnected)',
  );
});

test('text from a page, a client or a person cannot steer the terminal', () => {
  expect(outcomeText(hostile)).not.toMatch(STEERS_A_TERMINAL);
});

test('a JSON line is as safe, and still parses to the exact text', () => {
  const line = inertJson(outcomeLine({ type: 'ended', record: hostile, message: HOSTILE }));
  expect(line).not.toMatch(STEERS_A_TERMINAL);
  expect(JSON.parse(line)).toMatchObject({ outcome: 'refused', reason: HOSTILE, message: HOSTILE });
});

const [a, b] = [
  { agent: 'A', endpoint: 'ws://127.0.0.1:1/a' },
  { agent: 'B', endpoint: 'ws://127.0.0.1:1/b' },
] as const;

test('the first JSON line holds only the endpoint, and several agents get a line each', () => {
  expect(endpointLines([a])).toBe('{"endpoint":"ws://127.0.0.1:1/a"}');
  const lines = endpointLines([a, b]).split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual([{ endpoint: a.endpoint }, a, b]);
});

test('the welcome has every endpoint, and a line to paste for each common client', () => {
  const text = welcomeText([a, b], parseStartFlags({}));
  expect(text).toContain(`Endpoint for B: ${b.endpoint}`);
  for (const lead of [
    "connectOverCDP('",
    "browserWSEndpoint: '",
    '--cdp ',
    '--cdp-endpoint ',
    '--wsEndpoint ',
  ]) {
    expect(text).toContain(lead + a.endpoint);
  }
});

test('the launch names each lapsed rule and consent, and no other', () => {
  const [past, future] = ['2026-01-01T00:00:00.000Z', '2028-01-01T00:00:00.000Z'];
  const policy: Policy = {
    file: 'p.json',
    trusted: true,
    rules: [past, future, undefined].map((expires) => ({ verdict: 'deny', tool: 'pay', expires })),
    consents: [past, future].map((expires) => ({
      effect: 'money',
      sites: ['shop.example'],
      expires,
    })),
    blockedSites: [],
    budgets: {},
  };
  expect(policyWarnings(policy, Date.parse('2027-01-01'))).toEqual([
    expect.stringMatching(/the rule to deny.*pay.*has lapsed/),
    expect.stringMatching(/the consent for money on shop.example.*has lapsed/),
  ]);
});
