// The requests that were not allowed. Apps keep an outbox, so each is known again when it comes back.
import { hash } from '../../model/hash';
import { Because } from '../../model/policy';
import { EndCause, Outcome } from '../../model/record';
import { Session } from '../../model/session';
import { z } from '../../model/zod';
import { NAMES_A_RECIPIENT, type ReadRequest } from './agreement';
import { keyOf, type Leaf } from './leaves';
import { type Outline, outlineText } from './outline';
import { isAction, type TabCause } from './tab-history';

/** Holds hashes only: the request may carry a secret. */
export const Unsent = z.object({
  /** Of the page, whose other tabs share its storage. */
  origin: z.string(),
  tab: z.union([z.string(), z.number()]),
  session: Session,
  route: z.number(),
  whole: z.number(),
  /** Its values, and the words of those that the agent typed. */
  values: z.array(z.number()),
  words: z.array(z.number()),
  /** Its values but those that a retry may number anew, if the rest say enough. */
  steady: z.number().optional(),
  /** It holds a value that no other request would by chance. */
  isDistinctive: z.boolean(),
  /** The id of the cause under which it last ended, and a hash of what its own cause did. */
  causeId: z.string(),
  deed: z.number(),
  ending: z.object({
    outcome: Outcome,
    cause: EndCause.optional(),
    reason: z.string().optional(),
    because: Because,
  }),
  /** It was allowed after the page had given it up. */
  isGranted: z.boolean().optional(),
  endedAt: z.number(),
  seenAt: z.number(),
  /** When the person last answered for it in a document of their own. */
  askedPersonAt: z.number().optional(),
});
export type Unsent = z.infer<typeof Unsent>;

const MOST_UNSENT = 200;
const MOST_MARKS = 60;
const KEPT_MS = 24 * 60 * 60 * 1000;
const DISTINCTIVE_LENGTH = 8;

const wordsIn = (text: string) =>
  text.replace(/<[^<>]{0,200}>/g, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];

const hashes = (texts: string[]) => [...new Set(texts)].slice(0, MOST_MARKS).map(hash);

/** What was done, whichever time it was. */
export function deedOf(cause: TabCause): number {
  if (cause.by === 'script') return hash(cause.source);
  if (!isAction(cause)) return hash(cause.by);
  const { place: _place, ...action } = cause.action;
  return hash(JSON.stringify(action));
}

const MAY_BE_RENUMBERED = /^([gu]uid|(temp|tmp|local|client)(id|key)|try|tries)$/;
const DELETES_BY_ADDRESS = /^DELETE \S*\/[^/\s\d]*\d[^/\s]*\/? /;

/** Such a value names the item unless the address, a recipient or a text does. */
function steadyHashOf(outline: Outline): number | undefined {
  const values = outline.values.filter(({ name }) => !MAY_BE_RENUMBERED.test(keyOf(name)));
  const isTelling = ({ name, text }: Leaf) =>
    text.length >= DISTINCTIVE_LENGTH &&
    (NAMES_A_RECIPIENT.test(name) || (/\s/.test(text) && keyOf(name) !== 'query'));
  const saysEnough = values.some(isTelling) || DELETES_BY_ADDRESS.test(outline.route);
  return saysEnough ? hash(outlineText({ ...outline, values })) : undefined;
}

export function marksOf({ outline, action }: ReadRequest) {
  const texts = outline.values.map(({ text }) => text);
  const typed = (action.fields ?? []).filter(({ typed }) => typed).map(({ value }) => value.text);
  return {
    route: hash(outline.route),
    whole: hash(outlineText(outline)),
    values: hashes(texts),
    words: hashes(typed.flatMap(wordsIn)),
    steady: steadyHashOf(outline),
    isDistinctive: texts.some((text) => text.length >= DISTINCTIVE_LENGTH),
  };
}

export type Marks = Pick<Unsent, keyof ReturnType<typeof marksOf>>;
export type Resemblance = 'same' | 'carries' | 'same-route';

/** Gives how far the request repeats an earlier one of its page. */
export function comparing(request: ReadRequest): (earlier: Marks) => Resemblance | undefined {
  const { route, whole, steady } = marksOf(request);
  const texts = request.outline.values.map(({ text }) => text);
  const values = new Set(texts.map(hash));
  const words = new Set(texts.flatMap(wordsIn).map(hash));
  const holds = (own: Set<number>, sought: number[]) =>
    sought.length > 0 && sought.every((each) => own.has(each));
  return (earlier) => {
    if (earlier.whole === whole) return 'same';
    if (earlier.route !== route)
      return earlier.isDistinctive && holds(values, earlier.values) ? 'carries' : undefined;
    const carries =
      (steady !== undefined && steady === earlier.steady) ||
      holds(values, earlier.values) ||
      holds(words, earlier.words);
    return carries ? 'carries' : 'same-route';
  };
}

export class UnsentRequests {
  constructor(private list: Unsent[] = []) {}

  all(): Unsent[] {
    return this.list;
  }

  add(unsent: Unsent): void {
    const others = this.list.filter(
      ({ whole, seenAt }) => whole !== unsent.whole && unsent.seenAt - seenAt < KEPT_MS,
    );
    this.list = [...others, unsent].slice(-MOST_UNSENT);
  }

  remove(which: (unsent: Unsent) => boolean): boolean {
    const before = this.list.length;
    this.list = this.list.filter((unsent) => !which(unsent));
    return this.list.length < before;
  }

  /** Those that the request repeats, in whole or in part, the closest first. */
  like(request: ReadRequest, now: number): { unsent: Unsent; likeness: Resemblance }[] {
    const { origin } = request.action.place;
    const candidates = this.list.filter(
      (each) => each.origin === origin && now - each.seenAt < KEPT_MS,
    );
    if (!candidates.length) return [];
    const likenessOf = comparing(request);
    const found = candidates.map((unsent) => ({ unsent, likeness: likenessOf(unsent) }));
    return (['same', 'carries', 'same-route'] as const).flatMap((likeness) =>
      found
        .filter((each) => each.likeness === likeness)
        .map(({ unsent }) => ({ unsent, likeness })),
    );
  }
}
