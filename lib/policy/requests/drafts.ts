// Drafts, and the other things that a page saves for itself as a person works.
import type { ActionOf } from '../../model/action';
import { type ActionCause, isAction, type TabHistory } from './tab-history';

type Request = ActionOf<'request'>;

const DRAFT = /draft|auto-?_?save|brouillon|entwurf|borrador/i;
/** A copy that is kept beside the original, which it leaves as it was. */
const WORKING_COPY = /draft(%20|[\W_])?of(%20|\b|_)|\/(autosaves|revisions)\b|\bstash/i;
const SEEN = /(^|[^a-z])(seen|(un)?read|viewed|opened|visited|mark_?(as_?)?(read|seen))($|[^a-z])/i;
/** What is open, folded or in front. Other preferences may decide what others see or get. */
const SCREEN_STATE =
  /(^|[^a-z]|%2F)((ui|view|window|screen|layout|panel|sidebar|workspace)[_-]?state|(ui|screen|layout|editor|persisted)[_-]?(preferences|prefs)|open[_-]?(tabs|panels)|recently[_-]?(viewed|opened)|(story|history)list)($|[.[\]])/i;

export const addressOf = ({ url }: Request): string => url.split(/[?#]/)[0] ?? '';

const namesOf = ({ url, operation = '' }: Request) =>
  `${url.replace(/^\w+:\/\/[^/]*/, '').replace(/%2F/gi, '/')} ${operation}`;

export const isDraft = (action: Request): boolean => DRAFT.test(namesOf(action));

export const keepsAutosave = (action: Request): boolean => /\/autosaves\b/.test(namesOf(action));

/** By the end of its address, by its operation, or by the names of all its fields. */
export function keepsScreenState(action: Request): boolean {
  const { operation, fields = [], unreadable } = action;
  const isNamedSo = (name: string) => SCREEN_STATE.test(name);
  if (unreadable) return false;
  if (operation && !/^(PUT|PATCH)$/.test(operation)) return operation.split(', ').every(isNamedSo);
  return (
    isNamedSo(addressOf(action)) ||
    (fields.length > 0 && fields.every(({ name }) => isNamedSo(name)))
  );
}

export const savesPreferences = (action: Request): boolean =>
  /(^|[/ ._-])(options|preferences|prefs)\/?\s*$/i.test(
    namesOf({ ...action, url: addressOf(action) }),
  );

const SYNCS = /(^|[/._ -])(sync|outbox|replicate|_bulk_docs|push_?changes)($|[/._ -])/i;

/** It is how a page sends the changes that it has kept. */
export const isSync = (action: Request): boolean =>
  SYNCS.test(namesOf({ ...action, url: addressOf(action) }));

const STARTS_A_TEXT = /^(new|compose|write)\b/i;

/** The agent began the text that is open, so all that it replaced was a quote or a signature. */
function isBegunByAgent({ causes }: TabHistory): boolean {
  for (const cause of causes.toReversed()) {
    if (cause.by === 'visit') return false;
    if (!isAction(cause) || cause.action.kind !== 'click') continue;
    const { target, stakes } = cause.action;
    const { effect, evidence } = cause.classification;
    const replies = effect === 'send' && evidence.from === 'label' && !stakes?.message;
    if (replies || (target.role === 'button' && STARTS_A_TEXT.test(target.name))) return true;
    // It may have opened another draft.
    if (target.href || (stakes?.items && !target.purpose && target.role !== 'option')) return false;
  }
  return false;
}

/** It leaves the text that the agent replaced as it was on the server. */
export const savesWorkingCopy = (action: Request, history: TabHistory): boolean =>
  WORKING_COPY.test(namesOf(action)) ||
  keepsScreenState(action) ||
  (isDraft(action) && isBegunByAgent(history));

/** It keeps a draft or the screen's state, or notes that something has been looked at. `quote` is its effect's evidence. */
export const isIncidental = (action: Request, quote = ''): boolean =>
  keepsScreenState(action) ||
  [namesOf(action), quote].some((names) => DRAFT.test(names) || SEEN.test(names));

const DRAFT_BY_NAME = /\/draft(%20|[_.-])[^/]+$/i;

/** Its origin and its last segment. */
const endsOf = (address: string) => address.replace(/^(\w+:\/\/[^/]*).*\//, '$1/');

/** The gate sees no response, so it cannot know the id that a POST gave a draft. */
export function deletesOwnDraft(action: Request, { written, causes }: TabHistory): boolean {
  if (!isDraft(action)) return false;
  const address = addressOf(action).replace(/\/(delete|discard)\/?$/, '');
  // A store may be written by one route and deleted from by another.
  const isNamesake = (other: string) =>
    DRAFT_BY_NAME.test(other) && endsOf(other) === endsOf(address);
  if (written.has(address) || [...written].some(isNamesake)) return true;
  const last = causes.findLast((cause): cause is ActionCause => cause.by === 'allowed');
  return !!last?.byPerson && written.has(address.replace(/\/[^/]+\/?$/, ''));
}
