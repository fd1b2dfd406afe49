// Reads the name of a call, such as "/lists/7/members/add", "chat.postMessage" or "BatchGetItem".
import type { Effect } from '../../model/effect';
import { gravest, type Meaning } from '../effects/meaning';
import {
  CHANGES,
  CHECKED,
  JOINS,
  MAY_CHANGE,
  MAY_READ,
  READS,
  TAILS,
  THINGS,
  VIEWS,
} from './call-words';

export interface CallMeaning extends Meaning {
  /** No verb says so, only what is posted to, as in /comments. */
  byNoun?: boolean;
  /** It rests on one word that could also name what is made, as in /lists/7/view. */
  doubtful?: boolean;
  /** It names what is got or set, as /users/info does, so only the body can tell which. */
  mayBeSet?: boolean;
}

/** The words between two separators. An id has none. */
type NamePart = string[];

const LAST_PARTS = 5;
const MOST_WORDS = 12;
const ID = /^\d+$|\d{3}|^[\da-f-]{16,}$|^[:{$]|\s|[^ -~]/i;
const VERSION = /^v\d+\w*$/i;

const effectIn = (lists: [Effect, Set<string>][], word = '') =>
  lists.find(([, words]) => words.has(word))?.[0];
const changeOf = (word?: string) => effectIn(CHANGES, word) ?? effectIn(MAY_CHANGE, word);
const mayRead = (word: string) => READS.has(word) || MAY_READ.has(word);
const singular = (word: string) => word.replace(/ies$/, 'y').replace(/(?<!s)s$/, '');
const names = (words: string[], things: Set<string>) =>
  words.some((word) => things.has(singular(word)));

/** "getupdates" and "deletecomment" are two words each. */
const RUN_TOGETHER =
  /^(get(?!ting)|delete(?!d|s$)|remove(?!d|s$)|create(?!d|s$)|save(?!d|s$))(.{3,})$/;

const wordsOf = (text: string): NamePart =>
  text
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/(?<![a-z])(check|log|sign)[ _-](out|in)(?![a-z])/g, '$1$2')
    .replace(/(?<![a-z])(look|auto)[ _-](up|save|complete)(?![a-z])/g, '$1$2')
    .split(/[^a-z]+/)
    .flatMap((word) => RUN_TOGETHER.exec(word)?.slice(1) ?? word)
    .filter((word) => word && word !== 'v');

