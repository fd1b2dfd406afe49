// The judge's verdict, joined with what only the worker knows: limits, repeats, budgets, attendance.
import type { Action } from '../../model/action';
import type { Because, Judgement } from '../../model/policy';
import { budgetsFor } from '../../policy/budgets';
import { classify } from '../../policy/classify';
import { type Case, denialOf, judge, rulesInForce } from '../../policy/judge';
import { readsByRule, ruleApplies, ruleCovers } from '../../policy/match';
import { confirms } from '../../policy/requests/confirmation';
import { remedyFor } from '../../policy/rule-for';
import { HALT_CLAUSES, HALTED_EARLIER } from '../../policy/tell-agent';
import type { Halts } from './halts';
import {
  type Ending,
  type PendingAction,
  type Proposal,
  sameAction,
  tabOf,
} from './pending-action';
import type { Permits } from './permits';
import type { TabKey } from './ports';
import type { Preferences } from './preferences';
import { repeatsLateRun } from './recent-actions';
import type { Rulebook } from './rulebook';
import type { LiveSession } from './sessions';

/** What an action is judged against. */
export interface JudgeContext {
  rulebook: Rulebook;
  permits: Permits;
  preferences: Preferences;
  halts: Halts;
  /** Whether all that a click in this tab would send can be held and read. */
  canTry(tab: TabKey, action: Assessable['action']): boolean;
}

export type Assessable = Pick<PendingAction, 'action' | 'classification' | 'floor'> &
  Pick<Proposal, 'frame' | 'relayTab' | 'blindSpot' | 'follows' | 'granted'>;

export type Assessment = Ending | { outcome: 'asks'; because: Because };

const AFTER_LATE_RUN: Judgement = {
  verdict: 'ask',
  because: { step: 'repeat', text: 'the same action already ran after its client gave up on it' },
};

const NOT_ALLOWED_BEFORE: Judgement = {
  verdict: 'ask',
  because: { step: 'repeat', text: 'the page is sending again what was not allowed earlier' },
};

function caseOf(context: JudgeContext, session: LiveSession, subject: Assessable): Case {
  const tab = subject.blindSpot ? undefined : tabOf(subject);
  const { follows, action, classification } = subject;
  const isConfirmation = follows && confirms(follows, action, classification, Date.now());
  return {
    action: subject.action,
    classification: subject.classification,
    floor: subject.floor,
    session: session.who,
    policy: session.relay?.policy,
    settings: context.preferences.settings,
    rules: context.rulebook.all(),
    // What a card has just been allowed for spends nothing.
    permits: subject.granted ? [] : context.permits.all(),
    previous: session.lastAllowed,
    halted: Boolean(context.halts.of(session)),
    canTry: tab !== undefined && context.canTry(tab, action),
    confirms: isConfirmation ? follows.id : undefined,
    now: Date.now(),
  };
}

const judgeUnder = (context: JudgeContext, session: LiveSession, subject: Assessable): Judgement =>
  judge(caseOf(context, session, subject));

/** What the floor, a blocked site or a deny rule has against it. */
export const denialFor = (context: JudgeContext, session: LiveSession, subject: Assessable) =>
  denialOf(caseOf(context, session, subject))?.because;

export const asksByRule = (context: JudgeContext, session: LiveSession, subject: Assessable) =>
  judgeUnder(context, session, subject).because.step === 'ask-rule';

/** Why it passes as a visit, if it does. A halted session may still read. */
export function passAsVisit(context: JudgeContext, session: LiveSession, subject: Assessable) {
  const { because } = judge({ ...caseOf(context, session, subject), halted: false, permits: [] });
  return because.step === 'visit' ? because : undefined;
}

/** Whether the person has allowed this very action, after it was parked. */
export const isAllowedNextTime = (
  context: JudgeContext,
  session: LiveSession,
  subject: Assessable,
) => !!judgeUnder(context, session, subject).because.permit?.exact;

/** Whether the person, or a policy file that they trust, has said that such a request only reads. */
export function onlyReadsByRule(
  context: JudgeContext,
  session: LiveSession,
  action: Action,
): boolean {
  const own = { rules: context.rulebook.all(), policy: session.relay?.policy };
  return readsByRule(rulesInForce({ ...own, session: session.who, now: Date.now() }), action);
}

