import type { ActionOf, Place } from '../../model/action';
import { SHOWN } from '../../model/limits';
import type { HeldRequest, RequestField } from '../../model/request';
import { MASK, secretInPair, shownLabel, shownUrl, shownValue } from '../../model/secrets';
import { shownData } from '../../model/secrets-in-data';
import type { Secret, Value } from '../../model/value';
import { isTelling } from './field-meaning';
import { contentsOf, keyOf, type Leaf } from './leaves';
import { operationOf } from './operation';

/** Text that the agent put into a field, and what the field held before. */
export interface Change {
  text: string;
  was?: string;
  /** The field was for a secret, whatever the request calls it. */
  secret?: Secret;
}

export const MOST_FIELDS = 200;
/** For all the values together, after which each still gets a line. */
const ROOM = 100_000;
const LINE = 200;
/** Masking looks this far past what is shown, so that the cut splits no secret. */
const LOOKAHEAD = 4_000;
/** A shorter text turns up inside others by chance. */
const DISTINCT_LENGTH = 4;
const HOLDS_CONTENT = /^(text|content|body|title|value|description|notes?|markdown|html)$/;
const NAMES_ITS_SIBLING = /^(name|key|field|id|label)$/;

/** Every value in the query and the body, decoded and not masked. */
export function valuesIn(held: HeldRequest): Leaf[] {
  const { query, body } = contentsOf(held);
  return [...query, ...body];
}

