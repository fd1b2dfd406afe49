// What a request positively says that it does. A bare POST says nothing.
import type { ActionOf } from '../../model/action';
import type { Classification } from '../../model/effect';
import { parseUrl } from '../../model/plain-data';
import { type RequestField, SOCKET_MESSAGE } from '../../model/request';
import { found } from '../effects/evidence';
import { gravest, ifGrave, isHarmless } from '../effects/meaning';
import { ofOpening, ofPosting } from '../effects/path';
import { meaningOfSecret } from '../effects/surroundings';
import { type CallMeaning, readCall } from './call-name';
import { describeRequest } from './describe';
import { keepsScreenState } from './drafts';
import { fieldMeaning, holdsStatement } from './field-meaning';
import {
  isHousekeeping,
  isTelemetry,
  isTokenRefresh,
  onlyCatchesUp,
  onlyListens,
  RELEASES_EDITOR,
} from './housekeeping';
import { keyOf } from './leaves';
import { isTaskCard, onlySorts } from './look-alikes';
import { callsIn, UNNAMED_CALL } from './operation';

type Request = ActionOf<'request'>;
type Statement = Classification & Pick<CallMeaning, 'byNoun' | 'doubtful' | 'mayBeSet'>;

const READING_METHOD = /^(GET|HEAD|OPTIONS|PROPFIND|REPORT|SEARCH|QUERY)$/;
const OVERRIDE = /^(GET|POST|PUT|PATCH|DELETE)$/;
const ASSET = /\.(m?js|css|map|wasm|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|mp[34]|webm)$/i;
const GRAPHQL_READ = /^(query|subscription) /;
/** A search has none of these at its top, and a list or a saved query that is being made has. */
const NAMES_A_NEW_THING = /^(name|title|description|label)$/i;

const NAMES_A_CARD = /card|(^|[^a-z])(cc|pan|number)|cv[cv]/i;

const PICKS_A_THING = /^(\w*ids?|key|\w*token|page|limit|offset|cursor|fields|include)$/;

/** Such an address takes every call, and leaves it to the body to say which. */
const DISPATCHES = /\/(apply|exec(ute)?|invoke|run|process|dispatch)\/?$/i;

const said = (meaning: CallMeaning | undefined, quote: string): Statement | undefined =>
  found(meaning, 'request', quote);

