// The `address` of a rule: "/posts/{id}/like", "api.example.com/v1/**", "/index.php?action=vote".
import { parseUrl } from '../model/plain-data';
import { MASK } from '../model/secrets';
import { visibleText } from '../model/visible-text';
import { COMMAND_NAME } from './effects/path';
import { addressOf, parseSite, siteAt, siteGrants, siteRestricts } from './site';

const AN_ID = '{id}';
const ANY_PART = '*';
const THE_REST = '**';
/** A number, a UUID or hash, or a long token with digits in it. "v2" and "oauth2" are none. */
const ID = /^(\d+|(?=.*\d)[\da-f-]{8,}|(?=(\D*\d){2})[\da-z]{12,}|(?=(\D*\d){3})[\w=-]{20,})$/i;
/** As routers and API docs write the place of an id. */
const PLACEHOLDER = /^(\{\w*id\}|:\w*id|<\w*id>|\[\w*id\])$/i;
/** With no path of their own, front controllers take the route from these. */
const ROUTE_NAME = /^_?(r|route|rest_route|controller|module|mode)$/i;
const PIECES = /^((?:[a-z][\w+.-]*:\/\/)?[^/?#]*)([^?#]*)(?:\?([^#]*))?/i;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const partsOf = (path: string) => path.split('/').filter(Boolean);
const isId = (part: string) => ID.test(part) || part.includes(MASK);
/** Only what would be read as part of the pattern is escaped, so that a person can read the rest. */
const escaped = (text: string) =>
  text.replace(/[%*{}/?#&=+<[\s]|^:/g, (sign) => (sign === '*' ? '%2A' : encodeURIComponent(sign)));

function piecesOf(pattern: string) {
  const [, site = '', path = '', query = ''] = PIECES.exec(pattern) ?? [];
  return { site, parts: partsOf(path), query };
}

export const namesItsSite = (pattern: string): boolean => !pattern.startsWith('/');

export type ParsedAddress = { ok: true; address: string } | { ok: false; message: string };

/** A pattern as a person wrote it, in the one form that is stored. */
export function parseAddress(text: string): ParsedAddress {
  const written = text.trim().replace(/^["'“‘](.*)["'”’]$/, '$1');
  const wrong = (why: string) => ({
    ok: false as const,
    message: `"${visibleText(text)}". ${why}`,
  });
  const { site, parts, query } = piecesOf(written);
  // In "api/search", "api" is far more likely a folder than a host.
  if (written.startsWith('//') || (namesItsSite(written) && !/[.:]|^localhost$/i.test(site)))
    return wrong('Start with "/" or with a site, as in /api/search or api.example.com/search.');
  if (site && !written.includes('/') && /\.(php|aspx?|json|html?|cgi|do)$/i.test(site))
    return wrong(`Start a path with "/", as in /${visibleText(site)}.`);
  const host = site ? parseSite(site) : undefined;
  if (host && !host.ok) return host;
  const path = parts.map((part) => (PLACEHOLDER.test(part) ? AN_ID : part));
  const isMisplaced = (part: string, index: number) =>
    /[*{}]|^:/.test(part) &&
    !(part === AN_ID || part === ANY_PART || (part === THE_REST && index === path.length - 1));
  if (path.some(isMisplaced))
    return wrong(
      'Between slashes, {id} stands for an id, * for any one part, and a last ** for the rest.',
    );
  return { ok: true, address: `${host?.site ?? ''}/${path.join('/')}${query && `?${query}`}` };
}

const patternOfPath = (parts: string[]) =>
  parts.map((part) => (isId(part) ? AN_ID : escaped(part))).join('/');

/** The pattern of this address and of those that differ from it only in their ids. */
export function patternFor(url: string, site: string): string | undefined {
  const [parsed, address] = [parseUrl(url), addressOf(url)];
  if (!parsed || !address) return undefined;
  const query = [...parsed.searchParams]
    .filter(([name]) => COMMAND_NAME.test(name) || ROUTE_NAME.test(name))
    .map(([name, value]) => `${name}=${patternOfPath(value.split('/'))}`)
    .join('&');
  const path = patternOfPath(partsOf(parsed.pathname).map(decoded));
  return `${siteGrants(site, address) ? '' : siteAt(address)}/${path}${query && `?${query}`}`;
}

function partsFit(pattern: string[], parts: string[], widely: boolean): boolean {
  const folded = (text: string) => (widely ? text.toLowerCase() : text);
  const isOpen = pattern.at(-1) === THE_REST;
  const fixed = isOpen ? pattern.slice(0, -1) : pattern;
  if (isOpen ? parts.length < fixed.length : parts.length !== fixed.length) return false;
  return fixed.every((each, index) => {
    const part = parts[index] ?? '';
    if (each === AN_ID) return widely || isId(part);
    return each === ANY_PART || folded(decoded(each)) === folded(part);
  });
}

/**
 * As with sites, what restricts is read `widely`: in any letter case, with anything for an id.
 * A parameter that the pattern does not name makes no difference.
 */
export function addressFits(pattern: string, url: string, widely: boolean): boolean {
  const [parsed, address] = [parseUrl(url), addressOf(url)];
  if (!parsed || !address) return false;
  const { site, parts, query } = piecesOf(pattern);
  if (site && !(widely ? siteRestricts : siteGrants)(site, address)) return false;
  if (!partsFit(parts, partsOf(parsed.pathname).map(decoded), widely)) return false;
  return query
    .split('&')
    .filter(Boolean)
    .every((pair) => {
      const [name = '', ...value] = pair.replaceAll('+', ' ').split('=');
      const fits = parsed.searchParams
        .getAll(decoded(name))
        .map((given) => partsFit(value.join('=').split('/'), given.split('/'), widely));
      // Servers differ in which of two values they take.
      return fits.includes(true) && (widely || !fits.includes(false));
    });
}