/** Whether a deny or ask rule names this tool. One for tools in general is about those that always ask. */
export function isRestrictedByName(
  context: JudgeContext,
  session: LiveSession,
  action: Action,
): boolean {
  return [...context.rulebook.all(), ...(session.relay?.policy?.rules ?? [])].some(
    (rule) =>
      rule.verdict !== 'allow' &&
      rule.tool !== undefined &&
      ruleApplies(rule, session.who, Date.now()) &&
      ruleCovers(rule, action, classify(action).effect),
  );
}

const isUnattended = (context: JudgeContext, session: LiveSession) =>
  context.preferences.settings.unattended || Boolean(session.relay?.unattended);

export const budgetsOf = (context: JudgeContext, session: LiveSession) =>
  budgetsFor(context.preferences.settings, session.relay?.policy);

/** The ending of an action that its session has no budget left for. */
export function pastBudget(
  context: JudgeContext,
  { session, classification }: PendingAction,
): Ending | undefined {
  const { actions = Infinity, sends = Infinity } = budgetsOf(context, session);
  const pastSends = classification.effect === 'send' && session.recent.sends >= sends;
  const halt = session.recent.actions >= actions ? 'actions' : pastSends ? 'sends' : undefined;
  if (!halt) return undefined;
  const because = { step: 'halted', text: HALT_CLAUSES[halt] } as const;
  return { outcome: 'denied', cause: 'halted', halt, because };
}

/** No rule lets a repeat of these through. */
function repeatAsking(pending: PendingAction): Judgement | undefined {
  const { action } = pending;
  if (action.kind === 'request' && action.cause?.by === 'retry') return NOT_ALLOWED_BEFORE;
  return repeatsLateRun(pending) ? AFTER_LATE_RUN : undefined;
}

export function assess(context: JudgeContext, pending: PendingAction): Assessment {
  const granted = pending.granted && sameAction(pending.granted, pending.action);
  if (pending.request?.isPersons)
    return { outcome: granted ? 'allowed' : 'asks', because: NOT_ALLOWED_BEFORE.because };
  if (context.halts.of(pending.session)?.left)
    return { outcome: 'denied', because: HALTED_EARLIER };
  const judged = judgeUnder(context, pending.session, pending);
  if (judged.verdict === 'deny') return { outcome: 'denied', because: judged.because };
  if (pending.pastLimit)
    return { outcome: 'denied', because: { step: 'limit', text: pending.pastLimit } };

  const mayRepeat = judged.verdict !== 'allow' || judged.because.permit?.exact;
  const judgement = (!mayRepeat && repeatAsking(pending)) || judged;
  const { verdict, because } = judgement;
  if (verdict === 'ask' && !granted && isUnattended(context, pending.session)) {
    const remedy = remedyFor(pending.action, pending.classification, judgement);
    return { outcome: 'parked', because, remedy };
  }
  // A permit is the person's own yes, given ahead.
  const passed = because.permit ? 'allowed' : 'allowed-by-rule';
  const outcome = verdict === 'allow' ? passed : granted ? 'allowed' : 'asks';
  return pastBudget(context, pending) ?? { outcome, because, ...grantedBy(context, because) };
}

/** A request for a permit that was allowed next time gets its permit now. */
function grantedBy({ permits }: JudgeContext, { permit }: Because): Pick<Ending, 'permitted'> {
  const used = permits.all().find(({ id }) => id === permit?.id);
  if (used?.type !== 'exact' || used.action.kind !== 'checkpoint' || !used.action.permit) return {};
  return { permitted: { ...used.action.permit, ...(used.grants && { count: used.grants }) } };
}

/** Of these sessions, the one under which the action would be hardest to get done. */
export function strictest(
  context: JudgeContext,
  sessions: LiveSession[],
  subject: Assessable,
): LiveSession | undefined {
  const strictness = (session: LiveSession) => {
    const { verdict } = judgeUnder(context, session, subject);
    return { allow: 0, ask: isUnattended(context, session) ? 2 : 1, deny: 3 }[verdict];
  };
  return sessions.toSorted((a, b) => strictness(b) - strictness(a))[0];
}
