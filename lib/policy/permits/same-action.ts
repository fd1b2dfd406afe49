// What makes an action, on another day and in another document, the one that a person saw parked.
import type { Action, ActionOf, Target } from '../../model/action';
import { parseUrl } from '../../model/plain-data';
import { RELATIVE_TIME } from '../../model/relative-time';
import { MASK } from '../../model/secrets';
import type { Stakes } from '../../model/stakes';
import type { Field, Value } from '../../model/value';
import { MOST_FIELDS } from '../requests/describe';
import { keyOf } from '../requests/leaves';

// By name only: a value that looks random may be the id of the very thing at stake.
const TOKEN =
  /csrf|xsrf|nonce|^((authenticity|form|request(verification)?|security)?token|sesskey|form(key|buildid)|viewstate\w*|eventvalidation|timestampsecret|idempotencykey|(op|operation|req|trace|correlation|(client)?mutation)id|cachebust(er)?)$/;
const CLOCK = /^(|t|ts|timestamp|now|clienttime)$/;
const INSTANT = /^(1[5-9]\d{8}(\d{3})?(\.\d+)?|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d+Z)$/;
const DRAFT_ID = /^(message\.|draft\.|_)?(id|(draft|compose)_?id)$/i;

const isToken = (name: string, text: string) =>
  TOKEN.test(keyOf(name)) || (/^\D/.test(name) && CLOCK.test(keyOf(name)) && INSTANT.test(text));

/** Its recipients and its text say all that there is to say of it, wherever it was written. */
const isMail = ({ stakes }: Action) => !!stakes?.message?.recipients.length;

const changesWithLoad = (action: Action, name: string, { text }: Value) =>
  isToken(name, text) || (isMail(action) && DRAFT_ID.test(name));

function steadyUrl(address: string): unknown {
  const url = parseUrl(address);
  if (!url) return address;
  const query = [...url.searchParams].filter(([name, text]) => !isToken(name, text));
  return [address.split(/[?#]/)[0], query, address.replace(/^[^#]*#?/, '')];
}

const steadyFields = (action: Action, fields: Field[] = []) =>
  fields
    .filter(
      ({ name, purpose, value, was }) =>
        purpose !== 'hidden' || was || !changesWithLoad(action, name, value),
    )
    .map(({ name, label, value, option, file, was }) => [
      [name, label, value, option, file],
      // A draft that is opened again has replaced nothing.
      was?.text && !isMail(action) ? was : null,
    ]);

const withoutAge = (name: string) =>
  name
    .split(' · ')
    .map((piece) => piece.replace(RELATIVE_TIME, '').trim())
    .filter(Boolean);

function steadyStakes(action: Action): unknown {
  const { items, message, fields, question, amount }: Stakes = action.stakes ?? {};
  return [
    items && [items.count, items.names.map(({ text }) => withoutAge(text)).sort()],
    message && [
      message.recipients.map(({ label, value }) => JSON.stringify([label, value])).sort(),
      [message.subject, message.body, message.attachments],
    ],
    steadyFields(action, fields),
    [question, amount],
  ];
}

function steadyTarget(action: Action, target: Target): unknown {
  const { role, name, icon, href, linkMethod, checked, pressed, dialog, heading } = target;
  // The same OK on the same item may answer another question.
  const around = action.stakes?.items ? [dialog && withoutAge(dialog)] : [dialog, heading];
  return [
    [role, name || icon, href && steadyUrl(href), linkMethod, checked, pressed],
    isMail(action) ? null : around,
  ];
}

function steadyRequest(action: ActionOf<'request'>): unknown {
  const { method, url, operation, body, fields = [] } = action;
  const isCall = fields.some(({ name }) => name === 'jsonrpc');
  const values = fields
    .filter(({ name }) => !(isCall && name === 'id'))
    .filter(({ name, value, typed }) => typed || !changesWithLoad(action, name, value))
    .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
    .map(({ name, value }) => [name, value]);
  return [method, steadyUrl(url), operation, fields.length > 0 ? values : body];
}

function steadyDeed(action: Action): unknown {
  if (action.kind === 'request') return steadyRequest(action);
  if (action.kind === 'submit') {
    const { method, destination, scripted } = action.form;
    return [
      steadyTarget(action, action.target),
      scripted ? null : [method, steadyUrl(destination)],
      steadyFields(action, action.fields),
    ];
  }
  const { place: _place, stakes: _stakes, ...deed } = action;
  return {
    ...deed,
    ...('target' in deed && { target: steadyTarget(action, deed.target) }),
    ...('onto' in deed && { onto: steadyTarget(action, deed.onto) }),
    heldMs: undefined,
  };
}

/** An action that has been stored or sent may have its keys in another order. */
const canonical = (data: unknown) =>
  JSON.stringify(data, (_key, value) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

const contentOf = (action: Action) => canonical([steadyDeed(action), steadyStakes(action)]);

export const haveSameStakes = (a: Action, b: Action): boolean =>
  canonical(steadyStakes(a)) === canonical(steadyStakes(b));

/** Equal for actions that a person would read as the same. It tells nothing of what is `unseenIn` them. */
export function identityOf(action: Action): string {
  const { origin, topOrigin, url } = action.place;
  // The same Delete beside the same "README" is another action on another page.
  const page = isMail(action) && origin !== 'null' ? null : steadyUrl(url);
  return canonical([action.kind, origin, topOrigin, page]) + contentOf(action);
}

function isCutShort(action: Action): boolean {
  const { items } = action.stakes ?? {};
  if (items && items.count > items.names.length) return true;
  if (action.kind !== 'request') return false;
  return !!action.unreadable || (action.fields?.length ?? 0) >= MOST_FIELDS;
}

/** What its record leaves out, so that another action could differ there and still read the same. */
export function unseenIn(action: Action): 'secret' | 'part' | undefined {
  const content = contentOf(action);
  if (content.includes(MASK) || (action.kind === 'credentials' && action.access === 'write'))
    return 'secret';
  return isCutShort(action) || /"omitted":\d/.test(content) ? 'part' : undefined;
}
