// Which sites an action touches. A grant must reach all of them; a restriction needs only one.
import type { Action } from '../model/action';
import { type Address, addressOf, cookieAddressOf } from './site';

const known = (addresses: (Address | undefined)[]) => addresses.filter((each) => !!each);

/** What an allow rule or a consent must cover. Empty when nothing can, as in an opaque frame. */
export function addressesToGrant(action: Action): Address[] {
  const addresses =
    action.kind === 'credentials'
      ? action.sites.map(cookieAddressOf)
      : [addressOf(action.place.origin)];
  if (action.kind === 'request') addresses.push(addressOf(action.url));
  return addresses.every(Boolean) ? known(addresses) : [];
}

/** Where a deny or ask rule can catch it. An opaque frame answers for the page that holds it. */
export function addressesToRestrict(action: Action): Address[] {
  const { origin, url, topOrigin = '' } = action.place;
  const frame = addressOf(origin);
  const addresses = frame ? [frame] : [addressOf(url), addressOf(topOrigin)];
  if (action.kind === 'request') addresses.push(addressOf(action.url));
  if (action.kind === 'submit') addresses.push(addressOf(action.form.destination));
  if (action.kind === 'credentials') addresses.push(...action.sites.map(cookieAddressOf));
  return known(addresses);
}

/** Where a blocked site can catch it: every frame in a blocked site's tab is blocked too. */
export const addressesToBlock = (action: Action): Address[] =>
  known([...addressesToRestrict(action), addressOf(action.place.topOrigin ?? '')]);
