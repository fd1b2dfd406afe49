// Rules and policy as people write them. Each schema gives the normalised form of lib/model.
import { Kind } from '../../model/action';
import { Effect, GraveEffect } from '../../model/effect';
import { Budgets, Control, Mode, Verdict } from '../../model/policy';
import { z } from '../../model/zod';
import { notADate, parseExpiry } from '../expiry';
import { normaliseRule, type RuleCause } from '../rules';
import { parseSite } from '../site';

/** The second has the terms for one control. */
const FILE_VERSIONS = [1, 2] as const;

const closed = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `unknown key "${issue.keys[0]?.slice(0, 60)}"; the keys are ${Object.keys(shape).join(', ')}`
        : undefined,
  });

const anyCase = <Word extends z.ZodType>(word: Word) =>
  z.preprocess((value) => (typeof value === 'string' ? value.trim().toLowerCase() : value), word);

function reject(
  context: z.RefinementCtx,
  { cause, message }: { cause: RuleCause; message: string },
  path?: string[],
): never {
  context.addIssue({ code: 'custom', message, path, params: { cause } });
  return z.NEVER;
}

const Site = z.string().transform((text, context) => {
  const parsed = parseSite(text);
  return parsed.ok ? parsed.site : reject(context, parsed);
});

const EXPIRES = 'Such as 2027-01-31 (the end of that day, in UTC) or 2027-01-31T18:00:00+01:00.';

const WrittenRule = closed({
  verdict: anyCase(Verdict),
  site: z
    .string()
    .optional()
    .describe('Such as example.com, *.example.com or localhost:3000. An allow rule needs one.'),
  kinds: z.array(anyCase(Kind)).optional().describe('Every kind when absent.'),
  effects: z
    .array(anyCase(Effect))
    .optional()
    .describe(
      'An allow rule covers send only if named here, and never destroy, money or security.',
    ),
  methods: z.array(z.string()).optional().describe('HTTP methods, for the kind request.'),
  control: closed(Control.shape)
    .optional()
    .describe('One control, such as {"role": "button", "name": "Like"}.'),
  keys: z.array(z.string()).optional().describe('Such as Control+Enter, for the kind key.'),
  address: z
    .string()
    .optional()
    .describe('Where a form or a request goes, such as /posts/{id}/like or api.example.com/v1/**.'),
  operations: z
    .array(z.string())
    .optional()
    .describe('What a request calls itself, as its card shows: an RPC method or a command.'),
  reads: z
    .boolean()
    .optional()
    .describe('The requests to this address only read, and pass as a GET does.'),
  tool: z.string().optional().describe('The exact name of one tool, instead of a site.'),
  agent: z.string().optional().describe('Only for the agent of this name.'),
  project: z.string().optional().describe('Only for this project.'),
  expires: z.string().optional().describe(EXPIRES),
}).transform(({ reads, ...terms }, context) => {
  const result = normaliseRule({ ...terms, reads: reads || undefined });
  return result.ok ? result.rule : reject(context, result, [result.field]);
});

export const WrittenRules = z.array(WrittenRule);

const WrittenConsent = closed({
  effect: anyCase(GraveEffect),
  sites: z.array(Site).min(1),
  expires: z
    .string()
    .describe(EXPIRES)
    .transform(
      (text, context) =>
        parseExpiry(text) ?? reject(context, { cause: 'expiry', message: notADate(text) }),
    ),
});

/** An export of rules is a policy file that holds only rules. */
export const WrittenPolicy = closed({
  $schema: z.string().optional(),
  version: z
    .literal(FILE_VERSIONS, {
      error: `must be the number ${FILE_VERSIONS.join(' or ')}, the versions that this Countersign reads`,
    })
    .optional(),
  mode: anyCase(Mode)
    .optional()
    .describe(
      'everything asks for every action. Once trusted, risky lets read and write pass, and outgoing also tries a control that gives no evidence and asks about what it sends.',
    ),
  rules: WrittenRules.optional().describe('Allow rules apply only once the file is trusted.'),
  consents: z
    .array(WrittenConsent)
    .optional()
    .describe('Each lets one always-ask effect pass on named sites, once the file is trusted.'),
  blockedSites: z.array(Site).optional().describe('Every action on these sites is denied.'),
  budgets: closed(Budgets.shape)
    .optional()
    .describe('A session halts past its actions or sends, or at its repeats of a blocked action.'),
});
