// When like actions come in a row, their card offers a permit for the next few.
import { PERMIT } from '../../model/limits';
import type { PermitTerms } from '../../model/permit-terms';
import type { ActionRecord } from '../../model/record';
import { termsLike } from '../../policy/permits/cover';
import type { PendingAction } from './pending-action';

/** A round of a chore has a few steps, such as opening a mail, deleting it and confirming. */
const ROUND = 6;

function likenessOf({ action, classification }: PendingAction): string {
  // A label may go on to name its row: "Delete invoice 12".
  const control = 'target' in action && [action.target.role, action.target.name.split(' ')[0]];
  const method = action.kind === 'request' && action.method;
  return JSON.stringify([action.place.origin, classification.effect, action.kind, control, method]);
}

export function noteAnswer(pending: PendingAction, { outcome }: ActionRecord): void {
  const { session } = pending;
  if (outcome === 'refused') session.allowedLately = [];
  if (outcome === 'allowed')
    session.allowedLately = [likenessOf(pending), ...(session.allowedLately ?? [])].slice(0, ROUND);
}

/** No permit would spare the next prompt when something above the permits asked. */
export function nextFewOf(pending: PendingAction): PermitTerms | undefined {
  const { action, classification, because, session } = pending;
  if (because.step !== 'mode' && because.step !== 'always-ask') return undefined;
  if (!session.allowedLately?.includes(likenessOf(pending))) return undefined;
  return termsLike(action, classification, PERMIT.nextFew);
}
