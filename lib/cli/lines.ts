// What `start` prints.

import type { Policy } from '../model/policy';
import type { ActionRecord, Outcome } from '../model/record';
import { inertJson, visibleText } from '../model/visible-text';
import { describeRule } from '../policy/rules';
import { sentenceFor } from '../policy/sentence';
import { CAUSE_CLAUSES } from '../policy/tell-agent';
import type { Ended } from '../relay/api';
import type { CommandFlags } from './flags';
import { type Colour, paint } from './terminal';

export interface Served {
  agent: string | undefined;
  endpoint: string;
}

const COLOURS: Partial<Record<Outcome, Colour>> = {
  allowed: 'green',
  'allowed-by-rule': 'blue',
  refused: 'red',
  denied: 'red',
};

export const outcomeLine = ({ record, message }: Ended) => ({
  outcome: record.outcome,
  kind: record.action.kind,
  effect: record.effect,
  site: record.site,
  agent: record.session.agent,
  client: record.session.client,
  project: record.session.project,
  session: record.session.id,
  sentence: sentenceFor(record.action),
  step: record.because.step,
  because: record.because.text,
  reason: record.reason,
  cause: record.cause,
  message,
  id: record.id,
  at: new Date(record.at).toISOString(),
});
export type OutcomeLine = ReturnType<typeof outcomeLine>;

function why({ outcome, reason, cause, because }: ActionRecord): string {
  if (outcome === 'refused') return ` Reason: ${reason}`;
  if (cause) return ` (${CAUSE_CLAUSES[cause]})`;
  return outcome === 'denied' || outcome === 'allowed-by-rule' ? ` (${because.text})` : '';
}

export function outcomeText(record: ActionRecord): string {
  const { at, outcome, action, effect, session } = record;
  const who = session.agent ?? session.client ?? 'An agent';
  return [
    paint('dim', new Date(at).toTimeString().slice(0, 8)),
    paint(COLOURS[outcome] ?? 'yellow', outcome.padEnd(9)),
    paint('dim', `${action.kind}/${effect}`.padEnd(14)),
    visibleText(`${who}: ${sentenceFor(action)}.${why(record)}`),
  ].join(' ');
}

/** The first line holds only the first endpoint, however many there are. */
export const endpointLines = (served: Served[]): string =>
  [{ endpoint: served[0]?.endpoint }, ...(served.length > 1 ? served : [])]
    .map(inertJson)
    .join('\n');

const clientLines = (endpoint: string): [string, string][] => [
  ['Playwright', `await chromium.connectOverCDP('${endpoint}')`],
  ['Puppeteer', `await puppeteer.connect({ browserWSEndpoint: '${endpoint}' })`],
  ['agent-browser', `agent-browser --cdp ${endpoint} snapshot`],
  ['Playwright MCP', `npx @playwright/mcp --cdp-endpoint ${endpoint} --timeout-action 300000`],
  [
    'DevTools MCP',
    `npx chrome-devtools-mcp --wsEndpoint ${endpoint} --no-usage-statistics --no-performance-crux`,
  ],
];

export function welcomeText(served: Served[], { unattended }: CommandFlags): string {
  return [
    ...served.map(
      ({ agent, endpoint }) =>
        `Endpoint${agent ? ` for ${agent}` : ''}: ${paint('bold', endpoint)}`,
    ),
    '',
    ...clientLines(served[0]?.endpoint ?? '').map(
      ([client, line]) => `  ${paint('dim', client.padEnd(15))} ${line}`,
    ),
    '',
    'For an MCP server, `countersign mcp` is better: its calls wait as long as you take.',
    unattended
      ? 'Unattended: an action that would ask is parked. Ctrl-C ends the run.'
      : 'Actions wait for you in the approval window. Ctrl-C ends the run.',
    '',
  ].join('\n');
}

const untrustedText = (file: string): string =>
  `The policy ${file} is untrusted: what it restricts applies (as does what it restricted when last trusted), and what it loosens does not. To trust it, run: countersign trust ${file}`;

/** What in the policy file will not apply as written. */
export function policyWarnings({ file, trusted, rules, consents }: Policy, now: number): string[] {
  const hasLapsed = ({ expires }: { expires?: string }) => !!expires && Date.parse(expires) <= now;
  const lapsed = [
    ...rules.filter(hasLapsed).map((rule) => `the rule to ${describeRule(rule)}`),
    ...consents
      .filter(hasLapsed)
      .map(
        ({ effect, sites, expires }) =>
          `the consent for ${effect} on ${sites.join(', ')} until ${expires}`,
      ),
  ];
  return [
    ...(trusted ? [] : [untrustedText(file)]),
    ...lapsed.map((what) => visibleText(`In ${file}, ${what} has lapsed, and no longer applies.`)),
  ];
}
