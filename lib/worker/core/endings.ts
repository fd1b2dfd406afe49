import type { RunResult } from '../../model/frame-messages';
import { LIMITS } from '../../model/limits';
import { type ActionRecord, wasAllowed } from '../../model/record';
import type { Ending, PendingAction } from './pending-action';

export const STALE: Ending = { outcome: 'stale', cause: 'changed' };
export const NOT_RECORDED: Ending = { outcome: 'interrupted', cause: 'not-recorded' };
export const REPLAY_FAILED: Ending = { outcome: 'interrupted', cause: 'replay-failed' };

export const UNCONFIRMED: Ending = { outcome: 'interrupted', cause: 'unconfirmed' };

/** By what the page said of an allowed action. */
export const NOT_DONE: Record<Exclude<RunResult, 'ran'> | 'aborted', Ending> = {
  stale: STALE,
  interrupted: REPLAY_FAILED,
  disabled: { outcome: 'interrupted', cause: 'disabled' },
  invalid: { outcome: 'interrupted', cause: 'invalid' },
  aborted: { outcome: 'interrupted', cause: 'aborted' },
};

export const HALTED: Ending = {
  outcome: 'denied',
  cause: 'halted',
  because: { step: 'halted', text: 'the session is halted' },
};

export const TOO_MANY: Ending = {
  outcome: 'denied',
  because: {
    step: 'limit',
    text: `the session already has ${LIMITS.waitingPerSession} actions waiting`,
  },
};

export const REFUSED_BEFORE: Ending = {
  outcome: 'refused',
  because: { step: 'repeat', text: 'it repeats an action that was just refused' },
};

/** Not allowed, because the relay runs every proposal that is. */
const RAN_ONCE: Ending = {
  outcome: 'withdrawn',
  because: { step: 'repeat', text: 'the same action was already waiting, and has been done once' },
};

/** How an action outside any frame ends because the one ahead of it has, if it does. */
export function sharedEnding(
  ahead: PendingAction,
  { outcome, cause, because, reason }: ActionRecord,
  follower: PendingAction,
): Ending | undefined {
  const isTwin = follower.joined && follower.sameAs === ahead.sameAs;
  if (wasAllowed(outcome)) return isTwin ? RAN_ONCE : undefined;
  if (outcome === 'expired') return { outcome, cause, because };
  // One no answers every request on the card.
  return outcome === 'refused' && ahead.request ? { outcome, because, reason } : undefined;
}
