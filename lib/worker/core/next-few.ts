// When like actions come in a row, their card offers a permit for the next few.
import { PERMIT } from '../../model/limits';
import type { PermitTerms } from '../../model/permit-terms';
import type { ActionRecord } from '../../model/record';
import { termsLike } from '../../policy/permits/cover';
import { likenessOf } from '../../policy/permits/likeness';
import type { PendingAction } from './pending-action';

/** A round of a chore has a few steps, such as opening a mail, deleting it and confirming. */
const ROUND = 6;

export function noteAnswer(pending: PendingAction, { outcome }: ActionRecord): void {
  const { session } = pending;
  if (outcome === 'refused') session.allowedLately = [];
  if (outcome === 'allowed')
    session.allowedLately = [
      { action: pending.action, effect: pending.classification.effect },
      ...(session.allowedLately ?? []),
    ].slice(0, ROUND);
}

/** No permit would spare the next prompt when something above the permits asked. */
export function nextFewOf(pending: PendingAction): PermitTerms | undefined {
  const { action, classification, because, session } = pending;
  if (because.step !== 'mode' && because.step !== 'always-ask') return undefined;
  const [like] = (session.allowedLately ?? [])
    .filter(({ effect }) => effect === classification.effect)
    .flatMap((earlier) => likenessOf(action, earlier.action) ?? []);
  return like && termsLike(action, classification, { count: PERMIT.nextFew, like });
}
