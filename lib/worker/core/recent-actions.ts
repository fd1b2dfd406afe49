// What a session has just done, as far as it bears on its next action. Every list here is bounded.
import type { ActionRecord } from '../../model/record';
import { z } from '../../model/zod';
import { actionText, type PendingAction } from './pending-action';

const REPEAT_WINDOW_MS = 5_000;
const REMEMBERED = 50;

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

/** FNV-1a. A collision can only make an action ask or stop, never let one pass. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return value;
}

const marksOf = (pending: PendingAction) => ({
  same: hash(pending.sameAs),
  action: hash(actionText(pending.action)),
});

/** The refusal that this action repeats. Each repeat keeps the refusal alive. */
export function meetRefusal(pending: PendingAction): RecentActions['refusals'][number] | undefined {
  const now = Date.now();
  const same = hash(pending.sameAs);
  const refusal = pending.session.recent.refusals.find((r) => r.same === same && r.until > now);
  if (refusal) {
    refusal.until = now + REPEAT_WINDOW_MS;
    refusal.repeats++;
  }
  return refusal;
}

export function noteRefusal(pending: PendingAction, reason: string): void {
  const { recent } = pending.session;
  const now = Date.now();
  const refusal = { same: hash(pending.sameAs), reason, until: now + REPEAT_WINDOW_MS, repeats: 0 };
  recent.refusals = [refusal, ...recent.refusals.filter(({ until }) => until > now)];
}

/** Returns how many times the session has now proposed this blocked action. */
export function noteBlocked(pending: PendingAction): number {
  const { recent } = pending.session;
  const marks = marksOf(pending);
  const documentId = pending.frame?.documentId;
  // Within a document, two elements that read alike are different actions. A reload makes no difference.
  const earlier = recent.blocked.find(
    (each) =>
      each.action === marks.action && (each.same === marks.same || each.documentId !== documentId),
  );
  const count = (earlier?.count ?? 0) + 1;
  const others = recent.blocked.filter((each) => each !== earlier);
  recent.blocked = [{ ...marks, documentId, count }, ...others].slice(0, REMEMBERED);
  return count;
}

export function noteRan(pending: PendingAction, { at, outcome }: ActionRecord): void {
  const { recent } = pending.session;
  const marks = marksOf(pending);
  if (repeatsLateRun(pending)) recent.late = undefined;
  if (pending.abandoned) recent.late = { ...marks, at };
  recent.previous = { id: pending.id, ...marks, at, byPerson: outcome === 'allowed' };
  recent.blocked = recent.blocked.filter(({ action }) => action !== marks.action);
}

/** Also across documents: the late run may have loaded the page again. */
export function repeatsLateRun(pending: PendingAction): boolean {
  const { late } = pending.session.recent;
  if (!late) return false;
  const { same, action } = marksOf(pending);
  return late.same === same || late.action === action;
}

export function alreadyRanAt(pending: PendingAction): number | undefined {
  const { late, previous } = pending.session.recent;
  if (repeatsLateRun(pending)) return late?.at;
  return previous?.byPerson && previous.same === hash(pending.sameAs) ? previous.at : undefined;
}
