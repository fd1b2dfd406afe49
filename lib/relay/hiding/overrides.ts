// The commands with which a client changes what the browser sends or trusts, outside any page.

import type { Protocol } from 'devtools-protocol';
import { z } from '../../model/zod';
import { type Command, numberIn, type Params, stringIn } from '../cdp/command';

type Paused = Protocol.Fetch.RequestPausedEvent;
/** By lower-case name. Null removes one. */
type Headers = Record<string, string | null>;

export interface Override {
  /** What would be otherwise than the page or the site meant it. Empty if it only sets cookies. */
  changes: Params;
  /** The names of the cookies that it sets. */
  cookies?: string[];
  /** Clients repeat it for each frame or request, so one yes stands for the session. */
  isSetting?: boolean;
}

/** They choose among a resource's forms, and clients set them to emulate a device. */
const HARMLESS =
  /^(accept(-language|-encoding)?|cache-control|pragma|dnt|sec-gpc|sec-ch-[\w-]+|user-agent)$/;

const Entries = z.array(z.object({ name: z.string(), value: z.string() })).catch([]);
const Named = z.record(z.string(), z.coerce.string()).catch({});
const Credentials = z.object({ response: z.literal('ProvideCredentials') }).loose();

const decoded = (base64 = '') => Buffer.from(base64, 'base64').toString();

/** Chrome takes the last of several headers of one name. */
const byName = (entries: [string, string][]): Headers =>
  Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), value]));

const pairsIn = (entries: unknown) =>
  Entries.parse(entries).map(({ name, value }): [string, string] => [name, value]);

function changedHeaders(before: Headers, after: Headers): Headers | undefined {
  const changed = Object.keys({ ...before, ...after })
    .filter((name) => before[name] !== after[name] && !HARMLESS.test(name))
    .sort()
    .map((name) => [name, after[name] ?? null]);
  return changed.length ? Object.fromEntries(changed) : undefined;
}

function ofRequest(params: Params, request?: Protocol.Network.Request): Override | undefined {
  const unless = (name: string, was?: string) => (params[name] === was ? undefined : params[name]);
  const url = unless('url', request?.url);
  const method = unless('method', request?.method);
  const body = stringIn(params, 'postData');
  const [only, ...more] = request?.postDataEntries ?? [];
  const postData = body === undefined || (body === only?.bytes && !more.length) ? undefined : body;
  // The client is not shown the cookies, and Chrome adds them again.
  const { cookie: _cookie, ...shown } = byName(Object.entries(request?.headers ?? {}));
  const headers = params.headers && changedHeaders(shown, byName(pairsIn(params.headers)));
  if ((url ?? method ?? postData) === undefined)
    return headers ? { changes: { headers }, isSetting: true } : undefined;
  return { changes: { url, method, postData: postData && decoded(postData), headers } };
}

function responseHeadersIn(params: Params): [string, string][] {
  const lines = decoded(stringIn(params, 'binaryResponseHeaders')).split('\0');
  return [
    ...pairsIn(params.responseHeaders),
    ...lines.map((line): [string, string] => [line.replace(/:.*/s, ''), line.replace(/^.*?:/, '')]),
  ].flatMap(([name, value]) =>
    // Chrome joins them into one text, in which a line break begins another header.
    `${name}:${value}`.split(/[\r\n\0]+/).map((line): [string, string] => {
      const [head = '', ...rest] = line.split(':');
      return [head.trim().toLowerCase(), rest.join(':').trim()];
    }),
  );
}

function ofResponse({ method, params }: Command, paused?: Paused): Override | undefined {
  const named = (wanted: string, headers: [string, string][]) =>
    headers.filter(([name]) => name.toLowerCase() === wanted).map(([, value]) => value);
  const headers = responseHeadersIn(params);
  const cookies = named('set-cookie', headers).map((cookie) => cookie.split('=')[0] ?? '');
  const status = numberIn(params, 'responseCode') ?? 0;
  const redirectTo = named('location', headers).join(' ');
  const isSitesOwn =
    status === paused?.responseStatusCode &&
    redirectTo === named('location', pairsIn(paused.responseHeaders)).join(' ');
  const redirects = status >= 300 && status < 400 && redirectTo && !isSitesOwn;
  // It would go on serving the site after the agent has left.
  const isServiceWorker =
    method === 'Fetch.fulfillRequest' &&
    'service-worker' in byName(Object.entries(paused?.request.headers ?? {}));
  if (!cookies.length && !redirects && !isServiceWorker) return undefined;
  return {
    cookies,
    changes: {
      ...(redirects && { status, redirectTo }),
      ...(isServiceWorker && { serviceWorker: decoded(stringIn(params, 'body')) }),
    },
  };
}

/** Undefined if the command leaves things as they are. `paused` is the request that it answers. */
export function overrideOf(command: Command, paused?: Paused): Override | undefined {
  const { method, params } = command;
  const setting = (changes: Params, isOn: unknown) =>
    isOn ? { changes, isSetting: true } : undefined;
  switch (method) {
    case 'Security.setIgnoreCertificateErrors':
      return setting(params, params.ignore);
    case 'Page.setBypassCSP':
      return setting(params, params.enabled);
    case 'Target.createBrowserContext':
      return setting(params, params.proxyServer ?? params.originsWithUniversalNetworkAccess);
    case 'Network.setExtraHTTPHeaders': {
      const headers = changedHeaders({}, byName(Object.entries(Named.parse(params.headers))));
      return setting({ headers }, headers);
    }
    // The browser keeps them, and signs the person's requests with them too.
    case 'Fetch.continueWithAuth': {
      const { data } = Credentials.safeParse(params.authChallengeResponse);
      return setting({ username: data?.username, password: data?.password }, data);
    }
    case 'Fetch.continueRequest':
      return ofRequest(params, paused?.request);
    case 'Fetch.fulfillRequest':
    case 'Fetch.continueResponse':
      return ofResponse(command, paused);
    default:
      return undefined;
  }
}
