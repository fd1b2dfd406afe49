import type { Action } from '../model/action';
import type { Approval, Decision } from '../model/approval';
import { endings } from './endings';
import { t } from './i18n';
import { perform, toast, toastError } from './toast';
import { ask } from './worker-client';

const RECENT_REASONS = 3;

function confirmation(decision: Decision): string {
  if (decision.type === 'refuse') return t('toastRefused');
  if (decision.type === 'answer') return t('toastAnswered');
  if (decision.count) return t('toastPermitted');
  return t(decision.always ? 'toastAlways' : 'toastAllowed');
}

async function decide(approval: Approval, decision: Decision): Promise<void> {
  const { id, revision, together } = approval;
  const confirm = () => toast(confirmation(decision));
  const steps = [approval, ...together].map((step) => step.id);
  // A yes is confirmed only once its steps have run.
  const takeBack = decision.type === 'refuse' ? undefined : endings.expect(steps, confirm);
  endings.dismiss();
  try {
    const result = await ask({ type: 'decide', id, revision, decision });
    if (result !== 'taken') {
      takeBack?.();
      toast(t(result === 'gone' ? 'toastGone' : 'toastChanged'), 'problem');
    } else if (decision.type === 'refuse') confirm();
  } catch (error) {
    toastError(error);
  }
}

async function reveal({ id, revision }: Approval): Promise<Action[] | null> {
  try {
    const steps = await ask({ type: 'reveal', id, revision });
    if (!steps) toast(t('toastNotRevealed'), 'problem');
    return steps;
  } catch (error) {
    toastError(error);
    return null;
  }
}

/** What a card can ask of the worker, the same in the approval window and in the inbox. */
export const approvalActions = {
  decide,
  reveal,
  showInPage: (id: string) => perform({ type: 'show-in-page', id }),
  // A card is complete without its picture.
  picture: (id: string) => ask({ type: 'picture', id }).catch(() => null),
  // Loaded late, to keep the store out of the way of the first card.
  recentReasons: async () => (await import('../store/records')).recentReasons(RECENT_REASONS),
};
export type ApprovalActions = typeof approvalActions;
