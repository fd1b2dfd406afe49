// A site as people write it, and the addresses that it matches. docs/rules.md states the meaning.

import punycode from 'punycode/punycode.js';
import { getDomain } from 'tldts';
import type { Place } from '../model/action';
import { SHOWN } from '../model/limits';
import { parseUrl } from '../model/plain-data';
import { visibleText } from '../model/visible-text';

export type SiteCause =
  'empty' | 'several' | 'scheme' | 'port' | 'wildcard' | 'public-suffix' | 'invalid';

export type ParsedSite =
  { ok: true; site: string; shown: string } | { ok: false; cause: SiteCause; message: string };

/** Where something really is. A cookie's domain has no port. */
export interface Address {
  host: string;
  port?: number;
  secure: boolean;
}

interface Pattern {
  host: string;
  port?: number;
  subdomains: boolean;
  secureOnly: boolean;
}

const PROBLEMS: Record<SiteCause, string> = {
  empty: 'is empty; write a site such as example.com',
  several: 'holds more than one site; write each on its own',
  scheme: 'is not a web site; only http and https addresses can be named',
  port: 'has a port that is not a number from 1 to 65535',
  wildcard: 'has a misplaced wildcard; one can stand only before a name, as in *.example.com',
  'public-suffix': 'is a wildcard over a public suffix, under which anyone can register a site',
  invalid: 'is not a site; write a name such as example.com or localhost:3000, or one IP address',
};

const HOST_NAME = /^(?=.{1,253}$)[a-z\d_-]{1,63}(\.[a-z\d_-]{1,63})*$/;
const IPV4 = /^\d+\.\d+\.\d+\.\d+$/;
const BARE_IPV6 = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/;

const NEXT_SITE = /[ ,;]https?:\/\/| (localhost|[^ /]+(\.|:\d))/i;

const isIp = (host: string) => IPV4.test(host) || host.startsWith('[');
const domainOf = (host: string) => getDomain(host, { allowPrivateDomains: true });

/** Everything under this host has one owner. */
const isOwned = (host: string) =>
  host === 'localhost' || (domainOf(host) !== null && domainOf(`a.${host}`) === domainOf(host));

