import { LIMITS } from '../../model/limits';
import type { Ending } from './pending-action';

export const STALE: Ending = { outcome: 'stale', cause: 'changed' };
export const NOT_RECORDED: Ending = { outcome: 'interrupted', cause: 'not-recorded' };
export const REPLAY_FAILED: Ending = { outcome: 'interrupted', cause: 'replay-failed' };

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
export const RAN_ONCE: Ending = {
  outcome: 'withdrawn',
  because: { step: 'repeat', text: 'the same action was already waiting, and has been done once' },
};
