import type { Decision } from '../model/approval';
import { counted, t } from './i18n';
import { toast, toastError } from './toast';
import { ask } from './worker-client';

function confirmation({ type }: Decision, count: number): string {
  if (type === 'allow') return counted('toastNextTime', count);
  return t(type === 'refuse' ? 'toastRefused' : 'toastAnswered');
}

/** Takes decisions of one type, by record. Tells the person how it went, and gives the ids that are settled. */
export async function decideParked(
  decisions: [id: string, decision: Decision][],
): Promise<string[]> {
  const settled: string[] = [];
  let taken = 0;
  try {
    for (const alike of Map.groupBy(decisions, ([, each]) => JSON.stringify(each)).values()) {
      const decision = alike[0]?.[1];
      if (!decision) continue;
      const ids = alike.map(([id]) => id);
      taken += await ask({ type: 'decide-parked', ids, decision });
      settled.push(...ids);
      if (taken > 0) toast(confirmation(decision, taken));
      else toast(t('toastGone'), 'problem');
    }
  } catch (error) {
    toastError(error);
  }
  return settled;
}
