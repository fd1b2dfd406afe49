// Drafts, and the other things that a page saves for itself as a person works.
import type { ActionOf } from '../../model/action';
import type { ActionCause, TabHistory } from './tab-history';

type Request = ActionOf<'request'>;

const DRAFT = /draft|auto-?_?save|brouillon|entwurf|borrador/i;
/** A copy that is kept beside the original, which it leaves as it was. */
const WORKING_COPY = /draft(%20|[\W_])?of(%20|\b|_)|\/(autosaves|revisions)\b/i;
const SEEN = /(^|[^a-z])(seen|(un)?read|viewed|opened|visited|mark_?(as_?)?(read|seen))($|[^a-z])/i;

export const addressOf = ({ url }: Request): string => url.split(/[?#]/)[0] ?? '';

const namesOf = ({ url, operation = '' }: Request) =>
  `${url.replace(/^\w+:\/\/[^/]*/, '')} ${operation}`;

export const isDraft = (action: Request): boolean => DRAFT.test(namesOf(action));

export const savesWorkingCopy = (action: Request): boolean => WORKING_COPY.test(namesOf(action));

/** It keeps a draft, or notes that something has been looked at. `quote` is its effect's evidence. */
export const isIncidental = (action: Request, quote = ''): boolean =>
  [namesOf(action), quote].some((names) => DRAFT.test(names) || SEEN.test(names));

/** The gate sees no response, so it cannot know the id that a POST gave a draft. */
export function deletesOwnDraft(action: Request, { written, causes }: TabHistory): boolean {
  if (!isDraft(action)) return false;
  const address = addressOf(action).replace(/\/(delete|discard)\/?$/, '');
  if (written.has(address)) return true;
  const last = causes.findLast((cause): cause is ActionCause => cause.by === 'allowed');
  return !!last?.byPerson && written.has(address.replace(/\/[^/]+\/?$/, ''));
}
