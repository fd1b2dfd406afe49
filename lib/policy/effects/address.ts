import type { Action, ActionOf } from '../../model/action';
import type { Classification, Effect } from '../../model/effect';
import { parseUrl } from '../../model/plain-data';
import { found } from './evidence';
import { ifGrave, ifRisky } from './meaning';
import { COMMAND_NAME, ofOpening } from './path';

/** A file, or a page of a manual, a registry or a code host. "Delete" is then only its subject. */
const ONLY_A_PAGE =
  /\.(x?html?|md|rst|txt|pdf)$|\/(docs?|documentation|reference|manual|wiki|help|blob|tree|tags?|topics?|article|package|commands|cli)\//i;
const ID_IN_PATH = /\/(\d+|[\da-f-]{24,})(\/|$)/i;
const NAMES_AN_OBJECT = /id$|^(item|product|sku|user|email|token|to|amount|confirm)$/i;

function ofCommand(address: string): Classification | undefined {
  const command = ifRisky(ofOpening(address, 'address'));
  const url = command && parseUrl(address);
  if (!url) return command;
  const hasObject =
    ID_IN_PATH.test(url.pathname + url.hash) ||
    [...url.searchParams].some(
      ([name, value]) =>
        COMMAND_NAME.test(name) || NAMES_AN_OBJECT.test(name) || /^\d+$/.test(value),
    );
  // With no object, /buy and /react are the names of pages. /unsubscribe is not.
  const isMild = command.effect === 'money' || !ifGrave(command);
  const undoes = /(^|\/)un/i.test(command.evidence.quote ?? '');
  const isPage = (isMild && !undoes) || ONLY_A_PAGE.test(url.pathname);
  return isPage && !hasObject ? undefined : command;
}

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
