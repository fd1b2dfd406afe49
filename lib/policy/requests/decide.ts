// What becomes of a request in an agent's document: it passes, an action covers it, or it is judged.
import type { Action, ActionOf, Place } from '../../model/action';
import type { Classification } from '../../model/effect';
import { parseUrl } from '../../model/plain-data';
import type { HeldRequest, RequestCause } from '../../model/request';
import { classify } from '../classify';
import { isHarmless } from '../effects/meaning';
import {
  carriesValuesOf,
  disagreement,
  doesAsSaid,
  isLinked,
  leavesSite,
  type ReadRequest,
} from './agreement';
import { describeRequest } from './describe';
import {
  deletesOwnDraft,
  isDraft,
  isIncidental,
  keepsAutosave,
  keepsScreenState,
  savesWorkingCopy,
} from './drafts';
import { isSitesOwn, statedEffect } from './meaning';
import { carriedBy, outlineOf, outlineText } from './outline';
import {
  type ActionCause,
  isAction,
  type ScriptCause,
  type TabCause,
  type TabHistory,
  UNDO_MS,
} from './tab-history';

export type Fate =
  /** `isPoll`: no agent had done anything that it could follow from. */
  | { does: 'pass'; isPoll?: boolean }
  | { does: 'cover'; cause: ActionCause }
  | { does: 'judge'; cause: TabCause; action: ActionOf<'request'>; classification: Classification };

