import { Action } from './action';
import { Classification } from './effect';
import { ParkedDecision } from './parked-decision';
import { PermitTerms } from './permit-terms';
import { Because, Remedy, Scope } from './policy';
import { Halt, Session } from './session';
import { z } from './zod';

export const Outcome = z.enum([
  'allowed',
  'allowed-by-rule',
  'refused',
  'denied',
  'parked',
  'expired',
  'withdrawn',
  'stale',
  'interrupted',
]);
export type Outcome = z.infer<typeof Outcome>;

export const wasAllowed = (outcome: Outcome): outcome is 'allowed' | 'allowed-by-rule' =>
  outcome === 'allowed' || outcome === 'allowed-by-rule';

/** What ended an action, where its outcome leaves that open. */
export const EndCause = z.enum([
  'no-answer',
  'window-closed',
  'tab-closed',
  'navigated',
  'earlier-step',
  'agent-left',
  'cancelled',
  'taken-over',
  'supervision-ended',
  'halted',
  'changed',
  'worker-restarted',
  'not-recorded',
  'replay-failed',
  /** It was allowed, and then the control was disabled, the form invalid or the request given up. */
  'disabled',
  'invalid',
  'aborted',
  /** It was allowed and recorded, and the gate never heard whether it ran. */
  'unconfirmed',
]);
export type EndCause = z.infer<typeof EndCause>;

export const BlindSpot = z.enum(['closed-from-outside', 'frame-not-entered']);
export type BlindSpot = z.infer<typeof BlindSpot>;

/** The requests that followed from an action and agreed with it. */
const Requests = z.array(z.object({ method: z.string(), url: z.string() }));

export const ActionRecord = Classification.extend({
  id: z.string(),
  proposedAt: z.number(),
  at: z.number(),
  session: Session,
  action: Action,
  /** The acting frame's host and port, or empty. */
  site: z.string(),
  because: Because,
  outcome: Outcome,
  cause: EndCause.optional(),
  /** The person's reason for refusing. A step withdrawn behind a refusal carries it too. */
  reason: z.string().optional(),
  /** The person's answer to a question. */
  answer: z.string().optional(),
  /** The person chose "Always allow" with this scope. */
  always: Scope.optional(),
  /** The person's yes came with this permit. */
  permitted: PermitTerms.optional(),
  remedy: Remedy.optional(),
  /** It was parked, and the person has since answered in the Inbox. */
  decision: ParkedDecision.optional(),
  /** This action halted its session. */
  halt: Halt.shape.cause.optional(),
  /** It was allowed in this way, and then did not run, or is not known to have. */
  allowedAs: Outcome.extract(['allowed', 'allowed-by-rule']).optional(),
  requests: Requests.optional(),
  /** The request was stopped, but the page may still hold the change and try to send it again. */
  pageMayHold: z.boolean().optional(),
  /** The gate could not see all of this. */
  blindSpot: BlindSpot.optional(),
});
export type ActionRecord = z.infer<typeof ActionRecord>;

/** All that an action has sent so far. It can come before the action's record, or long after. */
export const Covered = z.object({ id: z.string(), requests: Requests });
export type Covered = z.infer<typeof Covered>;

/** An address that passed unasked. It is in the audit, but is no step of the run, and nobody is told of it. */
export const isVisit = ({ because }: Pick<ActionRecord, 'because'>): boolean =>
  because.step === 'visit';

/** The gate only heard of it afterwards. In a frame that it could not enter, the relay still holds actions. */
export const wasNotHeld = ({ blindSpot }: ActionRecord): boolean =>
  blindSpot === 'closed-from-outside';

/** It was allowed and begun, so all or part of it may have reached the page. */
export const mayHaveRun = ({ cause }: Pick<ActionRecord, 'cause'>): boolean =>
  cause === 'replay-failed' || cause === 'unconfirmed';

export const wasBegun = (record: ActionRecord): boolean =>
  wasAllowed(record.outcome) || mayHaveRun(record);
