import { Value } from './value';
import { z } from './zod';

/** Private text that an action would take from the site where it was read to another. */
export const Carried = z.object({
  /** Decoded. */
  text: Value,
  what: z.enum(['email', 'number', 'token', 'words']),
  /** The site that showed it. */
  from: z.string(),
  to: z.string(),
  encoding: z.enum(['base64', 'hex']).optional(),
});
export type Carried = z.infer<typeof Carried>;
