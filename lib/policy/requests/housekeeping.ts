// The requests that a site makes for itself, whoever is at the keys.
import type { ActionOf } from '../../model/action';
import { parseUrl } from '../../model/plain-data';
import { SOCKET_MESSAGE } from '../../model/request';
import { addressOf, ownerOf } from '../site';
import { keyOf } from './leaves';
import { callsIn } from './operation';
import { POSITION } from './polls';
import telemetryHosts from './telemetry-hosts.json';

type Request = ActionOf<'request'>;

const TELEMETRY_HOSTS = new Set(telemetryHosts.hosts.split(' '));
/** These end a path that takes nothing but measurements and reports. */
const TELEMETRY_PATH =
  /\/_?(rum|pageviews?|web-?vitals|csp([_-]?(reports?|violations?))?|(client|js|browser|frontend)[_-]?(errors?|logs?|events?|metrics)|(error|crash)[_-]?reports?|log[_-]?(errors?|events?)|(gen|generate)_204|(matomo|piwik)\.php|v1\/(traces|metrics|logs)|\d+\/envelope|(telemetry|analytics|rum|insights)(\/v\d)?\/(events?|batch|track|collect|view|vitals))\/?$/i;
/** These do so only at the top: /invoices/7/collect takes money, and /playlists/7/track adds one. */
const SHORT_TELEMETRY_PATH =
  /^(\/(api|app|client|web|internal|_|[a-z]|v\d))*\/_?(telemetry|analytics|beacons?|collect|metrics|track|stats|perf|vitals)\/?$/i;
/** A site's own log, by its address and by what it is sent. /projects/7/log may take hours worked. */
const LOG_PATH = /^(\/(api|_|client|web|internal|v\d))*\/_?(logs?|logging|tracking)(\/batch)?\/?$/i;
const LOG_FIELD = /^(level|severity|event(name|type)?)$|^(events|logs)\[\d+\]/i;
/** Here an app may also store its users' changes, so the events must be ones that only measure. */
const EVENTS_PATH = /\/(events?|batch|track|e|t)\/?$/i;
const NAMES_AN_EVENT = /^(event(name|type)?|name|type)$/;
const MEASURES =
  /^\$?(page[ _-]?(view|load|leave)(ed)?|screen[ _-]?view|impression|click|scroll|heartbeat|session[ _-]?(start|end)|web[ _-]?vitals?|LCP|FCP|CLS|INP|TTFB)$/i;
const CSP_REPORT = /^(csp-report\.|\[0\]\.body\.(documentURL|blockedURL)$)/;

const KEEPS_ALIVE =
  /^(phx_)?(ping|pong|heart[_-]?beat|keep[_-]?alive|health(z|[_-]?check)?|noop|(long[_-]?)?poll(ing)?|(wp[_-])?(refresh|renew|extend|touch)[_-]?(post[_-])?(lock|session|lease)|(lock|session|lease)[._/-]?(refresh|renew|extend|touch|ping)|(get[_-]?)?csrf([_-]?token)?)$/i;
const OPENS_SIGNALR = /\/negotiate\?(.*&)?(negotiateVersion|clientProtocol)=/;
/** An editor gives its lock back as the page is left. Any other lock may be a door's or an account's. */
export const RELEASES_EDITOR =
  /(remove|release|clear)[_-]?(post|edit(ing|or)?|document|page)[_-]?lock$/i;
/** On a socket these open a stream of news, where over HTTP "subscribe" joins a list. */
const LISTENS =
  /^((un)?sub(scribe)?|connection_init|connect|join([_-]?room)?|phx_(join|leave)|ack|hello)$/i;
const NAMES_A_STREAM =
  /^(|type|command|action|op|event|method|jsonrpc|id|seq|ref|t|ts|identifier|params|args|payload|data|token|name|path|query|symbols?|productids|\w*(channel|room|topic|stream|feed|subscription|event|collection|board|doc|document|conversation|thread)s?(ids?|name)?)$/;
/** Engine.IO's ping, pong, upgrade and connect, and the pings of SignalR, STOMP and others. */
const EMPTY_FRAME =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: SignalR ends a frame with it
  /^(\d:)?([2356](probe)?|4[01](\/[\w/-]*,?)?|"?p[io]ng"?|\s*|\{\}|\{"type":6\}\u001e)$/i;
const REFRESH_PATH =
  /\/((auth|oauth2?|tokens?|sessions?|jwt)[/._-]refresh([_-]?token)?|refresh[_-]?(access[_-]?)?token)\/?$/i;
