// Who gave the address that a tab opens, and the private text that an address or a script's request carries.
import type { ActionOf } from '../../model/action';
import type { Carried } from '../../model/carried';
import { parseUrl } from '../../model/plain-data';
import type { HeldRequest } from '../../model/request';
import { shownUrl } from '../../model/secrets';
import { addressIn, outgoingIn, outgoingTo } from '../carried/outgoing';
import type { PrivateText } from '../carried/private-text';
import { partyOf } from '../site';
import type { ReadRequest } from './agreement';
import { isSitesOwn } from './meaning';
import { isGetting } from './read-request';
import type { PlainCause, TabHistory } from './tab-history';

type Opening = ActionOf<'navigate'>;

export const opensPage = (held: HeldRequest): boolean =>
  held.via === 'document' && !held.inFrame && isGetting(held);

export const openingOf = (
  address: string,
  by: Opening['by'],
  carries: Carried[] = [],
): Opening => ({
  kind: 'navigate',
  place: { url: shownUrl(address), origin: parseUrl(address)?.origin ?? 'null' },
  by,
  ...(carries.length > 0 && { carries }),
});

/** A link that is followed as some page wrote it takes nothing that the page did not give. */
const carriedByAddress = (text: PrivateText, address: string, to = address): Carried[] =>
  text.isLink(address) ? [] : text.carriedBy(outgoingTo(address, to));

/** The visit or reload that the agent has begun, and whose document has not come. */
function underwayIn({ lastStep }: TabHistory): PlainCause | undefined {
  return lastStep && 'isUnderway' in lastStep && lastStep.isUnderway ? lastStep : undefined;
}

export function describeOpening(
  held: HeldRequest,
  history: TabHistory,
  text: PrivateText,
): Opening {
  const address = addressIn(held);
  const carried = (mayCarry: boolean) => (mayCarry ? carriedByAddress(text, address) : []);
  const underway = underwayIn(history);
  const composed = held.isCommand ? address : underway?.url;
  if (held.isRedirect) {
    // An address on one site can ask it to pass text on to another. What the server adds is its own.
    const passesOn = !!composed && carriedByAddress(text, composed, address).length > 0;
    return openingOf(address, 'page', carried(passesOn || (!underway && history.isAltered)));
  }
  if (composed === address) return openingOf(address, 'agent', carried(true));
  // A reload, or a step through the history, goes where the tab has been.
  if (underway && !composed) return openingOf(address, 'agent', carried(history.isAltered));
  const { lastStep } = history;
  const by = lastStep?.by === 'script' && !lastStep.direct ? 'script' : 'page';
  return openingOf(address, by, carried(history.isAltered));
}

/** A page tells its partners much by itself, so a request to one counts only if the script names it. */
export function carriedByScript(
  { held, action }: ReadRequest,
  { looseScript, scripts }: TabHistory,
  text: PrivateText,
): Carried[] {
  if (!looseScript || looseScript.direct) return [];
  const carried = text.isLink(held.url) ? [] : text.carriedBy(outgoingIn(held));
  if (carried.length === 0) return carried;
  const party = partyOf(held.url) ?? '';
  const isNamed = scripts.some(({ source }) => source.includes(party));
  const isElsewhere = party !== partyOf(action.place.origin);
  const isPages = text.isPartner(held.url, action.place.origin) || isSitesOwn(action);
  return isElsewhere && isPages && !isNamed ? [] : carried;
}
