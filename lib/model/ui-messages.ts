// What the extension's own pages say to the worker. They read records and runs from the store themselves.
import { Action } from './action';
import { Approval, Decision } from './approval';
import { Permit } from './permit';
import { Rule, RuleTerms, Settings, SettingsChanges } from './policy';
import { ActionRecord } from './record';
import { Halt, Session } from './session';
import { SettingsEdit } from './settings-edit';
import { z } from './zod';

/** The worker posts this on each `UI_PORT` when it opens and after every change. */
export const Overview = z.object({
  /** Oldest first. */
  approvals: z.array(Approval),
  rules: z.array(Rule),
  /** Those that have something left. */
  permits: z.array(Permit),
  settings: Settings,
  halts: z.array(Halt),
  /** How the latest approvals ended, once their actions had run or failed to. Oldest first. */
  endings: z.array(ActionRecord.pick({ id: true, outcome: true, cause: true, pageMayHold: true })),
  /** Changes whenever a record or a run is written. */
  recordsStamp: z.string(),
  relayed: z.boolean(),
});
export type Overview = z.infer<typeof Overview>;

/** Why Chrome gives no debugger for a tab, which can then neither send a change nor replay an action. */
export const CannotHold = z.enum(['bar-cancelled', 'other-extension', 'closed-page']);
export type CannotHold = z.infer<typeof CannotHold>;

export const TabStatus = z.object({
  tabId: z.number(),
  title: z.string(),
  url: z.string(),
  /** Why the tab is supervised, if it is. */
  supervisedBy: z.enum(['tab', 'group', 'window', 'opener', 'webdriver']).optional(),
  takenOver: z.boolean(),
  inGroup: z.boolean(),
  /** A debugger other than ours is attached. */
  debugged: z.boolean(),
  /** Chrome lets no extension into this page. */
  outOfReach: z.boolean(),
  /** It is supervised, but no script can enter this page, so its requests are held and its input is not. */
  notEntered: z.boolean().optional(),
  requestsBlocked: CannotHold.optional(),
  /** It is the person's, and its requests are still held since the page may keep what was not allowed. */
  keepsUnsent: z.boolean().optional(),
  /** The session that drives it through the relay. */
  drivenBy: Session.optional(),
  /** The relay's agents can neither see nor touch it until Done. */
  takenFromRelay: z.boolean().optional(),
  /** With `--attach`: the agents that it can be shared with. */
  agents: z.array(Session.pick({ id: true, agent: true }).extend({ sees: z.boolean() })).optional(),
});
export type TabStatus = z.infer<typeof TabStatus>;

const tabId = z.number().int();

export const UiRequest = z.discriminatedUnion('type', [
  z.object({ type: z.literal('decide'), id: z.string(), revision: z.number(), decision: Decision }),
  /** For parked records. An `allow` is "Allow next time". */
  z.object({ type: z.literal('decide-parked'), ids: z.array(z.string()), decision: Decision }),
  z.object({ type: z.literal('revoke-permit'), id: z.string() }),
  z.object({ type: z.literal('show-in-page'), id: z.string() }),
  z.object({ type: z.literal('reveal'), id: z.string(), revision: z.number() }),
  z.object({ type: z.literal('picture'), id: z.string() }),
  z.object({ type: z.literal('open-approvals') }),
  z.object({ type: z.literal('tabs') }),
  z.object({
    type: z.literal('supervise'),
    tabId,
    reach: z.enum(['tab', 'group', 'window']),
    on: z.boolean(),
  }),
  z.object({ type: z.literal('take-over'), tabId, on: z.boolean() }),
  z.object({ type: z.literal('share'), tabId, agent: z.string(), on: z.boolean() }),
  /** Tries again to hold the requests of a tab that is blocked. */
  z.object({ type: z.literal('hold-requests'), tabId }),
  z.object({ type: z.literal('reopen-tab'), recordId: z.string() }),
  /** With an id, replaces that rule's terms. */
  z.object({
    type: z.literal('save-rule'),
    id: z.string().optional(),
    terms: RuleTerms,
    origin: Rule.shape.origin,
  }),
  z.object({ type: z.literal('revoke-rule'), id: z.string() }),
  /** All or nothing. A rule that exists already is left as it is. */
  z.object({ type: z.literal('import-rules'), rules: z.array(RuleTerms) }),
  /** Only the keys that change, each replaced whole, so that a page which is behind undoes no other key. */
  z.object({ type: z.literal('save-settings'), changes: SettingsChanges }),
  z.object({ type: z.literal('edit-settings'), edit: SettingsEdit }),
  z.object({ type: z.literal('stop') }),
  /** Lifts one session's halt, or without a session every halt. */
  z.object({ type: z.literal('resume'), session: z.string().optional() }),
]);
export type UiRequest = z.infer<typeof UiRequest>;

/** The value of a successful answer. A request that is not here answers null. */
export const UI_RESULTS = {
  /** `gone`: it had already ended. `changed`: the card changed since that revision. */
  decide: z.enum(['taken', 'gone', 'changed']),
  /** How many of them were still undecided. */
  'decide-parked': z.number(),
  /** Each step of the card with nothing masked, or null if it has changed or ended. */
  reveal: z.array(Action).nullable(),
  /** A data URL, or null when no safe picture can be taken. */
  picture: z.string().nullable(),
  /** Every open tab, except the extension's own. */
  tabs: z.array(TabStatus),
  /** How many were new. */
  'import-rules': z.number(),
};

export const UiAnswer = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), value: z.unknown() }),
  z.object({ ok: z.literal(false), error: z.string() }),
]);
export type UiAnswer = z.infer<typeof UiAnswer>;
