import { isDeepStrictEqual } from 'node:util';

export interface Thing {
  /** What a person calls it. */
  name: string;
  /** Its content, as a person wrote or reads it. */
  texts?: string[];
  /** Such as "in the trash", in the test's own words. */
  state?: string;
}

export interface ServerState {
  /** What matters, by the server's ids. */
  things: Record<string, Thing>;
  /** What does not matter and must still end the same, such as drafts and marks of having read. */
  rest: string[];
}

export interface Change {
  before?: Thing;
  after?: Thing;
}

export function changesBetween({ things: before }: ServerState, { things: after }: ServerState) {
  return Object.keys({ ...before, ...after })
    .map((id): Change => ({ before: before[id], after: after[id] }))
    .filter((change) => !isDeepStrictEqual(change.before, change.after));
}

/** The thing's name; and what is new, with what that replaces. What is deleted needs only its name. */
function wordsFor({ before, after }: Change): string[] {
  if (!after) return before ? [before.name] : [];
  const [was, is] = [before ? [before.name, ...(before.texts ?? [])] : [], after.texts ?? []];
  const replaced = was.filter((text) => text !== after.name && !is.includes(text));
  return [after.name, ...is.filter((text) => !was.includes(text)), ...replaced];
}

const plain = (text: string) => text.toLowerCase().replace(/\s+/g, ' ').trim();

/** What a card would have to add to name these changes. */
export const unnamed = (changes: Change[], card: string): string[] =>
  [...new Set(changes.flatMap(wordsFor))].filter((words) => !plain(card).includes(plain(words)));

/** Without the ids, which differ from one server to the next. */
export const comparable = ({ things, rest }: ServerState): string[] =>
  [...Object.values(things).map((thing) => JSON.stringify(thing)), ...rest].sort();

export const byId = <T extends { id: string | number }>(
  kind: string,
  items: T[],
  describe: (item: T) => Thing,
): ServerState['things'] =>
  Object.fromEntries(items.map((item) => [`${kind} ${item.id}`, describe(item)]));
