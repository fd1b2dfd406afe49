// What becomes of a request that is like one that was not allowed.
import { isHarmless } from '../effects/meaning';
import type { ReadRequest } from './agreement';
import { type Fate, isAtOnce, judgedAsRetry } from './decide';
import { isAction, type TabCause } from './tab-history';
import { deedOf, type Likeness, type Unsent } from './unsent';

export interface Match {
  unsent: Unsent;
  likeness: Likeness;
}

export type RepeatFate = Fate | { does: 'repeat'; unsent: Unsent };

/** An outbox retries by itself, and the person should not have to answer each try. */
const PERSONS_PEACE_MS = 60_000;
/** A page that gives up a request tries it again within this, if at all. */
export const GRANT_MS = 60_000;

/** Nobody said no to it, so a fresh card takes nothing back. */
const wasCutShort = ({ ending }: Unsent) =>
  ending.outcome === 'withdrawn' || ending.outcome === 'interrupted';

/** In the agent's document. `fate` is what would become of the request by itself. */
export function repeatByAgent(
  request: ReadRequest,
  { unsent, likeness }: Match,
  fate: Fate,
  latest: TabCause,
  now: number,
): RepeatFate {
  const cause = fate.does === 'pass' ? latest : fate.cause;
  const isNewCause = cause.id !== unsent.causeId && cause.at >= unsent.endedAt;
  const isShown = isNewCause && isAction(cause) && cause.byPerson && isAtOnce(cause, now);
  const afresh = fate.does === 'judge' && isNewCause ? fate : judgedAsRetry(request, latest);
  if (likeness === 'same') {
    const isAgain = isNewCause && cause.by !== 'visit' && deedOf(cause) === unsent.deed;
    const isMeant = isShown && fate.does === 'cover' && !isHarmless(cause.classification);
    return isAgain || isMeant || wasCutShort(unsent) ? afresh : { does: 'repeat', unsent };
  }
  if (likeness === 'carries') return afresh;
  // The same address may take an outbox in a form that the gate does not know again.
  const isPlain = !request.action.unreadable && (isShown || unsent.isDistinctive);
  return fate.does === 'judge' || isPlain ? fate : afresh;
}

/** In the person's document, where all else passes. */
export function repeatByPerson(
  request: ReadRequest,
  { unsent, likeness }: Match,
  input: TabCause,
  now: number,
): RepeatFate {
  if (likeness === 'same-route' && !request.action.unreadable) return { does: 'pass' };
  const { askedPersonAt } = unsent;
  const hasAnswered =
    askedPersonAt !== undefined &&
    (now - askedPersonAt < PERSONS_PEACE_MS || input.at < askedPersonAt);
  const isUntouched = input.at < unsent.endedAt && !wasCutShort(unsent);
  return likeness === 'same' && (hasAnswered || isUntouched)
    ? { does: 'repeat', unsent }
    : judgedAsRetry(request, input);
}