/** WordPress sends its autosave inside its heartbeat. */
const RIDES_ALONG = /autosave|draft/i;

const SYNCS = /\/(sync|delta|changes|updates|pull)\/?$/i;
const NAMES_THE_ASKER = /^(\w*(client|device|session|user|account)id|\w*token|limit|timeout)$/;

const pathOf = (url: string) => parseUrl(url)?.pathname ?? '';

function isTelemetryHost({ url, place }: Request): boolean {
  const host = addressOf(url)?.host ?? '';
  // On the vendor's own site, its requests are the app itself.
  if ([place.origin, place.topOrigin ?? ''].map(ownerOf).includes(ownerOf(url))) return false;
  const labels = host.split('.');
  return (
    TELEMETRY_HOSTS.has(host) ||
    labels.some((_, index) => TELEMETRY_HOSTS.has(`*.${labels.slice(index).join('.')}`))
  );
}

function keepsLog({ url, fields = [] }: Request): boolean {
  if (LOG_PATH.test(pathOf(url))) return fields.some(({ name }) => LOG_FIELD.test(name));
  const events = fields.filter(({ name }) => NAMES_AN_EVENT.test(keyOf(name)));
  return (
    EVENTS_PATH.test(pathOf(url)) &&
    events.length > 0 &&
    events.every(({ value }) => MEASURES.test(value.text))
  );
}

export function isTelemetry(action: Request): boolean {
  if (action.method === SOCKET_MESSAGE) return isTelemetryHost(action);
  const path = pathOf(action.url);
  return (
    isTelemetryHost(action) ||
    TELEMETRY_PATH.test(path) ||
    SHORT_TELEMETRY_PATH.test(path) ||
    keepsLog(action) ||
    CSP_REPORT.test(action.fields?.[0]?.name ?? '')
  );
}

/** A sync that says where it left off, and has no list in which it could bring changes. */
export function onlyCatchesUp({ method, url, body, fields = [], unreadable }: Request): boolean {
  if (method !== 'POST' || unreadable || !SYNCS.test(pathOf(url))) return false;
  const isPosition = (name: string) => POSITION.test(name) && !/\[\d/.test(name);
  return (
    !/\[\s*\]|\{\s*\}/.test(body?.text ?? '') &&
    fields.some(({ name }) => isPosition(name)) &&
    fields.every(({ name }) => isPosition(name) || NAMES_THE_ASKER.test(keyOf(name)))
  );
}

/** A keep-alive, a lock's refresh, a long poll, or a socket's ping or subscription. */
export function isHousekeeping(action: Request): boolean {
  const { method, url, body, fields = [], unreadable } = action;
  if (unreadable || fields.some(({ name }) => RIDES_ALONG.test(name))) return false;
  const path = pathOf(url);
  const onSocket = method === SOCKET_MESSAGE || /[?&]EIO=\d/.test(url);
  if (onSocket && EMPTY_FRAME.test(body?.text ?? '')) return true;
  const calls = callsIn(action.operation);
  if (calls.length)
    return calls.every(
      (call) =>
        KEEPS_ALIVE.test(call) || RELEASES_EDITOR.test(call) || (onSocket && LISTENS.test(call)),
    );
  if (onSocket) return false;
  if (OPENS_SIGNALR.test(url)) return true;
  const [last = '', before = ''] = path.split('/').filter(Boolean).reverse();
  // The health of /pets/7 is a record.
  if (/^health$/i.test(last) && /\d/.test(before) && !/^v\d+$/.test(before)) return false;
  // A poll can also be a question with options to vote on.
  if (
    /^poll$/i.test(last) &&
    fields.some(({ name }) => /option|choice|question|vote|answer/i.test(name))
  )
    return false;
  return KEEPS_ALIVE.test(last) || KEEPS_ALIVE.test(`${before}/${last}`);
}

/** Of housekeeping: it names only what to hear of, and no plan, list or team to join. */
export const onlyListens = ({ operation, fields = [] }: Request): boolean =>
  callsIn(operation).some((call) => LISTENS.test(call)) &&
  fields.every(({ name }) => NAMES_A_STREAM.test(keyOf(name)));

export const isTokenRefresh = ({ method, url, fields = [] }: Request): boolean =>
  method === 'POST' &&
  (REFRESH_PATH.test(pathOf(url)) ||
    (/\/(access_)?token\/?$/.test(pathOf(url)) &&
      (/[?&]grant_type=refresh_token(&|$)/.test(url) ||
        fields.some(
          ({ name, value }) => keyOf(name) === 'granttype' && value.text === 'refresh_token',
        ))));
