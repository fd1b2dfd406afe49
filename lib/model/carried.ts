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

/** What a document shows that it had not shown before. Nothing in it is masked, so it is never stored or logged. */
export const Reading = z.object({
  url: z.string(),
  origin: z.string(),
  text: z.string(),
  /** The addresses of its links and images. */
  links: z.array(z.string()),
  /** The texts of its links to other sites, which name pages elsewhere. */
  titles: z.array(z.string()),
  /** The other origins that it has loaded something from. */
  partners: z.array(z.string()),
  /** Its scripts see a cookie, which the browser may not have stored yet. */
  seesCookie: z.boolean().optional(),
  /** It takes its visitor for a stranger. */
  offersSignIn: z.boolean().optional(),
  /** An agent may have written some of it. */
  isAltered: z.boolean().optional(),
});
export type Reading = z.infer<typeof Reading>;
