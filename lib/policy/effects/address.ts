import type { Action, ActionOf } from '../../model/action';
import type { Classification, Effect } from '../../model/effect';
import { found } from './evidence';
import { ifGrave, ifRisky } from './meaning';
import { ofOpening } from './path';

/** A file, or a page of a manual or a code host. With no query, "delete" is then only its subject. */
const ONLY_A_PAGE =
  /^\w+:\/\/[^/]*(?=[^?#]*(#[^/].*)?$)([^#]*\.(x?html?|md|rst|txt|pdf)(#|$)|[^#]*\/(docs?|documentation|reference|manual|wiki|help|blob|tree|tags?|topics?)\/)/i;

const ofCommand = (url: string) =>
  ifRisky(ONLY_A_PAGE.test(url) ? undefined : ofOpening(url, 'address'));

export const isCommand = (url: string): boolean => ofCommand(url) !== undefined;

/** What a page wrote is judged when its link is clicked, so only a composed address is read for a command. */
export function ofAddress({ place: { url }, by }: ActionOf<'navigate'>): Classification {
  return (by === 'page' ? undefined : ofCommand(url)) ?? found({ effect: 'read' }, 'address');
}

/** Whatever takes private text to another site is at least a `send`. */
export function withCarried(own: Classification, { carries }: Action): Classification {
  const from = carries?.[0]?.from;
  return from === undefined ? own : (ifGrave(own) ?? found({ effect: 'send' }, 'carried', from));
}

export const isPlainVisit = ({ kind }: Action, effect: Effect): boolean =>
  kind === 'navigate' && effect === 'read';
