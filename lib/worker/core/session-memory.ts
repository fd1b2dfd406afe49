import { z } from '../../model/zod';

/** What a session has just done. Every list here is bounded. */
export const RecentActions = z.object({
  actions: z.number(),
  sends: z.number(),
  refusals: z.array(
    z.object({ same: z.number(), reason: z.string(), until: z.number(), repeats: z.number() }),
  ),
  blocked: z.array(
    z.object({
      action: z.number(),
      same: z.number(),
      documentId: z.string().optional(),
      count: z.number(),
    }),
  ),
  /** The last action, if it ran. */
  previous: z
    .object({
      id: z.string(),
      same: z.number(),
      action: z.number(),
      at: z.number(),
      byPerson: z.boolean(),
    })
    .optional(),
  /** The last action that ran after its client gave up, until its repeat has been decided. */
  late: z.object({ same: z.number(), action: z.number(), at: z.number() }).optional(),
});
export type RecentActions = z.infer<typeof RecentActions>;

export const noRecentActions = (): RecentActions => ({
  actions: 0,
  sends: 0,
  refusals: [],
  blocked: [],
});
