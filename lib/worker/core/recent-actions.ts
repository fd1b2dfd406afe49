// How what a session has just done bears on its next action.

import { hash } from '../../model/hash';
import type { ActionRecord } from '../../model/record';
import { actionText, type PendingAction } from './pending-action';
import type { RecentActions } from './session-memory';

const REPEAT_WINDOW_MS = 5_000;
const REMEMBERED = 50;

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
