import type { Approval } from '../../model/approval';
import { isGrave } from '../../model/effect';
import type { RuleTerms } from '../../model/policy';
import { ruleFor } from '../../policy/rule-for';
import { isUndecided, type Step } from './pending-action';
import type { OpenSteps } from './pending-actions';
import type { Preferences } from './preferences';

/** Its batch is still being gathered. */
const isKeptBack = ({ batch, session }: Step) => batch !== undefined && batch === session.gathering;

/** It takes as long as a person does, and the person can know of it. */
export const isInView = (step: Step): boolean =>
  Boolean(step.announced) && isUndecided(step) && !isKeptBack(step) && !step.granted;

/** No allow rule would spare the next prompt when something above the allow rules asked. */
export const alwaysRuleOf = ({ action, classification, because }: Step): RuleTerms | undefined =>
  because.step === 'mode' ? ruleFor(action, classification) : undefined;

const asksAlways = ({ classification }: Step) => isGrave(classification.effect);

export const expiryOf = ({ askedAt = Date.now() }: Step, { settings }: Preferences): number =>
  askedAt + settings.expirySeconds * 1000;

export function cardsOf(open: OpenSteps, preferences: Preferences): Approval[] {
  const shown = open
    .all()
    .filter((step) => isInView(step) && !step.joined && !open.shownWith(step));
  return shown.map((step) => ({
    ...step.classification,
    id: step.id,
    revision: step.revision,
    proposedAt: step.proposedAt,
    expiresAt: expiryOf(open.inLane(step.lane)[0] ?? step, preferences),
    session: preferences.identify(step.session),
    action: step.action,
    together: open
      .together(step)
      .map(({ classification, action }) => ({ ...classification, action })),
    because: step.because,
    queued: step.phase !== 'asking',
    alwaysRule: open.together(step).some(asksAlways) ? undefined : alwaysRuleOf(step),
    alreadyRanAt: step.alreadyRanAt,
    inPage: Boolean(step.frame) && 'target' in step.action,
    exposed: Boolean(step.exposed),
    reasonInPage: !step.session.relay,
  }));
}