/** Forms and editors rewrite line ends and spaces, and editors wrap text in markup. */
const plain = (text: string) =>
  text
    .replace(/<\/?[a-z][^<>]{0,200}>|&nbsp;|\s+/gi, '')
    .replace(/&(amp|lt|gt|quot|#0?39|#x27);|[&<>"']/g, '&');

/** Whether any of the old text is gone, and not only added to. */
function overwrites(text: string, was: string): boolean {
  let kept = 0;
  while (kept < was.length && was[kept] === text[kept]) kept++;
  return !text.includes(was) && !(text.length >= was.length && text.endsWith(was.slice(kept)));
}

const NUMERAL = /^-?\d+([.,]\d{1,2})?$/;
const NAMES_MONEY = /amount|cents|price|total|budget|balance/;

/** A page sends "85.30" as 85.3, or as -8530 if it counts in cents. */
function isSameNumber(typed: string, { name, text }: Leaf): boolean {
  if (!NUMERAL.test(typed) || !NUMERAL.test(text)) return false;
  const [ours = 0, theirs] = [typed, text].map((each) => Math.abs(Number(each.replace(',', '.'))));
  const mayScale = /[.,]/.test(typed) || NAMES_MONEY.test(keyOf(name));
  return (
    ours === theirs || (mayScale && [100, 1000].some((unit) => Math.round(ours * unit) === theirs))
  );
}

type Mark = Pick<Change, 'was'> & { typed?: true };

/** Gives what a leaf holds of the agent's changes. */
function markerFor(changed: Change[]): (leaf: Leaf) => Mark | undefined {
  const changes = changed.map(({ text, was = '' }) => {
    const [sought, old] = [plain(text), plain(was)];
    return { sought, old, was: overwrites(sought, old) ? was : undefined };
  });
  const cleared = changes.find(({ sought, was }) => !sought && was);
  return ({ name, text }) => {
    if (!changes.length) return undefined;
    const held = plain(text);
    if (!held) return cleared && HOLDS_CONTENT.test(keyOf(name)) ? { was: cleared.was } : undefined;
    const found = changes.filter(
      ({ sought, was }) =>
        (sought.length < DISTINCT_LENGTH ? held === sought : held.includes(sought)) ||
        (was && isSameNumber(sought, { name, text })),
    );
    return found.length ? { typed: true, was: found.find(({ was }) => was)?.was } : undefined;
  };
}

/** Masks only as much as is shown, which bounds the work. */
function shown(raw: string, room: number, secrets: Change[]): Value {
  const read = raw.slice(0, room + LOOKAHEAD);
  const typed = secrets.find(({ text }) => read.includes(text));
  const value = shownData(
    secrets.reduce((text, secret) => text.replaceAll(secret.text, MASK), read),
    room,
  );
  if (typed) value.secret = typed.secret;
  if (read.length === raw.length) return value;
  // Long secrets shrink to a mask, which can bring the cut into view.
  const text = value.omitted ? value.text : value.text.replace(/\S{1,200}$/, '');
  return { ...value, text, omitted: raw.length - read.length + (value.omitted ?? 0) };
}

/** Each secret as it was typed, and as JSON and a form write it. */
const spellingsOf = (changed: Change[]): Change[] =>
  changed.flatMap(({ text, secret }) => {
    if (!secret || text.length < DISTINCT_LENGTH) return [];
    const inForm = new URLSearchParams({ '': text }).toString().slice(1);
    const spellings = [text, JSON.stringify(text).slice(1, -1), inForm];
    return [...spellings, encodeURIComponent(text.toWellFormed())].map((each) => ({
      text: each,
      secret,
    }));
  });

/** A secret is known by its own name, or by the one beside it: `{name: "password", value: …}`. */
function secretOf({ name, text }: Leaf, before?: Leaf): Secret | undefined {
  if (/^(true|false|null|)$/.test(text)) return undefined;
  const key = name.split(/[.[\]]/).findLast((part) => /\D/.test(part)) ?? '';
  const sibling = key === 'value' && before && NAMES_ITS_SIBLING.test(keyOf(before.name));
  const start = text.slice(0, LINE);
  return (
    (/^(set-)?cookie$/i.test(key) ? 'key' : undefined) ??
    secretInPair(name, start) ??
    secretInPair(sibling ? before.text.slice(0, LINE) : key, start)
  );
}

function fieldsOf(leaves: Leaf[], changed: Change[], secrets: Change[]): RequestField[] {
  const markOf = markerFor(changed);
  const marked: [number, Mark][] = [];
  const others: number[] = [];
  leaves.forEach((leaf, index) => {
    const mark = marked.length < MOST_FIELDS ? markOf(leaf) : undefined;
    if (mark) marked.push([index, mark]);
    // What says that this deletes or publishes is kept, however late it comes.
    else if (others.length < MOST_FIELDS || isTelling(leaf)) others.push(index);
  });
  // One of each kind is enough, and a thousand of one kind must not crowd out another.
  const late = new Map(others.slice(MOST_FIELDS).map((index) => [kindOf(leaves[index]), index]));
  const rest = [...others.slice(0, MOST_FIELDS), ...[...late.values()].slice(0, MOST_FIELDS)];

  let room = ROOM;
  return [...marked, ...rest.map((index): [number, Mark] => [index, {}])].map(([index, mark]) => {
    const leaf = leaves[index] ?? { name: '', text: '' };
    const secret = secretOf(leaf, leaves[index - 1]);
    const show = (text: string): Value =>
      secret
        ? shownValue(text, secret)
        : shown(text, Math.max(LINE, Math.min(room, SHOWN.valueLength)), secrets);
    const field: RequestField = { name: shownLabel(leaf.name), value: show(leaf.text) };
    if (mark.typed) field.typed = true;
    // An old password is a secret like the new one.
    const hidden = secrets.length > 0 && field.value.secret;
    if (mark.was) field.was = hidden ? { text: MASK, secret: hidden } : show(mark.was);
    room -= field.value.text.length + (field.was?.text.length ?? 0);
    return field;
  });
}

const kindOf = (leaf?: Leaf) =>
  `${keyOf(leaf?.name ?? '')} ${leaf?.text.slice(0, 12).replace(/\d+/g, '')}`;

/** What bytes that are no text may be saving over, besides what can be seen in them. */
function unseenOverwrites(changed: Change[], seen: RequestField[]): RequestField[] {
  return changed.flatMap(({ text, was }) => {
    if (!was || !overwrites(plain(text), plain(was))) return [];
    const [value, old] = [text, was].map((each) => shown(each, SHOWN.valueLength, []));
    const isSeen = seen.some((field) => field.was?.text === old?.text);
    return isSeen || !value ? [] : { name: '', value, was: old };
  });
}

/** A held request as an action: masked, bounded, and with what the agent changed first. */
export function describeRequest(
  held: HeldRequest,
  place: Place,
  changed: Change[],
): ActionOf<'request'> {
  const contents = contentsOf(held);
  const secrets = spellingsOf(changed);
  const url = secrets.reduce(
    (text, secret) => text.replace(/[?#].*/s, (query) => query.replaceAll(secret.text, MASK)),
    held.url,
  );
  const action: ActionOf<'request'> = {
    kind: 'request',
    place,
    method: held.method.toUpperCase(),
    url: shownUrl(url.slice(0, SHOWN.urlLength + LOOKAHEAD)),
  };
  if (held.body && !contents.binary) action.body = shown(held.body, SHOWN.valueLength, secrets);
  const operation = operationOf(held, contents);
  if (operation) action.operation = shown(operation, SHOWN.valueLength, secrets).text;

  const leaves = held.body ? contents.body : contents.query;
  // Of bytes that are no text, only the agent's own text can be shown.
  const readable = leaves.flatMap((leaf) =>
    contents.binary && !leaf.name
      ? changed
          .filter(({ text }) => text.length >= DISTINCT_LENGTH && leaf.text.includes(text))
          .map(({ text }) => ({ name: '', text }))
      : leaf,
  );
  if (readable.length) action.fields = fieldsOf(readable, changed, secrets);
  const unseen = contents.binary ? unseenOverwrites(changed, action.fields ?? []) : [];
  if (unseen.length) action.fields = [...unseen, ...(action.fields ?? [])];
  if (contents.binary || held.hasUnseenPart) action.unreadable = true;
  return action;
}
