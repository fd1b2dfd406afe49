// Whether a request goes beyond what was allowed. Only positive evidence counts.
import type { Action, ActionOf } from '../../model/action';
import { type Classification, isGrave } from '../../model/effect';
import { parseUrl } from '../../model/plain-data';
import type { HeldRequest, RequestCause } from '../../model/request';
import { MASK } from '../../model/secrets';
import type { Field } from '../../model/value';
import { isHarmless } from '../effects/meaning';
import { ownerOf } from '../site';
import { isIncidental } from './drafts';
import { keyOf, longestList } from './leaves';
import { type Outline, outlineText } from './outline';
import type { ActionCause } from './tab-history';

/** A request, with all that has been read from it. */
export interface ReadRequest {
  held: HeldRequest;
  action: ActionOf<'request'>;
  outline: Outline;
  /** What it says that it does. A bare POST says nothing. */
  stated: Classification | undefined;
  carries(texts: string[]): boolean;
  /** It saves over text that was there before the agent typed. */
  overwrites: boolean;
}

const EMAIL = /[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63})+/gi;
export const NAMES_A_RECIPIENT =
  /(^|[._[])_?(to|b?cc|recipients?|invitees?|payee|beneficiary|(to|b?cc)_?(addr\w*|recipients|emails?|list))($|[.[\]])/i;
const NAMES_AN_ACCOUNT = /^(to|recipient|payee|beneficiary|iban|toaccount)$/;
const NAMES_AN_AMOUNT = /^((total|order|payment)?(amount|total)(cents|incents|minor)?|price|sum)$/;
const LISTED_ID = /(ids?|keys)\[\d*\]$|^[^[]*\[\d+\]\.u?id$/i;
const NUMBER = /\d(?:[\d,.'\s]{0,20}\d)?/g;
const LINKING_LENGTH = 4;

const fieldsOf = (action: Action): Field[] =>
  action.kind === 'submit' ? action.fields : (action.stakes?.fields ?? []);

/** The values that the action puts in, or is about. */
function valuesOf(action: Action): string[] {
  const { message, items } = action.stakes ?? {};
  const values = [
    action.kind === 'type' ? action.text : undefined,
    message?.subject,
    message?.body,
    ...(message?.recipients.map(({ value }) => value) ?? []),
    ...(items?.names ?? []),
    ...fieldsOf(action)
      .filter(({ purpose }) => purpose !== 'hidden' && purpose !== 'choice')
      .map(({ value }) => value),
  ].map((value) => value?.text ?? '');
  const chosen = action.kind === 'select' ? action.chosen : [];
  const files = action.kind === 'upload' ? action.files.map(({ name }) => name) : [];
  return [...values, ...chosen, ...files].filter(
    (text) => text.length >= LINKING_LENGTH && !text.includes(MASK),
  );
}

function addressesOf(action: Action): string[] {
  if (action.kind === 'request') return [action.url];
  if (action.kind === 'submit') return action.form.scripted ? [] : [action.form.destination];
  return 'target' in action && action.target.href ? [action.target.href] : [];
}

const pathOf = (url: string) => url.split(/[?#]/)[0];

/** The card named this very address. A link to the page itself names none. */
const goesWhereShown = ({ action }: ActionCause, request: ReadRequest) =>
  addressesOf(action).some(
    (url) =>
      pathOf(url) === pathOf(request.action.url) &&
      (action.kind !== 'click' || pathOf(url) !== pathOf(action.place.url)),
  );

export const carriesValuesOf = ({ action }: ActionCause, request: ReadRequest): boolean =>
  request.carries(valuesOf(action));

/** Whether the request shows by itself that it comes from this action. */
export const isLinked = (cause: ActionCause, request: ReadRequest): boolean =>
  goesWhereShown(cause, request) || carriesValuesOf(cause, request);

/** Both say that they send, or both that they destroy, and so on. */
export const doesAsSaid = ({ classification }: ActionCause, { stated }: ReadRequest): boolean =>
  !!stated && !isHarmless(stated) && stated.effect === classification.effect;

const OWN_TASTE = /\bprefs?\b|preference|theme|layout|language|sort|per page|zoom|cart|basket/i;

/** A choice passes as a step toward a Save. Outside a form it may be stored at once, over the old one. */
function storesChoice({ action }: ActionCause, request: ReadRequest): boolean {
  const { stated, outline } = request;
  const quote = stated?.evidence.quote ?? '';
  const isChoice =
    action.kind === 'select' ||
    (action.kind === 'click' && /^(option|radio)$/.test(action.target.role));
  return (
    isChoice &&
    !action.target.form &&
    (stated ? stated.effect === 'write' : /\/\d+\/? /.test(outline.route)) &&
    !isIncidental(request.action, quote) &&
    !OWN_TASTE.test(`${quote} ${action.target.name}`)
  );
}

function isGraver(cause: ActionCause, request: ReadRequest): boolean {
  const { stated, held, overwrites } = request;
  const { classification: allowed, byPerson, action } = cause;
  // The card showed this form whole, and where it goes. A preview posts it and saves nothing.
  const isPreview =
    allowed.effect === 'read' &&
    action.kind === 'submit' &&
    action.form.method === held.method &&
    held.method === 'POST';
  if (
    (byPerson || (isPreview && !isGrave(stated?.effect ?? 'read'))) &&
    action.kind === 'submit' &&
    held.via === 'document' &&
    goesWhereShown(cause, request)
  )
    return false;
  if (!byPerson && (overwrites || (isHarmless(allowed) && storesChoice(cause, request))))
    return true;
  if (!stated || isHarmless(stated) || (overwrites && stated.effect === 'unknown')) return false;
  if (stated.deletesAccount && !allowed.deletesAccount) return true;
  if (stated.effect === allowed.effect) return false;
  if (stated.effect === 'unknown') return isHarmless(allowed);
  if (stated.effect === 'send')
    return (
      !isGrave(allowed.effect) && !(byPerson && !cause.isInBatch && allowed.effect === 'unknown')
    );
  // Revoking a key and ending a subscription are DELETEs too.
  return !(byPerson && isGrave(allowed.effect) && stated.evidence.quote === 'DELETE');
}

export function leavesSite({ place, url }: ActionOf<'request'>): boolean {
  const owner = ownerOf(url.replace(/^ws/, 'http'));
  return ![place.origin, place.topOrigin ?? ''].some((origin) => ownerOf(origin) === owner);
}

function takesValuesElsewhere(cause: ActionCause, request: ReadRequest): boolean {
  const owner = ownerOf(request.action.url.replace(/^ws/, 'http'));
  const named = [cause.action.place.origin, ...addressesOf(cause.action)];
  return (
    leavesSite(request.action) &&
    !named.some((url) => ownerOf(url) === owner) &&
    (carriesValuesOf(cause, request) || !!request.action.fields?.some(({ typed }) => typed))
  );
}

function hasOtherRecipients({ action }: ActionCause, { outline }: ReadRequest): boolean {
  const fields = fieldsOf(action);
  const shown = [
    ...(action.stakes?.message?.recipients ?? []).map(({ value }) => value.text),
    ...fields.flatMap(({ value, option = '' }) => [value.text, option]),
  ]
    .join('\n')
    .toLowerCase();
  const recipients = outline.values.filter(({ name }) => NAMES_A_RECIPIENT.test(name));
  const addresses = recipients.flatMap(({ text }) => text.toLowerCase().match(EMAIL) ?? []);
  const shownAddresses: string[] = shown.match(EMAIL) ?? [];
  if (shownAddresses.length && addresses.some((each) => !shownAddresses.includes(each)))
    return true;
  const compact = (text: string) => text.replace(/\s/g, '').toLowerCase();
  return outline.values.some(({ name, text }) => {
    const key = keyOf(name);
    const field = fields.find((each) => keyOf(each.name) === key && NAMES_AN_ACCOUNT.test(key));
    if (!field?.value.text || field.value.secret || !text || /@/.test(text)) return false;
    return (
      !compact(shown).includes(compact(text)) && !compact(text).includes(compact(field.value.text))
    );
  });
}

/** A separator may group thousands or mark the decimals, and an API may count in cents. */
function readingsOf(text: string): number[] {
  return (text.match(NUMBER) ?? []).flatMap((written) => {
    const digits = written.replace(/\D/g, '');
    const decimals = /[.,](\d+)$/.exec(written)?.[1]?.length ?? 0;
    const asDecimal = Number(digits) / 10 ** decimals;
    const values = decimals === 3 || decimals === 0 ? [asDecimal, Number(digits)] : [asDecimal];
    return values.flatMap((value) => [value, value * 100, value * 1000]);
  });
}

function hasOtherAmount({ action }: ActionCause, { outline }: ReadRequest): boolean {
  const fields = fieldsOf(action).filter(({ name, label = '' }) =>
    [name, label].some((each) => NAMES_AN_AMOUNT.test(keyOf(each))),
  );
  const shown = [action.stakes?.amount ?? '', ...fields.map(({ value }) => value.text)];
  const readings = shown.flatMap(readingsOf);
  // The price of one item among several is no total.
  const sent = outline.values
    .filter(
      ({ name, text }) =>
        NAMES_AN_AMOUNT.test(keyOf(name)) && !/\[\d+\]/.test(name) && /\d/.test(text),
    )
    .map(({ text }) =>
      /^-?\d+(\.\d+)?$/.test(text) ? Math.abs(Number(text)) : readingsOf(text)[0],
    );
  const isShown = (amount = 0) => readings.some((each) => Math.abs(each - amount) < 0.005);
  return readings.length > 0 && sent.length > 0 && !sent.some(isShown);
}

/** The action's earlier requests that did the same, to this item or another. */
function earlierOnRoute({ graveRequests = [] }: ActionCause, { route }: Outline): Outline[] {
  const withoutIds = (each: string) => each.replace(/(?<!\/)\/[^/\s]*\d[^/\s]*/g, '/');
  return graveRequests.filter((each) => withoutIds(each.route) === withoutIds(route));
}

function itemsIn({ values }: Outline): number {
  const joined = values.filter(({ name }) => /ids$/.test(keyOf(name)));
  return Math.max(
    1,
    longestList(values.filter(({ name }) => LISTED_ID.test(name))),
    ...joined.map(({ text }) => text.split(',').length),
  );
}

function deletesMoreItems(cause: ActionCause, { stated, outline }: ReadRequest): boolean {
  const { items } = cause.action.stakes ?? {};
  if (stated?.effect !== 'destroy' || !items || items.of === 'open') return false;
  // Deleting the same thing again is a retry.
  const all = [...earlierOnRoute(cause, outline), outline];
  const counts = new Map(all.map((each) => [outlineText(each), itemsIn(each)]));
  return [...counts.values()].reduce((sum, count) => sum + count) > items.count;
}

const stageOf = ({ values }: Outline) =>
  values.find(({ name }) => /^(step|stage|phase)$/.test(keyOf(name)))?.text;

const paysAgain = (cause: ActionCause, { stated, outline }: ReadRequest): boolean =>
  stated?.effect === 'money' &&
  earlierOnRoute(cause, outline).filter((each) => stageOf(each) === stageOf(outline)).length >=
    (cause.action.stakes?.items?.count ?? 1);

/** `partners` are the other sites that the person has already let this tab send values to. */
export function disagreement(
  cause: ActionCause,
  request: ReadRequest,
  partners: ReadonlySet<string>,
): RequestCause['disagrees'] {
  if (isGraver(cause, request)) return 'graver';
  const isPartner = partners.has(parseUrl(request.held.url)?.host ?? '');
  if (!isPartner && takesValuesElsewhere(cause, request)) return 'other-site';
  if (isHarmless(cause.classification) && !cause.byPerson) return undefined;
  if (deletesMoreItems(cause, request)) return 'more-items';
  if (paysAgain(cause, request)) return 'again';
  if (hasOtherRecipients(cause, request)) return 'other-recipients';
  return hasOtherAmount(cause, request) ? 'other-amount' : undefined;
}
