// What becomes of a request in an agent's document: it passes, an action covers it, or it is judged.
import type { Action, ActionOf } from '../../model/action';
import type { Classification } from '../../model/effect';
import type { RequestCause } from '../../model/request';
import type { Stakes } from '../../model/stakes';
import { classify } from '../classify';
import { isCommand } from '../effects/address';
import { isHarmless } from '../effects/meaning';
import { disagreement, doesAsSaid, isLinked, leavesSite, type ReadRequest } from './agreement';
import {
  AT_ONCE_MS,
  coveringAction,
  freshInput,
  outranks,
  SOON_MS,
  scriptBehind,
  sinceEnd,
  typingBehind,
} from './causes';
import { isDraft, isIncidental, isSync, keepsScreenState, savesPreferences } from './drafts';
import { isSitesOwn } from './meaning';
import { outlineText } from './outline';
import { isGetting } from './read-request';
import { type ActionCause, isAction, type TabCause, type TabHistory } from './tab-history';

interface Judged {
  does: 'judge';
  cause: TabCause;
  action: ActionOf<'request'>;
  classification: Classification;
}

export type Fate =
  /** `isPoll`: no agent had done anything that it could follow from. */
  { does: 'pass'; isPoll?: boolean } | { does: 'cover'; cause: ActionCause } | Judged;

/** What the person would say was pressed. */
function controlOf(action: Action): string | undefined {
  if (action.kind === 'request') return action.cause?.control;
  if (action.kind === 'key') return action.keys.join(' ');
  return 'target' in action ? action.target.name : undefined;
}

function stakesOf(action: Action): Stakes | undefined {
  if (action.kind !== 'select') return action.stakes;
  const [value = '', was = ''] = [action.chosen, action.replaces].map((each) => each.join(', '));
  const choice = { name: action.target.name, value: { text: value }, was: { text: was } };
  return { ...action.stakes, fields: [{ ...choice, purpose: 'choice' }] };
}

/** The request as its card shows it: with its cause, and what that was about. */
export function withCause(
  request: ReadRequest,
  cause: TabCause,
  by: RequestCause['by'],
  disagrees?: RequestCause['disagrees'],
): ActionOf<'request'> {
  const source = isAction(cause) ? cause : undefined;
  const control = source && controlOf(source.action);
  const stakes = source && stakesOf(source.action);
  return {
    ...request.action,
    ...(stakes && { stakes }),
    cause: {
      by,
      ...(source && { id: source.id, effect: source.classification.effect }),
      ...(source?.by === 'allowed' && !source.byPerson && { unasked: true }),
      ...(control && { control }),
      ...(disagrees && { disagrees }),
    },
  };
}

function judged(
  request: ReadRequest,
  cause: TabCause,
  by: RequestCause['by'],
  disagrees?: RequestCause['disagrees'],
): Judged {
  const action = withCause(request, cause, by, disagrees);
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

export function blamed(request: ReadRequest, cause: TabCause, history: TabHistory): Judged {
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

/** A handler may give a command by going to an address. One that the agent opens itself is a visit. */
export function leadsToCommand({ stated, held }: ReadRequest, { lastStep }: TabHistory): boolean {
  if (!isAction(lastStep) || lastStep.byPerson) return false;
  return stated?.effect === 'destroy' || (!held.isRedirect && isCommand(held.url));
}

/** It says that it stores something, and not only a draft or the screen's state. */
const saves = ({ action, stated }: ReadRequest) =>
  stated?.effect === 'write' && !isIncidental(action, stated.evidence.quote);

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
    return !leadsToCommand(request, history) && !scriptBehind(request, history);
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

  const fresh = freshInput(history, now, saves(request));
  // A page stores preferences as it loads, wherever the pointer is.
  const input = fresh?.by === 'hover' && savesPreferences(action) ? undefined : fresh;
  const covering = coveringAction(request, history, now);
  const isPlainlyCovered =
    covering &&
    (sinceEnd(covering, now) < AT_ONCE_MS ||
      // An editor saves its draft on a timer, wherever the pointer and the focus go meanwhile.
      isDraft(action) ||
      isLinked(covering, request) ||
      doesAsSaid(covering, request));
  if (covering && (!input || isPlainlyCovered)) return { does: 'cover', cause: covering };
  if (input) return blamed(request, typingBehind(request, history, input) ?? input, history);

  const last =
    history.causes.findLast(({ by }) => by !== 'hover' && by !== 'scroll' && by !== 'key') ??
    latest;
  const loose = history.looseCause(now);
  const isLastsOwn =
    isAction(last) && (!loose || last === loose || outranks(last, loose, request, now));
  const typing = last.by === 'tried' && typingBehind(request, history, last);
  if (typing && isLastsOwn) return blamed(request, typing, history);
  // Long after a tried click, a bare request is more likely the page's own.
  if (isLastsOwn && (last.by === 'allowed' || loose || saves(request)))
    return blamed(request, last, history);
  if (loose) return blamed(request, loose, history);

  // A page that is leaving sends what it has kept.
  const leaving =
    held.via === 'beacon' && now - history.navigatedAt < SOON_MS && history.scripts.at(-1);
  if (leaving) return blamed(request, leaving, history);
  const mayBeKept = (saves(request) && !savesPreferences(action)) || isSync(action);
  const kept = mayBeKept && history.keptAcrossLoad(action.place.origin, now);
  if (kept) return blamed(request, kept, history);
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
