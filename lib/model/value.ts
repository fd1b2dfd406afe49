// What a field holds, as the card and the record show it.
import { z } from './zod';

export const Secret = z.enum(['password', 'card', 'one-time-code', 'key']);
export type Secret = z.infer<typeof Secret>;

/** A secret's own text. It is kept in memory only. */
export const FoundSecret = z.object({ text: z.string(), kind: Secret });
export type FoundSecret = z.infer<typeof FoundSecret>;

export const KnownSecret = FoundSecret.extend({
  /** A later text in the same slot replaces this one, as it does while someone types. */
  slot: z.string().max(200),
  /** The site or the session that it came from. */
  source: z.string(),
  /** The agent does not have it, and must not get it. */
  isPersons: z.boolean(),
  /** Each character is in a field of its own. */
  isSplit: z.boolean().optional(),
});
export type KnownSecret = z.infer<typeof KnownSecret>;

/** Text as the card and the record hold it. `shownValue` makes one, with secrets already masked. */
export const Value = z.object({
  text: z.string(),
  /** All or part of the text is masked, because it held this. */
  secret: Secret.optional(),
  /** How many characters are left out at the end. */
  omitted: z.number().int().positive().optional(),
});
export type Value = z.infer<typeof Value>;

/** What a field is for, as far as its markup tells. */
export const Purpose = z.enum([
  'search',
  'password',
  'card',
  'one-time-code',
  'address',
  'email',
  'multiline',
  'file',
  'hidden',
  'choice',
  'text',
]);
export type Purpose = z.infer<typeof Purpose>;

export const FileFacts = z.object({ name: z.string(), type: z.string(), size: z.number() });
export type FileFacts = z.infer<typeof FileFacts>;

export const Field = z.object({
  name: z.string(),
  label: z.string().optional(),
  purpose: Purpose,
  value: Value,
  /** The words of the chosen option, where they differ from the value that is sent. */
  option: z.string().optional(),
  file: FileFacts.optional(),
  /** What it held before the agent changed it. Absent if the agent did not. */
  was: Value.optional(),
});
export type Field = z.infer<typeof Field>;