/** A handler's own request comes while its action runs, or this soon after. */
const AT_ONCE_MS = 150;
/** Covers an animation, and a request or two before this one. */
const SOON_MS = 1000;
/** Covers the usual debouncing. */
const LATER_MS = 2500;
const SETTLED_MS = 10_000;
/** A shorter text in a script is too often a selector or a word of the page's own. */
const TELLING_LENGTH = 6;
const WAITS_FOR_EVENTS =
  /addEventListener|Observer|\.on\w*\s*[=(]|=\s*(async\b|function\b|\(?[\w\s,]*\)?\s*=>)/;

export const isGetting = ({ method }: HeldRequest): boolean => /^(GET|HEAD|OPTIONS)$/i.test(method);

export function readRequest(held: HeldRequest, place: Place, history: TabHistory): ReadRequest {
  const described = describeRequest(held, place, history.changes);
  const action = savesWorkingCopy(described, history)
    ? { ...described, fields: described.fields?.map((field) => ({ ...field, was: undefined })) }
    : described;
  let stated = statedEffect(action);
  if (stated?.effect === 'destroy' && deletesOwnDraft(action, history))
    stated = { effect: 'write', evidence: stated.evidence };
  // A copy has the status of its original, such as "publish", and publishes nothing.
  if (
    stated?.effect === 'send' &&
    keepsAutosave(action) &&
    /^\w*status:/.test(stated.evidence.quote ?? '')
  )
    stated = { effect: 'write', evidence: stated.evidence };
  const overwrites = action.fields?.some(({ was }) => was) ?? false;
  return {
    held,
    action,
    outline: outlineOf(held, action),
    stated,
    overwrites,
    carries: carriedBy(held),
  };
}

const sinceEnd = (cause: TabCause, now: number) =>
  now - (isAction(cause) ? (cause.endedAt ?? now) : cause.at);

/** A script made the file that was uploaded, and this is what it holds. */
const isFileOf = (action: Action, text: string) =>
  action.kind === 'upload' &&
  action.files.some(({ size }) => size === new TextEncoder().encode(text).length);

/** The script that names this request's address, or wrote a text that it carries. */
function scriptBehind(request: ReadRequest, history: TabHistory): ScriptCause | undefined {
  const { pathname = '', href } = parseUrl(request.held.url) ?? {};
  const names = (literal: string) => {
    const path = literal.split(/[?#]/)[0] ?? '';
    return (
      path.length > 1 && path.includes('/') && (pathname.endsWith(path) || href?.startsWith(path))
    );
  };
  // A text that a card has shown since is no longer the script's alone.
  const isShown = (script: ScriptCause, literal: string) =>
    history.causes.some(
      (cause) =>
        cause.by === 'allowed' &&
        cause.at >= script.at &&
        (JSON.stringify(cause.action).includes(literal) || isFileOf(cause.action, literal)),
    );
  return history.scripts.findLast((script) =>
    script.literals.some(
      (literal) =>
        ((!script.direct && names(literal)) ||
          (literal.length >= TELLING_LENGTH && request.carries([literal]))) &&
        !isShown(script, literal),
    ),
  );
}

/** The text that a tried control posts is the text that was typed, so carrying it shows nothing. */
const isAutosave = ({ action }: ReadRequest, tried: TabCause, now: number) =>
  isDraft(action) || (/^(PUT|PATCH)$/.test(action.method) && sinceEnd(tried, now) > SOON_MS);

/** Whether a request that could be either's is the allowed action's, and not the loose cause's. */
function outranks(cause: ActionCause, loose: TabCause, request: ReadRequest, now: number): boolean {
  // The draft of what was typed is saved while a client's script readies the next field.
  const onlyReadies = loose.by === 'script' && loose.direct;
  if (onlyReadies && isDraft(request.action) && carriesValuesOf(cause, request)) return true;
  const isMeant = cause.byPerson && !isHarmless(cause.classification);
  if (cause.at < loose.at) {
    if (loose.by !== 'tried' || cause.isSpent || !carriesValuesOf(cause, request)) return false;
    return isMeant || isAutosave(request, loose, now);
  }
  const age = sinceEnd(cause, now);
  if (isLinked(cause, request) || (doesAsSaid(cause, request) && !cause.isSpent)) return true;
  // An app that syncs puts its request off, and a step that was meant has yet to send one.
  if (loose.by !== 'script' && isMeant && !cause.isSpent) return age < LATER_MS;
  if (loose.by !== 'script') return age < (cause.byPerson ? SOON_MS : AT_ONCE_MS);
  // A library may take a moment to send the one request of a step that was meant.
  if (isMeant && !cause.isSpent && cause.classification.effect !== 'unknown') return age < SOON_MS;
  if (age >= AT_ONCE_MS) return false;
  return isMeant || (now - loose.at > SETTLED_MS && !WAITS_FOR_EVENTS.test(loose.source));
}

/** The allowed action that the request follows from and agrees with. */
function coveringAction(request: ReadRequest, history: TabHistory, now: number) {
  const loose = history.looseCause(now);
  const { stated } = request;
  const last = history.lastStep;
  const couldBeOf = (cause: ActionCause) => {
    const age = sinceEnd(cause, now);
    const saysMuch = stated && !isHarmless(stated);
    if (cause === last) return !saysMuch || !cause.isSpent || age < UNDO_MS;
    if (age < SOON_MS) return true;
    if (cause.isSpent) return false;
    return isLinked(cause, request) || (age < UNDO_MS && doesAsSaid(cause, request));
  };
  return history.causes.findLast(
    (cause): cause is ActionCause =>
      cause.by === 'allowed' &&
      couldBeOf(cause) &&
      (!loose || outranks(cause, loose, request, now)) &&
      !disagreement(cause, request, history.partners),
  );
}

/** The hover or key that a page may be saving on. */
function freshInput({ causes }: TabHistory, now: number): TabCause | undefined {
  const last = causes.findLast(({ by }) => by !== 'scroll');
  if (last?.by !== 'hover' && last?.by !== 'key') return undefined;
  return now - last.at < (last.isApproach ? AT_ONCE_MS : LATER_MS) ? last : undefined;
}

/** What the person would say was pressed. */
function controlOf(action: Action): string | undefined {
  if (action.kind === 'request') return action.cause?.control;
  if (action.kind === 'key') return action.keys.join(' ');
  return 'target' in action ? action.target.name : undefined;
}

function judged(
  request: ReadRequest,
  cause: TabCause,
  by: RequestCause['by'],
  disagrees?: RequestCause['disagrees'],
): Fate {
  const source = isAction(cause) ? cause : undefined;
  const control = source && controlOf(source.action);
  const action: ActionOf<'request'> = {
    ...request.action,
    ...(source?.action.stakes && { stakes: source.action.stakes }),
    cause: {
      by,
      ...(source && { id: source.id, effect: source.classification.effect }),
      ...(source?.by === 'allowed' && !source.byPerson && { unasked: true }),
      ...(control && { control }),
      ...(disagrees && { disagrees }),
    },
  };
  const staysHome = !leavesSite(action) && !action.carries;
  const own = request.stated?.effect === 'write' && staysHome ? request.stated : classify(action);
  // Nobody has allowed this, so only what a page saves for itself is taken at its word.
  const isVouched =
    own.effect === 'write' && !disagrees && isIncidental(action, own.evidence.quote);
  const classification: Classification =
    isHarmless(own) && !isVouched
      ? { ...own, effect: disagrees === 'other-site' ? 'send' : 'unknown' }
      : own;
  return { does: 'judge', cause, action, classification };
}

/** For a request that is judged whatever its cause would cover. */
export const judgedAsRetry = (request: ReadRequest, cause: TabCause): Fate =>
  judged(request, cause, 'retry');

function blamed(request: ReadRequest, cause: TabCause, history: TabHistory): Fate {
  if (cause.by === 'allowed')
    return judged(
      request,
      cause,
      'allowed',
      disagreement(cause, request, history.partners) ?? 'graver',
    );
  return judged(request, cause, cause.by === 'person' ? 'retry' : cause.by);
}

/** A reload or a step through the history sends a form again. */
function postsAgain(
  { held, outline }: ReadRequest,
  history: TabHistory,
  latest: TabCause,
): boolean {
  if (held.via !== 'document') return false;
  if ('isUnderway' in latest && latest.isUnderway) return true;
  const isNewSubmission = isAction(latest) && !isHarmless(latest.classification);
  return (
    latest.by === 'allowed' &&
    latest.action.kind !== 'submit' &&
    !isNewSubmission &&
    outlineText(outline) === history.lastPost
  );
}

/** A handler may delete by going to an address. One that the agent opens itself is a visit. */
export function leadsToDeleting({ stated }: ReadRequest, { lastStep }: TabHistory): boolean {
  return stated?.effect === 'destroy' && isAction(lastStep) && !lastStep.byPerson;
}

/** It reads, or the site would have sent it anyway. `readsByRule`: the person has said that it only reads. */
export function isUnprompted(
  request: ReadRequest,
  history: TabHistory,
  readsByRule: boolean,
): boolean {
  const { held, action, stated, outline } = request;
  const carriesChange = action.fields?.some(({ typed }) => typed) ?? false;
  if (action.carries) return false;
  if (isGetting(held) && stated?.effect === 'read') return true;
  if (isGetting(held) && held.via === 'resource') return !scriptBehind(request, history);
  if (isGetting(held) && held.via === 'document')
    return !leadsToDeleting(request, history) && !scriptBehind(request, history);
  if (readsByRule) return true;
  if (stated?.effect === 'read') return !(carriesChange && leavesSite(action));
  if (held.via === 'document' || scriptBehind(request, history)) return false;
  const isPoll = (!stated || isHarmless(stated)) && history.polls.has(outline);
  // What is on the screen includes what was searched for, and the titles of what is open.
  const mayCarry = keepsScreenState(action) && !leavesSite(action);
  return (!carriesChange || mayCarry) && (isSitesOwn(action) || (isPoll && !carriesChange));
}

/** For a request that is not `isUnprompted`. `latest` is the tab's latest cause, and is an agent's. */
export function decide(
  request: ReadRequest,
  history: TabHistory,
  latest: TabCause,
  now: number,
): Fate {
  const { held, action, stated, overwrites } = request;
  if (postsAgain(request, history, latest)) return judged(request, latest, 'reload');
  const script = (action.carries && history.looseScript) || scriptBehind(request, history);
  if (script) return blamed(request, script, history);

  const input = freshInput(history, now);
  const covering = coveringAction(request, history, now);
  const isPlainlyCovered =
    covering &&
    (sinceEnd(covering, now) < AT_ONCE_MS ||
      // An editor saves its draft on a timer, wherever the pointer and the focus go meanwhile.
      isDraft(action) ||
      isLinked(covering, request) ||
      doesAsSaid(covering, request));
  if (covering && (!input || isPlainlyCovered)) return { does: 'cover', cause: covering };
  if (input) return blamed(request, input, history);

  const last =
    history.causes.findLast(({ by }) => by !== 'hover' && by !== 'scroll' && by !== 'key') ??
    latest;
  const loose = history.looseCause(now);
  const isLastsOwn =
    isAction(last) && (!loose || last === loose || outranks(last, loose, request, now));
  // Long after a tried click, a bare request is more likely the page's own.
  if (isLastsOwn && (last.by === 'allowed' || loose)) return blamed(request, last, history);
  if (loose) return blamed(request, loose, history);

  // A page that is leaving sends what it has kept.
  const leaving =
    held.via === 'beacon' && now - history.navigatedAt < SOON_MS && history.scripts.at(-1);
  if (leaving) return blamed(request, leaving, history);
  // Only an agent can have written a page that has no origin.
  if (action.place.origin === 'null' && !action.place.topOrigin)
    return judged(request, last, 'script');

  const takesChangeElsewhere = leavesSite(action) && action.fields?.some(({ typed }) => typed);
  if ((!stated || isHarmless(stated)) && !overwrites && !takesChangeElsewhere) {
    const isPoll = last.by === 'visit' && !action.fields?.some(({ typed }) => typed);
    return { does: 'pass', isPoll };
  }
  return isAction(last)
    ? blamed(request, last, history)
    : judged(request, last, 'visit', takesChangeElsewhere ? 'other-site' : 'graver');
}

/** Whether the request came long after anything that was done, as a poll does. */
export const isIdle = (cause: TabCause, now: number): boolean => sinceEnd(cause, now) > SETTLED_MS;

export const isAtOnce = (cause: TabCause, now: number): boolean => sinceEnd(cause, now) < SOON_MS;