const tidy = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/^[ "'`<“”‘’«»]+|[ "'`>“”‘’«»,;]+$/g, '')
    .replace(/ ?(:\/\/|:) ?| (?=\/)/g, '$1')
    .replace(/ ?[.。] ?/g, '.');

function readPattern(text: string): Pattern | SiteCause {
  if (text.length > SHOWN.urlLength) return 'invalid';
  const written = tidy(text);
  if (!written) return 'empty';
  if (/^(about|data|blob|file|javascript|mailto|view-source):(?!\d+(\/|$))/i.test(written))
    return 'scheme';
  const [, scheme, authority = '', path = ''] =
    written.match(/^(?:([a-z*][a-z\d+-]*):\/\/|\/\/)?([^/\\?#]*)(.*)$/i) ?? [];
  if (scheme && !/^(https?|\*)$/i.test(scheme)) return 'scheme';
  if (NEXT_SITE.test(written) || /[,;]/.test(authority)) return 'several';
  if (IPV4.test(authority) && !scheme && /^\/\d\d?$/.test(path)) return 'invalid';

  // Without a scheme, a name before "@" is an e-mail address and not a sign-in.
  const hostAndPort = (scheme ? authority.replace(/^.*@/, '') : authority).toLowerCase();
  const [, name = '', portText] = BARE_IPV6.test(hostAndPort)
    ? ['', `[${hostAndPort}]`]
    : (hostAndPort.match(/^(\[.*\]|[^:]*)(?::(.*))?$/) ?? []);
  const bare = name.replace(/^\*?\./, '').replace(/\.$/, '');
  const subdomains = /^\*?\./.test(name);
  if (bare.includes('*')) return 'wildcard';

  const host = /[ @]/.test(bare) ? undefined : parseUrl(`http://${bare}`)?.hostname;
  if (!host || !(host.startsWith('[') || HOST_NAME.test(host))) return 'invalid';
  // A URL reads "3000" and "10.1" as IP addresses, and "htps:/x.com" names no host "htps".
  if ((IPV4.test(host) && host !== bare) || portText === '' || /^https?$/.test(host))
    return 'invalid';
  if (subdomains && isIp(host)) return 'wildcard';
  if (subdomains && !isOwned(host)) return 'public-suffix';

  const pattern = { host, subdomains, secureOnly: scheme?.toLowerCase() === 'https' };
  if (portText === undefined || portText === '*') return pattern;
  const port = Number(portText);
  return /^\d+$/.test(portText) && port >= 1 && port <= 65_535 ? { ...pattern, port } : 'port';
}

const writePattern = ({ secureOnly, subdomains, host, port }: Pattern) =>
  `${secureOnly ? 'https://' : ''}${subdomains ? '*.' : ''}${host}${port ? `:${port}` : ''}`;

function inUnicode(host: string): string {
  try {
    const unicode = punycode.toUnicode(host);
    const again = readPattern(unicode);
    // "xn--bank-.com" decodes to "bank.com", which is another site.
    return typeof again !== 'string' && again.host === host ? unicode : host;
  } catch {
    // Chrome accepts some "xn--" labels that do not decode.
    return host;
  }
}

export const withoutSignIn = (text: string): string => text.replace(/\/\/[^/]*@/, '//');

/** `site` is the form to store and `shown` the form to show back. */
export function parseSite(text: string): ParsedSite {
  const pattern = readPattern(text);
  if (typeof pattern === 'string') {
    const quoted = visibleText(withoutSignIn(text.trim().slice(0, SHOWN.urlLength)).slice(0, 100));
    return { ok: false, cause: pattern, message: `"${quoted}" ${PROBLEMS[pattern]}` };
  }
  const shown = writePattern({ ...pattern, host: inUnicode(pattern.host) });
  return { ok: true, site: writePattern(pattern), shown };
}

/** A stored site as people read it. */
export function shownSite(site: string): string {
  const parsed = parseSite(site);
  return parsed.ok ? parsed.shown : site;
}

/** "gmail" or "com": a host on a local network, but more often half of a site's name. */
export function isBareName(site: string): boolean {
  const pattern = readPattern(site);
  return typeof pattern !== 'string' && !/[.:]|^localhost$/.test(pattern.host);
}

const webUrl = (text: string) => {
  const url = parseUrl(text.replace(/^blob:/, ''));
  return url && /^(http|ws)s?:$/.test(url.protocol) ? url : undefined;
};

/** Of a URL or an origin. Absent when it is opaque or not on the web. */
export function addressOf(urlOrOrigin: string): Address | undefined {
  const url = webUrl(urlOrOrigin);
  if (!url) return undefined;
  const secure = url.protocol.endsWith('s:');
  const port = Number(url.port || (secure ? 443 : 80));
  return { host: url.hostname.replace(/\.$/, ''), port, secure };
}

/** The registered domain of a URL or an origin, or its host where it has none. */
export function ownerOf(urlOrOrigin: string): string | undefined {
  const host = addressOf(urlOrOrigin)?.host;
  return host && (domainOf(host) ?? host);
}

/** Who gets what is sent to a URL or an origin. On one machine each port is another application. */
export function partyOf(urlOrOrigin: string): string | undefined {
  const host = addressOf(urlOrOrigin)?.host;
  return host && (domainOf(host) ?? siteOf({ origin: urlOrOrigin }));
}

/** Of a cookie's URL or domain. */
export function cookieAddressOf(site: string): Address | undefined {
  const address = addressOf(site.includes('://') ? site : `http://${site.replace(/^\./, '')}`);
  return address && { host: address.host, secure: address.secure };
}

/** The acting frame's host, with its port unless that is the default. Empty when it has none. */
export const siteOf = ({ origin }: Pick<Place, 'origin'>): string =>
  webUrl(origin)?.host.replace(/\.(?=:|$)/, '') ?? '';

/** Whether a site that grants something (an allow rule, a consent) reaches this address. */
export function siteGrants(site: string, { host, port, secure }: Address): boolean {
  const pattern = readPattern(site);
  if (typeof pattern === 'string') return false;
  if ((pattern.secureOnly && !secure) || (pattern.port && pattern.port !== port)) return false;
  if (host === pattern.host) return true;
  if (pattern.subdomains) return host.endsWith(`.${pattern.host}`);
  return host === `www.${pattern.host}` && domainOf(host) === pattern.host;
}

/** Whether a site that restricts (a deny or ask rule, a blocked site) reaches it. This errs wide. */
export function siteRestricts(site: string, { host, port }: Address): boolean {
  const pattern = readPattern(site);
  if (typeof pattern === 'string') return false;
  if (pattern.port && port !== undefined && pattern.port !== port) return false;
  if (host === pattern.host || `www.${host}` === pattern.host) return true;
  return (pattern.subdomains || pattern.host.includes('.')) && host.endsWith(`.${pattern.host}`);
}

/** The site that a rule made from an action at this address names. */
export function siteAt({ host, port, secure }: Address): string {
  // On one machine each port is another application, so even the default one is named.
  const oneMachine = isIp(host) || !host.includes('.');
  const implied = !oneMachine && port === (secure ? 443 : 80);
  return writePattern({
    host,
    port: implied ? undefined : port,
    subdomains: false,
    secureOnly: secure,
  });
}

/** The narrowest site that grants all of these addresses, if one can. */
export function commonSite(addresses: Address[]): string | undefined {
  const [first] = addresses;
  if (!first) return undefined;
  const candidates = [...addresses.map(siteAt), first.host, `*.${domainOf(first.host) ?? ''}`];
  return candidates.find((site) => addresses.every((address) => siteGrants(site, address)));
}
