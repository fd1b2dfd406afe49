// What typing, an address or a request would hand to a site.
import type { Action } from '../../model/action';
import { parseUrl } from '../../model/plain-data';
import type { HeldRequest } from '../../model/request';
import { contentsOf } from '../requests/leaves';

export interface Outgoing {
  text: string;
  /** The site's address or origin. */
  to: string;
  isSearch?: boolean;
}

const NAMES_A_SEARCH = /^(q|s|k|p|wd|text|terms?|keywords?|\w*query|search\w*)$/i;
const BROWSERS_HEADER = /^(accept.*|content-type|origin|referer|user-agent|sec-.*|upgrade-.*)$/i;

export const addressIn = ({ url, fragment = '' }: HeldRequest): string => url + fragment;

export function outgoingTo(address: string, to = address): Outgoing {
  const names = [...(parseUrl(address)?.searchParams.keys() ?? [])];
  return { text: address, to, isSearch: names.some((name) => NAMES_A_SEARCH.test(name)) };
}

export function outgoingIn(held: HeldRequest): Outgoing {
  const address = outgoingTo(addressIn(held));
  const body = held.body ? contentsOf(held).body.flatMap(({ name, text }) => [name, text]) : [];
  const headers = Object.entries(held.headers ?? {}).flatMap(([name, value]) =>
    BROWSERS_HEADER.test(name) ? [] : value,
  );
  return { ...address, text: [address.text, ...body, ...headers].join('\n') };
}

/** `secrets` are the values that the action shows masked. Text that is typed in parts shows in its result. */
export function outgoingTyping(action: Action, secrets: string[]): Outgoing | undefined {
  if (action.kind !== 'type') return undefined;
  const { place, target, text, result = text } = action;
  const isSearch = target.purpose === 'search' || /searchbox|combobox/.test(target.role);
  const to = place.origin === 'null' ? (place.topOrigin ?? place.url) : place.origin;
  return { text: [result.text, ...secrets].join('\n'), to, isSearch };
}
