// What makes two requests the same one, sent again.
import type { ActionOf } from '../../model/action';
import { parseUrl } from '../../model/plain-data';
import type { HeldRequest } from '../../model/request';
import { valuesIn } from './describe';
import { keyOf, type Leaf } from './leaves';

/** A request, unmasked, without what changes each time that it is sent. */
export interface Outline {
  /** Its method, its address without the query, and its operation. */
  route: string;
  /** Empty if the body cannot be read. */
  values: Leaf[];
  /** The length of a body that cannot be read. */
  length?: number;
}

const VOLATILE_NAME =
  /^(|t|ts|time|timestamp|now|(client|sent|updated|modified|created|saved)(at|time)?|\w*nonce|\w*[cx]srf\w*|(authenticity)?token|(req|request|trace|correlation|mutation|client(mutation|msg|message|request))id|(idempotency|dedupe?)(key|id)|seq|sequence|attempts?|retry|retries|retrycount|rand|random|cachebust(er)?|signature|sig)$/;
const INSTANT = /^(1[5-9]\d{8}(\d{3})?(\.\d+)?|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d+Z)$/;

const isVolatile = ({ name, text }: Leaf, isCall: boolean) =>
  // A bare value, as in a list, has no key either.
  (/[^\d.[\]]/.test(name) && VOLATILE_NAME.test(keyOf(name))) ||
  (isCall && /^(\[\d+\]\.)?id$/.test(name)) ||
  INSTANT.test(text);

export function outlineOf(held: HeldRequest, action: ActionOf<'request'>): Outline {
  const url = parseUrl(held.url);
  const address = url ? `${url.protocol}//${url.host}${url.pathname}` : held.url;
  const route = [action.method, address, action.operation ?? ''].join(' ');
  const leaves = valuesIn(held);
  const isCall = leaves.some(({ name }) => keyOf(name) === 'jsonrpc');
  const isOpaque = action.unreadable && !action.body;
  const values = leaves.filter((leaf) => !isVolatile(leaf, isCall) && !(isOpaque && !leaf.name));
  return { route, values, ...(isOpaque && { length: held.body?.length ?? 0 }) };
}

export const outlineText = ({ route, values, length }: Outline): string =>
  JSON.stringify([route, length, values.map(({ name, text }) => [name, text])]);

/** A shorter text turns up inside others by chance. */
const DISTINCT_LENGTH = 4;

/** Forms and editors rewrite line ends and spaces, and editors wrap text in markup. */
const bare = (text: string) => text.replace(/<\/?[a-z][^<>]{0,200}>|&nbsp;|\s+/gi, '');

/** Gives whether any of some texts is among the request's values, or in its body as it is. */
export function carriedBy(held: HeldRequest): (texts: string[]) => boolean {
  const values = valuesIn(held).map(({ text }) => bare(text));
  const whole = values.join('\n');
  return (texts) =>
    texts.some((text) => {
      const sought = bare(text);
      if (sought.length >= DISTINCT_LENGTH) return whole.includes(sought);
      return sought !== '' && values.includes(sought);
    });
}