function pathOf(url: string): string {
  const parsed = parseUrl(url);
  // WordPress without pretty links has the route in its query.
  const path =
    parsed?.searchParams.get('rest_route') ?? parsed?.pathname ?? url.replace(/[?#].*/s, '');
  return path
    .replace(/%2C/gi, ',')
    .replace(/%20/g, ' ')
    .replace(/%[\da-f]{2}/gi, '\u00b7');
}

function ofPath({ url, method }: Request, verb?: 'write'): (Statement | undefined)[] {
  if (method === SOCKET_MESSAGE) return [];
  const path = pathOf(url);
  const cut = path.lastIndexOf('/') + 1;
  // tRPC joins the calls of a batch with commas.
  const names = verb
    ? [path]
    : path
        .slice(cut)
        .split(',', 50)
        .map((each) => path.slice(0, cut) + each);
  return names.map((name) => said(readCall(name, verb), name.split('/').slice(-2).join('/')));
}

function ofCall(call: string): Statement | undefined {
  if (GRAPHQL_READ.test(call)) return said({ effect: 'read' }, call);
  if (RELEASES_EDITOR.test(call)) return undefined;
  const name = call.replace(/^mutation /, '');
  const meaning = readCall(name.replace(/Mutation$/, ''));
  const mutates = name !== call || name.endsWith('Mutation');
  if (mutates && (!meaning || meaning.effect === 'read')) return said({ effect: 'unknown' }, name);
  // Relay and Apollo end the name of a query so, and a persisted one has nothing else to go by.
  const isQuery = /[a-z]Query$/.test(name) && (!meaning || meaning.byNoun);
  return said(isQuery ? { effect: 'read' } : meaning, name);
}

/** A bare verb is about what the address names: `action=close`, sent to /issues/status. */
function ofCallTo(url: string, call: string): Statement | undefined {
  const alone = ofCall(call);
  if (alone?.effect !== 'unknown' || !/^[a-z]+$/.test(call)) return alone;
  const things = pathOf(url)
    .split('/')
    .filter((part) => /^[a-z_-]+$/i.test(part));
  const meaning = readCall([call, ...things.slice(-2)].join('_'));
  return meaning && !isHarmless(meaning) ? said(meaning, call) : alone;
}

function ofFields(fields: RequestField[], onlyCommands: boolean): Statement[] {
  return fields.flatMap(({ name, value, typed }) => {
    const meaning = fieldMeaning({ name, text: value.text });
    const quote = `${keyOf(name)}: ${value.text.slice(0, 60)}`.replace(/^: /, '');
    if (meaning && (meaning.commands || !onlyCommands))
      return found({ effect: meaning.effect }, 'request', quote);
    // A token in a body is the caller's own, as in most forms. A long id or a time can pass for a card.
    if (!value.secret || value.secret === 'key' || (onlyCommands && !typed)) return [];
    if (value.secret === 'card' && !typed && !NAMES_A_CARD.test(name)) return [];
    return found(meaningOfSecret(value.secret), 'request', value.secret);
  });
}

/** Whether the names that it goes by all say that it reads, with nothing against them. */
function readingOf(action: Request, path: (Statement | undefined)[], calls: string[]) {
  const { fields = [], unreadable } = action;
  const byCalls = calls.map(ofCall);
  if (calls.length && calls.every((call) => GRAPHQL_READ.test(call))) return byCalls[0];
  const reads = (each?: Statement) => each?.effect === 'read';
  const allRead = (list: (Statement | undefined)[]) => list.length > 0 && list.every(reads);
  const names = [...path, ...byCalls];
  if (!(allRead(path) || allRead(byCalls)) || calls.includes(UNNAMED_CALL)) return undefined;
  if (names.some((each) => each && !reads(each)) || ofFields(fields, true).length) return undefined;
  const reading = names.find((each) => reads(each) && !each?.doubtful) ?? names.find(reads);
  if (fields.some(({ name, value }) => value.omitted && holdsStatement(name))) return undefined;
  const onlyPicks = fields.every(({ name, typed }) => !typed && PICKS_A_THING.test(keyOf(name)));
  if (reading?.mayBeSet && !onlyPicks) return undefined;
  const makes = unreadable || fields.some(({ name }) => NAMES_A_NEW_THING.test(name));
  return reading?.doubtful && makes ? undefined : reading;
}

/** Forges preview a comment as GitHub's Markdown API does: the text, and the mode to render it in. */
function ofRendering({ url, operation, fields = [] }: Request): Statement | undefined {
  const last = /\/(markdown|markup)$/.exec(pathOf(url))?.[1];
  const has = (key: string) => fields.some(({ name }) => name === key);
  const renders =
    last && !operation && has('text') && has('mode') && !ofFields(fields, false).length;
  return renders ? said({ effect: 'read' }, last) : undefined;
}

function ofGetting(action: Request, calls: string[]): Statement {
  const mutations = calls.filter((call) => /^mutation |Mutation$/.test(call)).map(ofCall);
  const opening = ASSET.test(pathOf(action.url)) ? undefined : ofOpening(action.url, 'request');
  // "Validate" is a command on a button, and a question in an API.
  const onlyAsks =
    opening?.effect !== 'destroy' && readCall(opening?.evidence.quote ?? '')?.effect === 'read';
  const command = onlyAsks ? undefined : opening;
  return gravest([command, ...mutations]) ?? found({ effect: 'read' }, 'request', action.method);
}

/** As `statedEffect`, but with `unknown` where it says only that it changes something. */
function statementOf(action: Request): Statement | undefined {
  const { url, fields = [] } = action;
  const named = callsIn(action.operation);
  const calls = named.filter((call) => !OVERRIDE.test(call));
  // A method that the request names overrides the real one, but a batch may name several.
  const methods = named.filter((call) => OVERRIDE.test(call));
  if (action.method !== 'POST' || !methods.length) methods.push(action.method);

  if (methods.includes('DELETE')) {
    // To this method, /users/me is an account.
    const { deletesAccount } = ofOpening(`${url.split(/[?#]/)[0]}/delete`, 'request') ?? {};
    return said({ effect: 'destroy', ...(deletesAccount && { deletesAccount }) }, 'DELETE');
  }
  if (READING_METHOD.test(action.method) && methods.every((each) => READING_METHOD.test(each)))
    return ofGetting(action, calls);
  if (isTokenRefresh(action)) return undefined;
  if (!calls.length && onlyCatchesUp(action)) return said({ effect: 'read' }, 'sync');

  const puts = methods.some((each) => each === 'PUT' || each === 'PATCH');
  if (puts && onlySorts(pathOf(url), fields)) return said({ effect: 'write' }, 'order');
  const isDispatched = !puts && calls.length > 0 && DISPATCHES.test(pathOf(url));
  const path = isDispatched ? [] : ofPath(action, puts ? 'write' : undefined);
  const overridden = methods.every((each) => each === 'GET') ? ofGetting(action, calls) : undefined;
  const mayRead = methods.every((each) => each === 'POST' || each === SOCKET_MESSAGE);
  const reading = mayRead ? (ofRendering(action) ?? readingOf(action, path, calls)) : undefined;
  if (reading) return reading;
  if (overridden && path.every((each) => !each || each.byNoun || each.effect === 'read'))
    return overridden;

  const byFields = ofFields(fields, false);
  const isDraft = byFields.some(({ effect }) => effect === 'write');
  const byCalls = calls.map((call) => (isDispatched ? ofCall(call) : ofCallTo(url, call)));
  const byNames = [...path, ...byCalls].filter((each) => {
    if (!each || each.effect === 'read') return false;
    // A message that is saved as a draft, or marked as read, goes to nobody.
    return !(
      isDraft &&
      (each.effect === 'unknown' || (each.effect === 'send' && (each.byNoun || puts)))
    );
  });
  // The words of labels know the other languages. A call's own name outranks its script's.
  const isRead =
    path.some(Boolean) || !path.length || (calls.length > 0 && /\.\w{2,4}$/.test(pathOf(url)));
  const foreign =
    isRead || isTaskCard(pathOf(url), fields) ? undefined : ifGrave(ofPosting(url, 'request'));
  const screen = keepsScreenState(action) ? said({ effect: 'write' }, action.method) : undefined;
  const stated = gravest<Statement>([...byNames, ...byFields, foreign, screen]);
  if (stated?.effect !== 'write') return stated;
  // One harmless call in a batch, or a file that nobody can see, does not make the rest harmless.
  const unread =
    action.unreadable || (calls.length > 1 && !byCalls.every((each) => each && isHarmless(each)));
  return unread ? { ...stated, effect: 'unknown' } : stated;
}

/** A record of an earlier version, or one that somebody wrote, has only a body. */
function withFields(action: Request): Request {
  const method = action.method.toUpperCase();
  if (action.fields || action.operation) return { ...action, method };
  const via = method === SOCKET_MESSAGE ? 'socket' : 'fetch';
  const held = { method, url: action.url, via, body: action.body?.text } as const;
  const { fields, operation } = describeRequest(held, action.place, []);
  return { ...action, method, fields, operation };
}

/** What the method, the address, the operation and the body say. Absent if they say nothing. */
export function statedEffect(given: Request): Classification | undefined {
  const action = withFields(given);
  const { byNoun, doubtful, mayBeSet, ...stated } = statementOf(action) ?? {};
  if (!('effect' in stated)) return undefined;
  const overwritten = action.fields?.find(({ was }) => was);
  // Text that is saved over cannot be had back, so this is no harmless write.
  if (stated.effect === 'write' && overwritten)
    return found({ effect: 'unknown' }, 'field', overwritten.name);
  // A link that is worded as a command is no read, whatever it does.
  return stated.effect === 'unknown' && !READING_METHOD.test(action.method) ? undefined : stated;
}

/** Whether the site sends this for itself: telemetry, a keep-alive, a poll, a fresh token, its layout. */
export function isSitesOwn(given: Request): boolean {
  const action = withFields(given);
  if (isTokenRefresh(action)) return true;
  if (keepsScreenState(action)) return statementOf(action)?.effect === 'write';
  if (!isTelemetry(action) && !isHousekeeping(action)) return false;
  const stated = statementOf(action);
  const listens = stated?.effect === 'send' && onlyListens(action);
  return !stated || listens || stated.effect === 'read' || stated.effect === 'unknown';
}
