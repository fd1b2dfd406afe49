// What a tab's history learns from a request that leaves.
import type { Classification } from '../../model/effect';
import { parseUrl } from '../../model/plain-data';
import { isHarmless } from '../effects/meaning';
import { leavesSite, type ReadRequest } from './agreement';
import { isAtOnce, isIdle } from './causes';
import { addressOf, isDraft } from './drafts';
import { outlineText } from './outline';
import { isGetting } from './read-request';
import type { ActionCause, TabHistory } from './tab-history';

const MOST_COUNTED = 1000;

/** In the person's document. What follows their input at once is theirs, and no poll. */
export function learnFromPerson(
  { held, outline }: ReadRequest,
  history: TabHistory,
  now: number,
): void {
  const isSpontaneous = !history.latest || !isAtOnce(history.latest, now);
  if (isSpontaneous && !isGetting(held) && held.via !== 'document') history.polls.learn(outline);
}

export function learnFromLeaving(
  { held, action, outline }: ReadRequest,
  history: TabHistory,
): void {
  if (held.via === 'document') history.lastPost = outlineText(outline);
  if (isDraft(action) && held.method !== 'DELETE') history.noteWritten(addressOf(action));
}

/** Returns false if the request is rather a poll than the action's own. */
export function learnFromCover(
  request: ReadRequest,
  cause: ActionCause,
  history: TabHistory,
  now: number,
): boolean {
  const { stated, action, outline } = request;
  const isBare = !stated && !action.fields?.some(({ typed }) => typed);
  if (isBare && isIdle(cause, now)) {
    history.polls.learn(outline);
    return false;
  }
  if (!isHarmless(stated ?? cause.classification)) cause.isSpent = true;
  if (stated?.effect === 'destroy' || stated?.effect === 'money')
    cause.graveRequests = [...(cause.graveRequests ?? []), outline].slice(-MOST_COUNTED);
  // A preview saves nothing, so the Save after it still overwrites.
  const isPreview = cause.action.kind === 'submit' && cause.classification.effect === 'read';
  if (cause.byPerson && !isPreview) acceptOverwrites(request, history);
  return true;
}

/** The person has allowed the request on its own card. */
export function learnFromYes(request: ReadRequest, history: TabHistory): void {
  if (leavesSite(request.action)) history.partners.add(parseUrl(request.held.url)?.host ?? '');
  acceptOverwrites(request, history);
}

/** A control often sends a second, harmless request when its first is answered. */
export function followUpOf(
  id: string,
  action: ActionCause['action'],
  { evidence }: Classification,
  at: number,
): ActionCause {
  return {
    by: 'allowed',
    id,
    action,
    classification: { effect: 'write', evidence },
    byPerson: true,
    at,
  };
}

function acceptOverwrites({ action, overwrites, carries }: ReadRequest, history: TabHistory): void {
  const isShown = (old = '') => !!action.fields?.some(({ was }) => was && old.startsWith(was.text));
  if (overwrites) history.acceptOverwrites(({ text, was }) => carries([text]) || isShown(was));
}
