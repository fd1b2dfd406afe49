import { Field, Value } from './value';
import { z } from './zod';

/** What an action is about. The site wrote every string in it, and secrets are masked. */
export const Stakes = z.object({
  items: z
    .object({
      /** The control is in the item, or acts on the selection, or on the item that is open. */
      of: z.enum(['row', 'selection', 'open']),
      count: z.number().int().positive(),
      /** Each by its own words. A long selection names only its first ones. */
      names: z.array(Value),
      /** The page's own plural for them, such as "messages". One word, and only for more than one. */
      noun: z.string().optional(),
    })
    .optional(),
  message: z
    .object({
      /** `label` is the field as the person sees it, such as "To" or "Cc". */
      recipients: z.array(z.object({ label: z.string(), value: Value })),
      subject: Value.optional(),
      body: Value.optional(),
      attachments: z.array(z.string()),
    })
    .optional(),
  /** The fields of the editor around the control, other than the message's. A submission has its own. */
  fields: z.array(Field).optional(),
  /** What a radio button, box or switch answers. */
  question: z.string().optional(),
  /** What the agent clicked in a menu that is still open, and may save as it closes. */
  picked: z.array(z.string()).optional(),
  /** The price or total nearest to the control, as the page writes it. */
  amount: z.string().optional(),
});
export type Stakes = z.infer<typeof Stakes>;
