// What a session has just done, as far as it bears on its next step. Every list here is bounded.
import type { ActionRecord } from '../../model/record';
import { z } from '../../model/zod';
import { actionText, type Step } from './pending-action';

const REPEAT_WINDOW_MS = 5_000;
const REMEMBERED = 50;

export const RecentSteps = z.object({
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
  /** The last step, if it ran. */
  previous: z
    .object({
      id: z.string(),
      same: z.number(),
      action: z.number(),
      at: z.number(),
      byPerson: z.boolean(),
    })
    .optional(),
  /** The last step that ran after its client gave up, until its repeat has been decided. */
  late: z.object({ same: z.number(), action: z.number(), at: z.number() }).optional(),
});
export type RecentSteps = z.infer<typeof RecentSteps>;

export const noRecentSteps = (): RecentSteps => ({
  actions: 0,
  sends: 0,
  refusals: [],
  blocked: [],
});

/** FNV-1a. A collision can only make a step ask or stop, never let one pass. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return value;
}

const marksOf = (step: Step) => ({
  same: hash(step.sameAs),
  action: hash(actionText(step.action)),
});

/** The refusal that this step repeats. Each repeat keeps the refusal alive. */
export function meetRefusal(step: Step): RecentSteps['refusals'][number] | undefined {
  const now = Date.now();
  const same = hash(step.sameAs);
  const refusal = step.session.recent.refusals.find((r) => r.same === same && r.until > now);
  if (refusal) {
    refusal.until = now + REPEAT_WINDOW_MS;
    refusal.repeats++;
  }
  return refusal;
}

export function noteRefusal(step: Step, reason: string): void {
  const { recent } = step.session;
  const now = Date.now();
  const refusal = { same: hash(step.sameAs), reason, until: now + REPEAT_WINDOW_MS, repeats: 0 };
  recent.refusals = [refusal, ...recent.refusals.filter(({ until }) => until > now)];
}

/** Returns how many times the session has now proposed this blocked action. */
export function noteBlocked(step: Step): number {
  const { recent } = step.session;
  const marks = marksOf(step);
  const documentId = step.frame?.documentId;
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

export function noteRan(step: Step, { at, outcome }: ActionRecord): void {
  const { recent } = step.session;
  const marks = marksOf(step);
  if (repeatsLateRun(step)) recent.late = undefined;
  if (step.abandoned) recent.late = { ...marks, at };
  recent.previous = { id: step.id, ...marks, at, byPerson: outcome === 'allowed' };
  recent.blocked = recent.blocked.filter(({ action }) => action !== marks.action);
}

/** Also across documents: the late run may have loaded the page again. */
export function repeatsLateRun(step: Step): boolean {
  const { late } = step.session.recent;
  if (!late) return false;
  const { same, action } = marksOf(step);
  return late.same === same || late.action === action;
}

export function alreadyRanAt(step: Step): number | undefined {
  const { late, previous } = step.session.recent;
  if (repeatsLateRun(step)) return late?.at;
  return previous?.byPerson && previous.same === hash(step.sameAs) ? previous.at : undefined;
}
