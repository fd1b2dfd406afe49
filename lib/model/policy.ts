import { Kind } from './action';
import { Effect, GraveEffect } from './effect';
import { PermitUse } from './permit-terms';
import { z } from './zod';

export const Verdict = z.enum(['allow', 'ask', 'deny']);
export type Verdict = z.infer<typeof Verdict>;

/** The strictest comes first. */
export const Mode = z.enum(['everything', 'risky', 'outgoing']);
export type Mode = z.infer<typeof Mode>;

export const Scope = z.enum(['session', 'agent', 'project', 'everywhere']);
export type Scope = z.infer<typeof Scope>;

/** One control, as a card names it. An empty name is a control that has none. */
export const Control = z.object({
  role: z.string().optional(),
  name: z.string(),
  /** What tells controls with no name apart. */
  icon: z.string().optional(),
});
export type Control = z.infer<typeof Control>;

/** A rule as it is exported and as a policy file holds it, once normalised. What is absent does not narrow it. */
export const RuleTerms = z.object({
  verdict: Verdict,
  /** Absent in a rule for a tool, and in a deny or ask rule for every site. */
  site: z.string().optional(),
  kinds: z.array(Kind).optional(),
  effects: z.array(Effect).optional(),
  methods: z.array(z.string()).optional(),
  control: Control.optional(),
  /** For the kind `key`, each written like "Control+Enter". */
  keys: z.array(z.string()).optional(),
  /** Where a form or a request goes: "/posts/{id}/like", or with its site if that is another. */
  address: z.string().optional(),
  /** What a request calls itself: an RPC method, a command, a GraphQL operation. */
  operations: z.array(z.string()).optional(),
  /** The person says that these requests only read, so they pass as a GET does. */
  reads: z.literal(true).optional(),
  tool: z.string().optional(),
  agent: z.string().optional(),
  project: z.string().optional(),
  expires: z.iso.datetime({ offset: true }).optional(),
});
export type RuleTerms = z.infer<typeof RuleTerms>;

export const Rule = RuleTerms.extend({
  id: z.string(),
  /** A rule for one session is never stored on disk. */
  session: z.string().optional(),
  origin: z.enum(['card', 'typed', 'imported', 'history', 'report', 'policy']),
  createdAt: z.number(),
  uses: z.number(),
  lastUsedAt: z.number().optional(),
});
export type Rule = z.infer<typeof Rule>;

export const Consent = z.object({
  effect: GraveEffect,
  sites: z.array(z.string()).min(1),
  expires: z.iso.datetime({ offset: true }),
});
export type Consent = z.infer<typeof Consent>;

/** A session halts past these. An absent one sets no bound. */
export const Budgets = z.object({
  actions: z.number().int().nonnegative().optional(),
  sends: z.number().int().nonnegative().optional(),
  /** How many times it may propose the same blocked action. */
  repeats: z.number().int().positive().optional(),
});
export type Budgets = z.infer<typeof Budgets>;

/** A policy file, normalised. What it loosens counts only when it is trusted. */
export const Policy = z.object({
  file: z.string(),
  trusted: z.boolean(),
  mode: Mode.optional(),
  rules: z.array(RuleTerms),
  consents: z.array(Consent),
  blockedSites: z.array(z.string()),
  budgets: Budgets,
});
export type Policy = z.infer<typeof Policy>;

export const Settings = z.object({
  mode: Mode.default('everything'),
  unattended: z.boolean().default(false),
  expirySeconds: z.number().int().min(1).max(86_400).default(300),
  retentionDays: z.number().int().min(1).max(3_650).default(90),
  blockedSites: z.array(z.string()).default([]),
  consents: z.array(Consent).default([]),
  budgets: Budgets.default({ repeats: 5 }),
});
export type Settings = z.infer<typeof Settings>;

/** Some of the settings. `partial()` would fill the absent ones with their defaults. */
export const SettingsChanges = z.object(
  Object.fromEntries(
    Object.entries(Settings.shape).map(([key, each]) => [key, each.unwrap().exactOptional()]),
  ),
) as z.ZodType<Partial<Settings>>;

/** The step in the order of judgement that decided. */
export const Because = z.object({
  step: z.enum([
    'halted',
    'floor',
    'limit',
    'deny-rule',
    'ask-rule',
    'permit',
    'always-ask',
    'consent',
    'allow-rule',
    'mode',
    /** An address that only opens a page. */
    'visit',
    /** It repeats an action that was just refused, or one that ran after its client gave up. */
    'repeat',
    /** It ended before its turn to be judged. */
    'unjudged',
  ]),
  /** One English clause, for the agent, the terminal and exports. */
  text: z.string(),
  ruleId: z.string().optional(),
  rule: RuleTerms.optional(),
  consent: Consent.optional(),
  permit: PermitUse.optional(),
  blockedSite: z.string().optional(),
  /** `outgoing` mode let it run to see what it sends. That is no yes, so it covers no request. */
  tried: z.boolean().optional(),
  /** In `outgoing` mode it only confirmed the step of this record, which the person had allowed. */
  confirms: z.string().optional(),
});
export type Because = z.infer<typeof Because>;

export const Judgement = z.object({ verdict: Verdict, because: Because });
export type Judgement = z.infer<typeof Judgement>;

/** What would let a parked action pass. */
export const Remedy = z.discriminatedUnion('by', [
  z.object({ by: z.literal('rule'), rule: RuleTerms }),
  z.object({ by: z.literal('consent'), effect: GraveEffect, site: z.string() }),
  z.object({ by: z.literal('person') }),
]);
export type Remedy = z.infer<typeof Remedy>;
