import type { ActionOf } from '../../model/action';
import type { Classification } from '../../model/effect';
import { isField } from './click';
import { found, noEvidence } from './evidence';
import { mentions, readLabel, readProse } from './label';
import { gravest, ifGrave, ifRisky } from './meaning';
import { ofOpening, ofPosting, spaced } from './path';
import { meaningOfSecret } from './surroundings';

const KEY_FILE = /^(id_(rsa|dsa|ecdsa|ed25519)|\.env(\..*)?|credentials|.*\.(pem|p12|pfx|kdbx))$/i;
const GRAPHQL_MUTATION = /\bmutation\b[^{]{0,300}\{(?:\s|\\[nrt])*([A-Za-z_]{1,60})/;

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

export function ofRequest({ method: given, url, body }: ActionOf<'request'>): Classification {
  const method = given.toUpperCase();
  if (/^(GET|HEAD|OPTIONS)$/.test(method))
    return ofOpening(url, 'request') ?? found({ effect: 'read' }, 'request', method);
  const byMethod = found({ effect: method === 'DELETE' ? 'destroy' : 'send' }, 'request', method);
  // To this method, /users/me is an account.
  const command =
    method === 'DELETE' ? ofOpening(`${url.split(/[?#]/)[0]}/delete`, 'request') : undefined;
  const mutation = GRAPHQL_MUTATION.exec(body?.text ?? '')?.[1];
  // A token in a body is the caller's own, as in most forms.
  const secret = body?.secret === 'key' ? undefined : body?.secret;
  return (
    gravest([
      command?.deletesAccount ? { ...byMethod, deletesAccount: true } : byMethod,
      ofPosting(url, 'request'),
      ifGrave(found(readProse(spaced(mutation ?? ''), 'en'), 'request', mutation)),
      secret && found(meaningOfSecret(secret), 'request', secret),
    ]) ?? byMethod
  );
}
