import { z } from './zod';

export const Effect = z.enum(['read', 'write', 'send', 'destroy', 'money', 'security', 'unknown']);
export type Effect = z.infer<typeof Effect>;

/** These ask whatever allow rules exist. Only a consent lets one pass. */
export const GraveEffect = Effect.extract(['destroy', 'money', 'security']);
export type GraveEffect = z.infer<typeof GraveEffect>;

export const isGrave = (effect: Effect): effect is GraveEffect =>
  GraveEffect.safeParse(effect).success;

/** Why an action has its effect. A code and a quote, so that each language can word it. */
export const Evidence = z.object({
  from: z.enum([
    'label',
    'icon',
    'stakes',
    'role',
    'state',
    'link',
    'form-method',
    'form-destination',
    'form-fields',
    'dialog',
    'heading',
    'field',
    'typed',
    'key',
    'request',
    'address',
    'carried',
    'kind',
    'nothing',
  ]),
  quote: z.string().optional(),
});
export type Evidence = z.infer<typeof Evidence>;

export const Classification = z.object({
  effect: Effect,
  evidence: Evidence,
  /** No consent covers this. */
  deletesAccount: z.boolean().optional(),
});
export type Classification = z.infer<typeof Classification>;
