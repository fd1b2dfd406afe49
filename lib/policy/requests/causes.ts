// Which action or script a request follows from.
import type { Action } from '../../model/action';
import { parseUrl } from '../../model/plain-data';
import { isHarmless } from '../effects/meaning';
import { carriesValuesOf, disagreement, doesAsSaid, isLinked, type ReadRequest } from './agreement';
import { isDraft } from './drafts';
import {
  type ActionCause,
  isAction,
  type ScriptCause,
  type TabCause,
  type TabHistory,
  UNDO_MS,
} from './tab-history';

/** A handler's own request comes while its action runs, or this soon after. */
export const AT_ONCE_MS = 150;
/** Covers an animation, and a request or two before this one. */
export const SOON_MS = 1000;
/** Covers the usual debouncing. */
const LATER_MS = 2500;
const SETTLED_MS = 10_000;
/** A shorter text in a script is too often a selector or a word of the page's own. */
const TELLING_LENGTH = 6;
const OF_CART = /[^/]\/(cart|basket)[/ ]/i;
const OF_CHECKOUT = /[^/]\/(cart|basket|checkout|orders?|payments?)[/ ]/i;
const WAITS_FOR_EVENTS =
  /addEventListener|Observer|\.on\w*\s*[=(]|=\s*(async\b|function\b|\(?[\w\s,]*\)?\s*=>)/;

export const sinceEnd = (cause: TabCause, now: number) =>
  now - (isAction(cause) ? (cause.endedAt ?? now) : cause.at);

/** A script made the file that was uploaded, and this is what it holds. */
const isFileOf = (action: Action, text: string) =>
  action.kind === 'upload' &&
  action.files.some(({ size }) => size === new TextEncoder().encode(text).length);

/** The script that names this request's address, or wrote a text that it carries. */
export function scriptBehind(request: ReadRequest, history: TabHistory): ScriptCause | undefined {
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
export function outranks(
  cause: ActionCause,
  loose: TabCause,
  request: ReadRequest,
  now: number,
): boolean {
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
  // A checkout takes several requests, each of which may wait long for a bank.
  const pays = cause.byPerson && cause.classification.effect === 'money';
  const belongs = request.stated?.effect === 'destroy' ? OF_CART : OF_CHECKOUT;
  if (loose.by !== 'script' && pays && belongs.test(request.outline.route)) return true;
  // An app that syncs puts its request off, and a step that was meant has yet to send one.
  if (loose.by !== 'script' && isMeant && !cause.isSpent) return age < LATER_MS;
  if (loose.by !== 'script' && cause.byPerson) return age < SOON_MS;
  // A tried control may have put its request off for a moment.
  if (loose.by !== 'script') return age < AT_ONCE_MS && sinceEnd(loose, now) > SOON_MS;
  // A library may take a moment to send the one request of a step that was meant.
  if (isMeant && !cause.isSpent && cause.classification.effect !== 'unknown') return age < SOON_MS;
  if (age >= AT_ONCE_MS) return false;
  return isMeant || (now - loose.at > SETTLED_MS && !WAITS_FOR_EVENTS.test(loose.source));
}

/** The allowed action that the request follows from and agrees with. */
export function coveringAction(request: ReadRequest, history: TabHistory, now: number) {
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

/** The typing over an old value that the page is saving, as the focus leaves its field. */
export function typingBehind(request: ReadRequest, { causes }: TabHistory, leftBy: TabCause) {
  const { action, stated } = request;
  if (stated && stated.effect !== 'unknown' && !isHarmless(stated)) return undefined;
  const saved = action.fields?.filter(({ typed, was }) => typed && was) ?? [];
  const typing = causes.findLast(
    (cause): cause is ActionCause =>
      cause.by === 'allowed' &&
      cause.action.kind === 'type' &&
      cause.action.replaces?.text === saved[0]?.was?.text &&
      request.carries([cause.action.text.text]),
  );
  if (saved.length !== 1 || typing?.action.kind !== 'type') return undefined;
  if (!isAction(leftBy)) return typing;
  // A click in another row is no Save.
  const { items, fields } = leftBy.action.stakes ?? {};
  const own = typing.action.stakes?.items?.names[0]?.text ?? typing.action.target.name;
  const isElsewhere = items?.of === 'row' && !items.names[0]?.text.includes(own);
  return isElsewhere && !fields?.some(({ was }) => was) ? typing : undefined;
}

/** The hover or key that a page may be saving on. `saves`: the request says that it does. */
export function freshInput(
  { causes }: TabHistory,
  now: number,
  saves: boolean,
): TabCause | undefined {
  const last = causes.findLast(({ by }) => by !== 'scroll');
  if (last?.by !== 'hover' && last?.by !== 'key') return undefined;
  return now - last.at < (last.isApproach ? AT_ONCE_MS : saves ? SETTLED_MS : LATER_MS)
    ? last
    : undefined;
}

/** Whether the request came long after anything that was done, as a poll does. */
export const isIdle = (cause: TabCause, now: number): boolean => sinceEnd(cause, now) > SETTLED_MS;

export const isAtOnce = (cause: TabCause, now: number): boolean => sinceEnd(cause, now) < SOON_MS;
