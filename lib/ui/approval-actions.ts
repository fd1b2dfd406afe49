import type { Approval, Decision } from '../model/approval';
import { t } from './i18n';
import { perform, toast, toastError } from './toast';
import { ask } from './worker-client';

const RECENT_REASONS = 3;

function confirmation(decision: Decision): string {
  if (decision.type === 'refuse') return t('toastRefused');
  if (decision.type === 'answer') return t('toastAnswered');
  return t(decision.always ? 'toastAlways' : 'toastAllowed');
}

async function decide({ id, revision }: Approval, decision: Decision): Promise<void> {
  try {
    const result = await ask({ type: 'decide', id, revision, decision });
    if (result === 'taken') toast(confirmation(decision));
    else toast(t(result === 'gone' ? 'toastGone' : 'toastChanged'), 'problem');
  } catch (error) {
    toastError(error);
  }
}

/** What a card can ask of the worker, the same in the approval window and in the inbox. */
export const approvalActions = {
  decide,
  showInPage: (id: string) => perform({ type: 'show-in-page', id }),
  // A card is complete without its picture.
  picture: (id: string) => ask({ type: 'picture', id }).catch(() => null),
  // Loaded late, to keep the store out of the way of the first card.
  recentReasons: async () => (await import('../store/records')).recentReasons(RECENT_REASONS),
};
export type ApprovalActions = typeof approvalActions;
