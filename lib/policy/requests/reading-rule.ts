// What a person's "This only reads" can vouch for.
import type { Action } from '../../model/action';
import { isGrave } from '../../model/effect';
import { SOCKET_MESSAGE } from '../../model/request';
import { fieldMeaning } from './field-meaning';
import { keyOf } from './leaves';
import { statedEffect } from './meaning';

/** A new search replaces the last one, and overwrites nothing. */
const HOLDS_SEARCH = /^(q|s|term|keywords?|filter|\w*(query|search)\w*)$/;

/**
 * The person vouches for an address and an operation, and not for every body that is sent there.
 * A message on a socket has only its operation to tell it from the others.
 */
export function mayOnlyRead(action: Action): boolean {
  if (action.kind !== 'request') return false;
  const { method, operation = '', fields = [], unreadable } = action;
  if (unreadable || fields.some(({ name, was }) => was && !HOLDS_SEARCH.test(keyOf(name))))
    return false;
  if (method.toUpperCase() !== 'POST' && !(method === SOCKET_MESSAGE && operation)) return false;
  if (/(^|, )(mutation |(PUT|PATCH)(,|$))/.test(operation)) return false;
  if (fields.some(({ name, value }) => fieldMeaning({ name, text: value.text })?.commands))
    return false;
  const effect = statedEffect(action)?.effect;
  if (!effect || effect === 'read') return true;
  const byName = statedEffect({ ...action, body: undefined, fields: [] })?.effect;
  return !isGrave(effect) && effect === byName;
}
