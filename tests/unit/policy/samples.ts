import fc from 'fast-check';
import type { Action, ActionOf, Kind, Place } from '../../../lib/model/action';
import { Effect } from '../../../lib/model/effect';
import { type Policy, Settings } from '../../../lib/model/policy';
import type { ActionRecord } from '../../../lib/model/record';
import { SOCKET_MESSAGE } from '../../../lib/model/request';
import { type Case, judge } from '../../../lib/policy/judge';
import { describeRequest } from '../../../lib/policy/requests/describe';
import { remedyFor } from '../../../lib/policy/rule-for';
import { siteOf } from '../../../lib/policy/site';

export const NOW = Date.parse('2027-01-15T12:00:00Z');
export const FUTURE = '2027-02-01T00:00:00.000Z';
export const PAST = '2027-01-01T00:00:00.000Z';
export const SHOP = 'https://shop.example';
export const TYPED = 'my private words';

export const placeAt = (origin: string, more?: Partial<Place>): Place => ({
  origin,
  url: `${origin}/page`,
  ...more,
});

/** One action of each kind, on this origin. */
export function actionsAt(origin = SHOP, name = 'Go'): { [K in Kind]: ActionOf<K> } {
  const place = placeAt(origin);
  const nowhere = { url: '', origin: '' };
  const target = { role: 'button', name };
  const text = { text: TYPED };
  const form = { method: 'POST', destination: `${origin}/post`, purposes: [] };
  const fields = [{ name: 'body', purpose: 'text' as const, value: text }];
  const files = [{ name: 'a.pdf', type: 'application/pdf', size: 1 }];
  return {
    click: { kind: 'click', place, target, gesture: 'single' },
    type: { kind: 'type', place, target: { role: 'textbox', name }, text },
    key: { kind: 'key', place, target, keys: ['Enter'] },
    select: { kind: 'select', place, target, chosen: [TYPED], replaces: [] },
    drag: { kind: 'drag', place, target, onto: { role: 'list', name: '' } },
    submit: { kind: 'submit', place, target, via: 'button', form, fields },
    upload: { kind: 'upload', place, target, files },
    'close-tab': { kind: 'close-tab', place, closes: 'tab' },
    dialog: { kind: 'dialog', place, type: 'prompt', message: { text: name }, answer: text },
    request: { kind: 'request', place, method: 'POST', url: `${origin}/api`, body: text },
    navigate: { kind: 'navigate', place, by: 'agent' },
    credentials: {
      kind: 'credentials',
      place: nowhere,
      access: 'read',
      sites: [origin],
      names: [],
    },
    tool: { kind: 'tool', place: nowhere, name: 'run_code', arguments: text },
    checkpoint: { kind: 'checkpoint', place: nowhere, text },
    question: { kind: 'question', place: nowhere, text },
  };
}

/** From a line such as "POST /api/search", sent by a page of the shop. */
export function requestOf(line: string, data?: string | object): ActionOf<'request'> {
  const [method = '', address = ''] = line.split(' ');
  const via = method === SOCKET_MESSAGE ? 'socket' : 'fetch';
  const body = typeof data === 'object' ? JSON.stringify(data) : data;
  return describeRequest(
    { method, url: new URL(address, SHOP).href, via, body },
    placeAt(SHOP),
    [],
  );
}

export const classified = (effect: Effect, deletesAccount?: boolean) => ({
  effect,
  evidence: { from: 'label' as const },
  deletesAccount,
});

export const settingsWith = (more: Partial<Settings> = {}): Settings => ({
  ...Settings.parse({}),
  ...more,
});

export const policyWith = (trusted: boolean, more: Partial<Policy>): Policy => ({
  file: '/project/countersign.json',
  trusted,
  rules: [],
  consents: [],
  blockedSites: [],
  budgets: {},
  ...more,
});

export const caseOf = (action: Action, effect: Effect, more: Partial<Case> = {}): Case => ({
  action,
  classification: classified(effect),
  session: { id: 's1', agent: 'helper', project: 'site' },
  settings: settingsWith(),
  rules: [],
  halted: false,
  now: NOW,
  ...more,
});

let written = 0;

/** The record that an unattended run would write. */
export function recordOf(subject: Case, more: Partial<ActionRecord> = {}): ActionRecord {
  const { action, classification, session } = subject;
  const judgement = judge(subject);
  const outcome = ({ allow: 'allowed-by-rule', ask: 'parked', deny: 'denied' } as const)[
    judgement.verdict
  ];
  written += 1;
  return {
    ...classification,
    id: `r${written}`,
    proposedAt: NOW + written,
    at: NOW + written,
    session,
    action,
    site: siteOf(action.place),
    because: judgement.because,
    outcome,
    ...(outcome === 'parked' && { remedy: remedyFor(action, classification, judgement) }),
    ...more,
  };
}

export const anyAction = fc
  .constantFrom(
    SHOP,
    'http://www.shop.example:8080',
    'http://localhost',
    'http://[::1]:3000',
    'null',
  )
  .chain((origin) => fc.constantFrom<Action>(...Object.values(actionsAt(origin))));

export const anyEffect = fc.constantFrom(...Effect.options);
