// What becomes of a request that is like one that was not allowed.
import { isHarmless } from '../effects/meaning';
import { carriesValuesOf, isLinked, type ReadRequest } from './agreement';
import { isAtOnce } from './causes';
import { type Fate, judgedAsRetry } from './decide';
import { isAction, type TabCause } from './tab-history';
import { deedOf, type Resemblance, type Unsent } from './unsent';

export interface Match {
  unsent: Unsent;
  likeness: Resemblance;
}

export type RepeatFate = Fate | { does: 'repeat'; unsent: Unsent };

/** An outbox retries by itself, and the person should not have to answer each try. */
const PERSONS_PEACE_MS = 60_000;
const RETRY_MS = 5000;
const UNSEEN_PERSON_MS = 10 * PERSONS_PEACE_MS;
/** A page that gives up a request tries it again within this, if at all. */
export const GRANT_MS = 60_000;

/** Nobody said no to it, so a fresh card takes nothing back. */
const wasCutShort = ({ ending }: Unsent) =>
  ending.outcome === 'withdrawn' || ending.outcome === 'interrupted';

/** Where a request is made now. */
export interface Occasion {
  tab: Unsent['tab'];
  session: string;
  latest: TabCause;
  now: number;
}

/** In the agent's document. `fate` is what would become of the request by itself. */
export function repeatByAgent(
  request: ReadRequest,
  { unsent, likeness }: Match,
  fate: Fate,
  { tab, session, latest, now }: Occasion,
): RepeatFate {
  const cause = fate.does === 'pass' ? latest : fate.cause;
  const isNewCause = cause.id !== unsent.causeId && cause.at >= unsent.endedAt;
  const isShown = isNewCause && isAction(cause) && cause.byPerson && isAtOnce(cause, now);
  // The card that the person has just allowed showed what this carries.
  if (
    isShown &&
    fate.does === 'cover' &&
    !isHarmless(fate.cause.classification) &&
    isLinked(fate.cause, request)
  )
    return fate;
  const afresh = fate.does === 'judge' && isNewCause ? fate : judgedAsRetry(request, latest);
  if (likeness === 'same') {
    // A client that retries a script at once has not heard the reason yet.
    const isAgain =
      cause.by === 'script'
        ? tab !== unsent.tab || (deedOf(cause) === unsent.deed && now - unsent.endedAt > RETRY_MS)
        : cause.by !== 'visit' && deedOf(cause) === unsent.deed;
    const isMeant = isShown && fate.does === 'cover' && !isHarmless(fate.cause.classification);
    const asks =
      (isNewCause && (isAgain || session !== unsent.session.id)) || isMeant || wasCutShort(unsent);
    return asks ? afresh : { does: 'repeat', unsent };
  }
  if (likeness === 'carries') return afresh;
  // The same address may take an outbox in a form that the gate does not know again.
  const isOfNewStep = isNewCause && isAction(cause) && carriesValuesOf(cause, request);
  const isPlain =
    !request.action.unreadable &&
    (isShown || isOfNewStep || unsent.isDistinctive || tab !== unsent.tab);
  return fate.does === 'judge' || isPlain ? fate : afresh;
}

/** In the person's document, where all else passes. `input` is absent where no frame reports theirs. */
export function repeatByPerson(
  request: ReadRequest,
  { unsent, likeness }: Match,
  input: TabCause | undefined,
  now: number,
): RepeatFate {
  if (likeness === 'same-route' && !request.action.unreadable) return { does: 'pass' };
  const { askedPersonAt, endedAt } = unsent;
  const sinceAsked = now - (askedPersonAt ?? Number.NEGATIVE_INFINITY);
  const isTouched = input ? input.at >= endedAt : sinceAsked > UNSEEN_PERSON_MS;
  const isAnswered = likeness === 'same' && sinceAsked < PERSONS_PEACE_MS;
  if (isAnswered || !isTouched) return { does: 'repeat', unsent };
  return judgedAsRetry(request, input ?? { by: 'person', id: '', at: now });
}
