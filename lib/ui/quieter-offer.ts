import type { ActionRecord } from '../model/record';

const HARMLESS_RUN = 5;
const LOOKED_AT = 20;
const OFFERED = 'quieter-modes-offered';

/** Whether a quieter mode would have spared enough cards since the last refusal. `decisions` are newest first. */
export function isHarmlessRun(
  decisions: Pick<ActionRecord, 'outcome' | 'effect' | 'because'>[],
): boolean {
  const refusal = decisions.findIndex(({ outcome }) => outcome === 'refused');
  const harmless = (refusal < 0 ? decisions : decisions.slice(0, refusal)).filter(
    ({ effect, because }) => because.step === 'mode' && (effect === 'read' || effect === 'write'),
  );
  return harmless.length >= HARMLESS_RUN;
}

/** True once in the life of a profile. */
export async function takeQuieterOffer(): Promise<boolean> {
  if (localStorage.getItem(OFFERED)) return false;
  // Loaded late, to keep the store out of the way of the first card.
  const { queryRecords } = await import('../store/records');
  const { records } = await queryRecords({ decisionsOnly: true }, { limit: LOOKED_AT });
  if (!isHarmlessRun(records) || localStorage.getItem(OFFERED)) return false;
  localStorage.setItem(OFFERED, 'yes');
  return true;
}
