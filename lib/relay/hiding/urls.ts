import { EXTENSION_ID } from '../../model/names';
import { parseUrl } from '../../model/plain-data';

export const EXTENSION_ORIGIN = `chrome-extension://${EXTENSION_ID}`;

const WEB_SCHEMES = new Set(['http:', 'https:', 'data:', 'javascript:', 'chrome-error:']);

/** A browser runs no content script in its store, and gives those pages `chrome.management`. */
function isWebStore({ hostname, pathname }: URL): boolean {
  const host = hostname.replace(/\.$/, '');
  return (
    /(^|\.)chromewebstore\.google\.com$/.test(host) ||
    host === 'microsoftedge.microsoft.com' ||
    (host === 'chrome.google.com' && pathname.startsWith('/webstore'))
  );
}

/** True of all that is not the web: extensions, the browser's own pages, files and other programs. */
export function isOffLimits(text: string): boolean {
  const url = parseUrl(text);
  if (!url) return /^\s*(chrome|devtools|edge|extension|file|view-source)/i.test(text);
  if (url.protocol === 'about:') return !['blank', 'srcdoc'].includes(url.pathname);
  if (url.protocol === 'blob:' || url.protocol === 'filesystem:') return isOffLimits(url.pathname);
  return !WEB_SCHEMES.has(url.protocol) || isWebStore(url);
}

/** The off-limits places that a tab can show. A `mailto:` link, say, leaves the tab where it was. */
export const isHiddenPlace = (url: string): boolean =>
  /^(about|blob|chrome|devtools|edge|extension|file|http|isolated-app|view-source)/.test(url) &&
  isOffLimits(url);

export const isOfAnExtension = (url: string): boolean => url.startsWith('chrome-extension://');
