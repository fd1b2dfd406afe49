import { Effect } from './effect';
import { PERMIT } from './limits';
import { z } from './zod';

export const PermitCount = z.number().int().min(1).max(PERMIT.count);

/** What like actions have in common. The site wrote the label. */
export const Likeness = z.object({
  kind: z.string(),
  /** A control's name, a dialog's message, or a request's method and address. */
  label: z.string(),
  /** The label may go on, to name its item. */
  goesOn: z.boolean().optional(),
});
export type Likeness = z.infer<typeof Likeness>;

/** The reach of a permit for a batch. */
export const PermitTerms = z.object({
  site: z.string(),
  effect: Effect.exclude(['money', 'security']),
  count: PermitCount,
  /** The only items or recipients that it is for. */
  items: z.array(z.string().min(1).max(PERMIT.itemLength)).min(1).max(PERMIT.count).optional(),
  /** It came from a card, and is only for actions like that one. */
  like: Likeness.optional(),
});
export type PermitTerms = z.infer<typeof PermitTerms>;

/** What one action took of a permit. */
export const PermitUse = z.object({
  /** Of the permit, which is that of the record that holds the person's yes. */
  id: z.string(),
  /** 0 for the confirmation of an action that has paid already. */
  spent: z.number().int(),
  left: z.number().int(),
  /** The person allowed this very action after it was parked. */
  exact: z.boolean().optional(),
});
export type PermitUse = z.infer<typeof PermitUse>;
