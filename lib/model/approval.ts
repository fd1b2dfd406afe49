import { Action } from './action';
import { Classification } from './effect';
import { ANSWER_LENGTH, REASON_LENGTH } from './limits';
import { PermitCount, PermitTerms } from './permit-terms';
import { Because, RuleTerms, Scope } from './policy';
import { isLongEnough } from './reason';
import { Session } from './session';
import { z } from './zod';

export const Approval = Classification.extend({
  id: z.string(),
  /** Grows whenever the card changes. A decision counts only for the revision that it saw. */
  revision: z.number().int(),
  proposedAt: z.number(),
  expiresAt: z.number(),
  session: Session,
  action: Action,
  /** Further actions of the same tool call. The one decision covers them. */
  together: z.array(Classification.extend({ id: z.string(), action: Action })),
  because: Because,
  /** It waits behind an earlier action in its tab, and cannot be answered yet. */
  queued: z.boolean(),
  /** The rule that "Always allow" would make, before its scope. Absent when there can be none. */
  alwaysRule: RuleTerms.optional(),
  /** The rules that "This only reads" would make, one for each request on the card. */
  readingRules: z.array(RuleTerms).optional(),
  /** The permit that the card offers for the like actions after this one. */
  nextFew: PermitTerms.optional(),
  /** When the same action last ran for this agent, if that was its previous action. */
  alreadyRanAt: z.number().optional(),
  /** It has an element that "Show in page" can outline. */
  inPage: z.boolean(),
  /** A client drives this browser without the relay, and could reach the approval window. */
  exposed: z.boolean(),
  /** The reason for a refusal would be shown in the page, where the site can read it. */
  reasonInPage: z.boolean(),
});
export type Approval = z.infer<typeof Approval>;

export const Decision = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('allow'),
    always: Scope.optional(),
    /** What `always` stores is the card's `readingRules`. */
    reads: z.boolean().optional(),
    /** Lowers the count of the permit that is asked for, or takes up the card's `nextFew`. */
    count: PermitCount.optional(),
  }),
  z.object({
    type: z.literal('refuse'),
    reason: z.string().trim().max(REASON_LENGTH.max).refine(isLongEnough),
  }),
  z.object({ type: z.literal('answer'), answer: z.string().trim().min(1).max(ANSWER_LENGTH) }),
]);
export type Decision = z.infer<typeof Decision>;
