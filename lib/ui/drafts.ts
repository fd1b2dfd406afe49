import { type Signal, signal } from '@preact/signals';
import type { Approval } from '../model/approval';

/** How far the person has come with one card. It outlives the card's being out of view. */
export interface Draft {
  stage: 'choosing' | 'refusing';
  reason: string;
  answer: string;
}

const drafts = new Map<string, Signal<Draft>>();

export function draftOf(id: string): Signal<Draft> {
  const draft = drafts.get(id) ?? signal<Draft>({ stage: 'choosing', reason: '', answer: '' });
  drafts.set(id, draft);
  return draft;
}

export function keepDraftsOf(approvals: Approval[]): void {
  for (const id of drafts.keys()) if (!approvals.some((each) => each.id === id)) drafts.delete(id);
}