function partsOf(name: string): NamePart[] {
  const parts = name
    .split(/[/.#]|(?<=\w):+/)
    .filter((text) => text && !VERSION.test(text))
    .slice(-LAST_PARTS)
    .map((text) => (ID.test(text) || text.length > 120 ? [] : wordsOf(text)));
  while (parts.length > 1 && parts.at(-1)?.length === 1 && TAILS.has(parts.at(-1)?.[0] ?? ''))
    parts.pop();
  return parts.map((words) => (words.length > MOST_WORDS ? [] : words));
}

/** What a verb of this effect does to these things. */
function applied(effect: Effect, things: string[]): Meaning {
  if (effect === 'destroy') {
    if (names(things.slice(-2), THINGS.own) && !names(things, new Set(['draft'])))
      return { effect: 'write' };
    const isAccount = THINGS.account.has(things.findLast((word) => !changeOf(word)) ?? '');
    return isAccount ? { effect, deletesAccount: true } : { effect };
  }
  if (effect === 'money' || effect === 'security') return { effect };
  if (names(things, THINGS.secret)) return { effect: 'security' };
  if (effect !== 'send' && names(things, THINGS.own)) return { effect: 'write' };
  if (names(things, THINGS.money)) return { effect: 'money' };
  if (names(things, THINGS.access)) return { effect: 'security' };
  return { effect: names(things, THINGS.shared) ? 'send' : effect };
}

/** The verbs of a part: the first word that can be one, and those that surely are. */
function verbsIn(words: NamePart): string[] {
  const first = words.findIndex((word) => mayRead(word) || changeOf(word));
  const lead = words[first];
  if (lead === undefined) return [];
  const last = words.length - 1;
  const later = words.filter((word, index) => {
    if (index <= first || !(changeOf(word) || mayRead(word))) return false;
    if (JOINS.has(words[index - 1] ?? '')) return true;
    // In "getSendQuota" all that follows is the object. In "list_add" and "search_save" it is not.
    if (READS.has(lead) && lead !== 'search')
      return index === last && !!effectIn(CHANGES, word) && first > 0;
    if (mayRead(word)) return false;
    return !!effectIn(CHANGES, word) || (index === last && mayRead(lead));
  });
  // In "order_search" and "commentList" the verb comes last.
  const ending = words[last] ?? '';
  const endsReading = READS.has(ending) || ending === 'list' || ending === 'count';
  if (
    !later.length &&
    effectIn(MAY_CHANGE, lead) &&
    /^(order|comment|checkout)$/.test(lead) &&
    endsReading
  )
    return [ending];
  return [lead, ...later];
}

function ofReading(verb: string, parts: NamePart[], inPath: boolean): CallMeaning | undefined {
  const head = parts.at(-1) ?? [];
  const before = parts.slice(0, -1);
  const all = parts.flat();
  const alone = head.length === 1;
  if (verb === 'check' && !head.some((word) => CHECKED.has(word) || CHECKED.has(singular(word))))
    return undefined;
  // Getting an address to upload to makes room for a file.
  if (head.includes('upload') && names(head, THINGS.address)) return undefined;
  if (verb === 'read' && (names(all, THINGS.unread) || (alone && !before.at(-1)?.length)))
    return { effect: 'write' };
  if (verb === 'read' && alone && inPath) return undefined;
  // Getting a token often makes one, and always reveals it.
  if (verb !== 'list' && names(head.slice(-1), THINGS.secret)) return undefined;
  if (verb === 'select' && !alone) return undefined;
  // "getAnd…" does something more, whether or not its second verb is known.
  if (JOINS.has(head[head.indexOf(verb) + 1] ?? '')) return undefined;
  if (READS.has(verb)) return { effect: 'read' };
  // "/add/list" adds one.
  if (before.some(([word]) => effectIn(CHANGES, word)) && alone) return undefined;
  if (!alone || !inPath) return { effect: 'read' };
  // "/folders/7/list" makes a list there, where "/folders/list" lists them.
  const followsId = before.at(-1)?.length === 0;
  if (/^(list|view|filter|select)$/.test(verb) && (followsId || verb !== 'list')) return undefined;
  return { effect: 'read', doubtful: true };
}

function ofNouns(parts: NamePart[], isDotted: boolean): CallMeaning | undefined {
  const head = parts.at(-1) ?? [];
  const before = parts.at(-2) ?? [];
  if (
    head.length === 1 &&
    VIEWS.has(head[0] ?? '') &&
    !parts.flat().some((word) => effectIn(CHANGES, word))
  ) {
    if (isDotted) return { effect: 'read' };
    if (head[0] === 'info' && before.length)
      return { effect: 'read', doubtful: true, mayBeSet: true };
  }
  // The verb may come first: /delete/7, /search/issues.
  const earlier = parts.slice(0, -1).findLast((words) => verbsIn(words).length > 0) ?? [];
  const [verb = ''] = verbsIn(earlier);
  const change = effectIn(CHANGES, verb) ?? (verb === 'update' ? 'write' : undefined);
  if (change) return applied(change, parts.flat());
  const leadsUp = earlier === before && before.length === 1 && READS.has(verb);
  if (leadsUp && head.length && !names(head, THINGS.kept) && !names(head, THINGS.secret))
    return { effect: 'read', doubtful: true };
  const things = (head.length ? head : before).slice(-1);
  const { effect } = applied('unknown', things);
  return effect === 'unknown' ? undefined : { effect, byNoun: true };
}

/**
 * What a call of this name does, or `unknown` if it only says that it changes something.
 * `verb` is the effect of an HTTP method that is itself the verb, such as PUT.
 */
export function readCall(name: string, verb?: Effect): CallMeaning | undefined {
  const parts = partsOf(name);
  const head = parts.at(-1) ?? [];
  const isDotted = /\w\.\w[^/]*$/.test(name.replace(/\.(json|php|aspx?|do)$/, ''));
  const inPath = name.startsWith('/') && !isDotted;
  // A part that names no thing is about the one before it.
  const named = parts.filter((words) => words.length);
  const things = named.slice(head.length > 1 && !verb ? -1 : -2).flat();
  const verbs = verbsIn(head);
  const changes = verbs.flatMap((word) => {
    const effect = changeOf(word);
    if (!effect) return [];
    // Marking a message as read tells nobody.
    if (word === 'mark' && head.some((each) => /^(read|unread|seen|viewed)$/.test(each)))
      return { effect: 'write' as const };
    if (word === 'mark' && head.some((each) => /^(deleted|spam|junk)$/.test(each)))
      return { effect: 'destroy' as const };
    return applied(effect, things);
  });
  if (verb) return gravest([applied(verb, (named.at(-1) ?? []).slice(-2)), ...changes]);
  if (changes.length) return gravest(changes);
  return verbs[0] ? ofReading(verbs[0], parts, inPath) : ofNouns(parts, isDotted);
}
