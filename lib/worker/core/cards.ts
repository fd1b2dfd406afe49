import type { Action } from '../../model/action';
import type { Approval } from '../../model/approval';
import { isGrave } from '../../model/effect';
import type { RuleTerms } from '../../model/policy';
import { isSignIn } from '../../policy/for-person';
import { readingRuleFor, ruleFor } from '../../policy/rule-for';
import { nextFewOf } from './next-few';
import { isUndecided, type PendingAction } from './pending-action';
import type { PendingActions } from './pending-actions';
import type { Preferences } from './preferences';

/** Its batch is still being filled. */
const isKeptBack = ({ batch, session }: PendingAction) =>
  batch !== undefined && batch === session.openBatch;

/** It takes as long as a person does, and the person can know of it. */
export const isInView = (pending: PendingAction): boolean =>
  Boolean(pending.announced) && isUndecided(pending) && !isKeptBack(pending) && !pending.granted;

/** No allow rule would spare the next prompt when something above the allow rules asked. */
export const alwaysRuleOf = ({
  action,
  classification,
  because,
}: PendingAction): RuleTerms | undefined =>
  because.step === 'mode' ? ruleFor(action, classification) : undefined;

/** Cards are made afresh at each change, and a script can put hundreds of requests on one. */
const readingRules = new WeakMap<Action, RuleTerms | undefined>();

function readingRuleOf({ action }: PendingAction): RuleTerms | undefined {
  if (!readingRules.has(action)) readingRules.set(action, readingRuleFor(action));
  return readingRules.get(action);
}

/** For the steps of one card. Absent unless each is a request that might only read. */
export function readingRulesOf(steps: PendingAction[]): RuleTerms[] | undefined {
  const rules = steps.flatMap((step) => (!asksAlways(step) && readingRuleOf(step)) || []);
  return steps[0]?.because.step === 'mode' && rules.length === steps.length ? rules : undefined;
}

const asksAlways = ({ classification }: PendingAction) => isGrave(classification.effect);

/** A sign-in can mean looking for a phone, or waiting for a mail. */
const SIGN_IN_SECONDS = 30 * 60;

export const expiryOf = (
  { askedAt = Date.now(), action }: PendingAction,
  { settings }: Preferences,
): number =>
  askedAt + Math.max(settings.expirySeconds, isSignIn(action) ? SIGN_IN_SECONDS : 0) * 1000;

export function cardsOf(open: PendingActions, preferences: Preferences): Approval[] {
  const shown = open
    .all()
    .filter((pending) => isInView(pending) && !pending.joined && !open.shownWith(pending));
  return shown.map((pending) => ({
    ...pending.classification,
    id: pending.id,
    revision: pending.revision,
    proposedAt: pending.proposedAt,
    expiresAt: expiryOf(open.inQueue(pending.queue)[0] ?? pending, preferences),
    session: preferences.identify(pending.session),
    action: pending.action,
    together: open
      .together(pending)
      .map(({ classification, id, action }) => ({ ...classification, id, action })),
    because: pending.because,
    queued: pending.phase !== 'asking',
    alwaysRule: open.together(pending).some(asksAlways) ? undefined : alwaysRuleOf(pending),
    readingRules: readingRulesOf([pending, ...open.together(pending)]),
    nextFew: open.together(pending).length > 0 ? undefined : nextFewOf(pending),
    alreadyRanAt: pending.alreadyRanAt,
    inPage: Boolean(pending.frame) && 'target' in pending.action,
    exposed: Boolean(pending.exposed),
    reasonInPage: !pending.session.relay,
  }));
}
