import type { Classification, Evidence } from '../../model/effect';
import { found } from './evidence';
import { mentions, readLabel, readProse } from './label';
import { atStake, gravest, ifGrave, ifRisky, type Meaning } from './meaning';
import { parse } from './terms';

/** Query parameters and hidden fields whose value names what the server is to do. */
export const COMMAND_NAME = /^_?(action|act|do|op|operation|cmd|command|method|intent|task)$/i;
/** A longer one is the slug of an article, and one with digits may be a token. */
const COMMAND_SHAPE = /^\p{L}{2,24}(?: \p{L}{1,24}){0,2}$/u;
const LAST_SEGMENTS = 3;

/** "deleteUser.php" is "delete User". */
export const spaced = (name: string): string =>
  name
    .replace(/\.\w{2,5}$/, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[-_.:]+/g, ' ')
    .trim();

/** A value that names a command is a verb, where "trash" in a path is a folder. */
export function meaningOfCommand(command: string): Meaning | undefined {
  const asVerb = readLabel(command, 'button', 'en');
  const mayName = command.includes(' ') || !mentions(command, ['mayDestroy'], 'en');
  return mayName ? readLabel(command, 'title', 'en') : asVerb;
}

/** The words of an address that may name a command or its object. */
function wordsIn(address: string): string[] {
  const url = URL.parse(address, 'https://base.invalid');
  if (!url) return [];
  const route = url.hash.startsWith('#/') ? url.hash.slice(1) : '';
  const segments = (url.pathname + route).split('/').filter(Boolean).slice(-LAST_SEGMENTS);
  // A query string is decoded leniently, where decodeURIComponent throws.
  const decoded = segments.map((segment) => new URLSearchParams(`s=${segment}`).get('s') ?? '');
  const commands = [...url.searchParams].flatMap(([name, value]) => {
    if (COMMAND_NAME.test(name)) return [value];
    return mentions(spaced(name), ['destroys'], 'en') ? [name] : [];
  });
  return [...decoded, ...commands].map(spaced).filter((words) => COMMAND_SHAPE.test(words));
}

/** Names of people and projects stand in paths too, so a mild verb counts only in English, at the end. */
function isCommand(word: string, isLast: boolean): boolean {
  const meaning = readLabel(word, 'title', 'en');
  if (ifGrave(meaning)) return true;
  const isEnglish = parse(word, 'en').languages.every(({ code }) => code === 'en');
  return isLast && isEnglish && ifRisky(meaning) !== undefined;
}

/** What opening this address does, if it names a command, as /posts/7/delete does. */
export function ofOpening(address: string, from: Evidence['from']): Classification | undefined {
  const words = wordsIn(address);
  const commands = words.filter((word, index) => isCommand(word, index === words.length - 1));
  if (!commands.length) return ofQuery(address, from);
  return found(readProse(words.join(' '), 'en') ?? { effect: 'unknown' }, from, commands.join('/'));
}

function ofQuery(address: string, from: Evidence['from']): Classification | undefined {
  const pairs = [...(URL.parse(address, 'https://base.invalid')?.searchParams ?? [])];
  const commands = pairs.filter(
    ([name, value]) => COMMAND_NAME.test(name) && COMMAND_SHAPE.test(value),
  );
  return gravest(commands.map(([, value]) => ifGrave(found(meaningOfCommand(value), from, value))));
}

/** What posting to this address does, if that is grave: /checkout, /account/password. */
export function ofPosting(address: string, from: Evidence['from']): Classification | undefined {
  const last = wordsIn(address).at(-1) ?? '';
  const stakes = parse(last, 'en').terms;
  const named: Meaning | undefined = mentions(last, ['person', 'account'], 'en')
    ? undefined
    : gravest([{ effect: atStake(stakes) }, readLabel(last, 'button', 'en')]);
  return ifGrave(gravest([ofOpening(address, from), found(named, from, last)]));
}
