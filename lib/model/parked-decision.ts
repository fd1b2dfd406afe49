import { PermitCount } from './permit-terms';
import { z } from './zod';

const at = z.number();

/** What a person said of a parked action afterwards. The action stays `parked`: nothing is replayed. */
export const ParkedDecision = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('allow'),
    at,
    /** When its permit lapses. */
    until: z.number(),
    /** What became of the permit, if anything has. */
    permit: z.enum(['used', 'revoked']).optional(),
    count: PermitCount.optional(),
  }),
  z.object({ type: z.literal('refuse'), at, reason: z.string() }),
  z.object({ type: z.literal('answer'), at, answer: z.string() }),
  /** Nobody answered, but the same action was allowed on a later try. */
  z.object({ type: z.literal('done'), at }),
]);
export type ParkedDecision = z.infer<typeof ParkedDecision>;

export function statusOf(decision: ParkedDecision, now: number) {
  if (decision.type === 'refuse') return 'refused';
  if (decision.type === 'answer') return 'answered';
  if (decision.type === 'done') return 'done';
  return decision.permit ?? (now < decision.until ? 'open' : 'lapsed');
}
