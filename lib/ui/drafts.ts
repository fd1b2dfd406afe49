import { type Signal, signal } from '@preact/signals';
import type { Action } from '../model/action';
import type { Approval, Decision } from '../model/approval';
import { ANSWER_LENGTH } from '../model/limits';
import type { PermitTerms } from '../model/permit-terms';
import { wholeNumber } from './whole-number';

/** How far the person has come with one card. It outlives the card's being out of view. */
export interface Draft {
  stage: 'choosing' | 'refusing';
  reason: string;
  answer: string;
  /** Of a permit that is asked for, once the person has edited it. */
  count?: string;
}

export const NO_DRAFT: Draft = { stage: 'choosing', reason: '', answer: '' };

export const permitAskedBy = (action: Action): PermitTerms | undefined =>
  action.kind === 'checkpoint' ? action.permit : undefined;

/** Absent unless it is from 1 to what was asked for. */
export function countIn(draft: Draft, asked: PermitTerms): number | undefined {
  const count = draft.count === undefined ? asked.count : wholeNumber(draft.count);
  return count && count <= asked.count ? count : undefined;
}

/** The person's yes to this action, or their answer. Absent while what they wrote does not make one. */
export function yesIn(draft: Draft, action: Action): Decision | undefined {
  if (action.kind === 'question') {
    const answer = draft.answer.trim();
    return answer && answer.length <= ANSWER_LENGTH ? { type: 'answer', answer } : undefined;
  }
  const asked = permitAskedBy(action);
  if (!asked) return { type: 'allow' };
  const count = countIn(draft, asked);
  return count ? { type: 'allow', count } : undefined;
}

const drafts = new Map<string, Signal<Draft>>();

export function draftOf(id: string): Signal<Draft> {
  const draft = drafts.get(id) ?? signal(NO_DRAFT);
  drafts.set(id, draft);
  return draft;
}

export function keepDraftsOf(approvals: Approval[]): void {
  for (const id of drafts.keys()) if (!approvals.some((each) => each.id === id)) drafts.delete(id);
}
