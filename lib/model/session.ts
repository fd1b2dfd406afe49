import { Policy } from './policy';
import { z } from './zod';

/** Who acts. */
export const Session = z.object({
  id: z.string(),
  /** The name tied to the agent's token. Only this one can scope a rule. */
  agent: z.string().optional(),
  project: z.string().optional(),
  /** What its User-Agent tells, such as "Playwright". */
  client: z.string().optional(),
  run: z.string().optional(),
});
export type Session = z.infer<typeof Session>;

/** A session with the flags of the command that serves it. */
export const RelaySession = Session.extend({
  unattended: z.boolean(),
  policy: Policy.optional(),
});
export type RelaySession = z.infer<typeof RelaySession>;

/** One launch of `start`, `mcp` or `demo`, or one spell of the Unattended switch. */
export const Run = z.object({
  id: z.string(),
  startedAt: z.number(),
  endedAt: z.number().optional(),
  agent: z.string().optional(),
  project: z.string().optional(),
  unattended: z.boolean(),
  /** A spell of the switch takes in all that any agent did meanwhile, in whichever run. */
  bySwitch: z.boolean().optional(),
  policy: Policy.pick({ file: true, trusted: true }).optional(),
});
export type Run = z.infer<typeof Run>;

export const Halt = z.object({
  cause: z.enum(['stop', 'actions', 'sends', 'repeats']),
  at: z.number(),
  /** Absent after Stop, which halts every session. */
  session: Session.optional(),
  /** That session has disconnected. The halt holds for those of its run that came after it. */
  left: z.boolean().optional(),
});
export type Halt = z.infer<typeof Halt>;
