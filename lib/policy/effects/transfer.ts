import type { ActionOf } from '../../model/action';
import type { Classification } from '../../model/effect';
import { isIncidental } from '../requests/drafts';
import { statedEffect } from '../requests/meaning';
import { ownerOf } from '../site';
import { isField } from './click';
import { found, noEvidence } from './evidence';
import { mentions, readLabel } from './label';
import { ifRisky } from './meaning';
import { meaningOfSecret } from './surroundings';

const KEY_FILE = /^(id_(rsa|dsa|ecdsa|ed25519)|\.env(\..*)?|credentials|.*\.(pem|p12|pfx|kdbx))$/i;

/** A site may send a file as soon as it is chosen. */
export function ofUpload({ files }: ActionOf<'upload'>): Classification {
  const key = files.find(({ name }) => KEY_FILE.test(name));
  return key ? found({ effect: 'security' }, 'field', key.name) : found({ effect: 'send' }, 'kind');
}

export function ofDrag({ onto, text, place: { lang } }: ActionOf<'drag'>): Classification {
  if (text?.secret) return found(meaningOfSecret(text.secret), 'typed', text.secret);
  if (text && isField(onto)) return found({ effect: 'write' }, 'field', onto.name);
  const zone = mentions(onto.name, ['loss'], lang)
    ? ({ effect: 'destroy' } as const)
    : ifRisky(readLabel(onto.name.replace(/^\W*drop\b/i, ''), 'title', lang));
  return found(zone, 'label', onto.name) ?? noEvidence();
}

/**
 * A request that says nothing of itself is taken to send. So is a write to another site, and one
 * with no sign of being private: anything at all can be saved by a PUT.
 */
export function ofRequest(action: ActionOf<'request'>): Classification {
  const stated = statedEffect(action);
  const [from, to] = [action.place.origin, action.url].map(ownerOf);
  const isAutosave = !action.cause && action.fields?.some(({ typed }) => typed);
  const isPrivate =
    (from === undefined || from === to) &&
    (isAutosave || isIncidental(action, stated?.evidence.quote));
  return stated && (stated.effect !== 'write' || isPrivate)
    ? stated
    : found({ effect: 'send' }, 'request', action.method.toUpperCase());
}
