import { Action } from './action';
import { Effect } from './effect';
import { PermitCount, PermitTerms } from './permit-terms';
import { Session } from './session';
import { z } from './zod';

const Granted = z.object({
  /** That of the record which holds the person's yes. */
  id: z.string(),
  session: Session,
  expiresAt: z.number(),
  uses: z.array(
    z.object({
      /** Of the action's record. */
      id: z.string(),
      spent: z.number().int(),
    }),
  ),
});

/** A person's yes, given ahead. */
export const Permit = z.discriminatedUnion('type', [
  /** For its session only. */
  Granted.extend({ type: z.literal('batch'), terms: PermitTerms }),
  /** "Allow next time": for one parked action, by any session of its agent. */
  Granted.extend({
    type: z.literal('exact'),
    action: Action,
    parkedAt: z.number(),
    effect: Effect,
    /** For a parked request for a permit: the count that the person left it. */
    grants: PermitCount.optional(),
  }),
]);
export type Permit = z.infer<typeof Permit>;

export const leftOf = (permit: Permit): number =>
  permit.uses.reduce(
    (left, { spent }) => left - spent,
    permit.type === 'batch' ? permit.terms.count : 1,
  );

export const isOpen = (permit: Permit, now: number): boolean =>
  now < permit.expiresAt && leftOf(permit) > 0;
