import type { Runtime } from 'webextension-polyfill';
import type { Place } from '../model/action';

/** Chrome fills this in, so a page or a content script cannot forge it. */
export type Sender = Runtime.MessageSender & { origin?: string; documentId?: string };

const ownOrigin = () => `chrome-extension://${chrome.runtime.id}`;

export const isOwnUrl = (url = ''): boolean => url.startsWith(`${ownOrigin()}/`);

export const isOwnPage = (sender: Sender = {}): boolean =>
  sender.id === chrome.runtime.id && sender.origin === ownOrigin() && isOwnUrl(sender.url);

/** Chrome may name no tab for a page in a context made by CDP, but always names the document. */
export const isContentScript = (sender: Sender = {}): boolean =>
  sender.id === chrome.runtime.id && sender.origin !== ownOrigin() && Boolean(sender.documentId);

export const originOf = (url = ''): string => URL.parse(url)?.origin ?? '';

/** The place that a frame describes, with the origins that Chrome vouches for. */
export function vouchedPlace(place: Place, sender: Sender): Place {
  const origin = sender.origin ?? 'null';
  const top = sender.frameId === 0 ? origin : originOf(sender.tab?.url) || place.topOrigin;
  const { topOrigin: _claimed, ...rest } = place;
  return { ...rest, origin, ...(top && top !== origin && { topOrigin: top }) };
}
