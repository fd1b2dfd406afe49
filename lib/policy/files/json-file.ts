// JSON as editors save it, checked against a schema, with each fault's place in the text.
import {
  findNodeAtLocation,
  getNodePath,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { visibleText } from '../../model/visible-text';
import type { z } from '../../model/zod';
import type { RuleCause } from '../rules';
import { withoutSignIn } from '../site';

/** Characters in one file: room for some 30,000 rules. */
export const MAX_FILE_LENGTH = 5_000_000;

type Path = (string | number)[];

export type FaultCause =
  | RuleCause
  | 'empty-file'
  | 'too-long'
  | 'too-deep'
  | 'syntax'
  | 'missing-sign'
  | 'written-twice'
  | 'unknown-key'
  | 'missing'
  | 'not-a-list'
  | 'not-an-object'
  | 'not-a-text'
  | 'not-one-of'
  | 'bad-value';

/** What is wrong, for a page to word in its own language. */
interface Finding {
  cause: FaultCause;
  /** The text at fault, as JSON. */
  found?: string;
  /** What should stand there. */
  expected?: string;
}

export interface Fault extends Finding {
  line: number;
  column: number;
  path: Path;
  /** In English. Names the entry, if there is one, and the cause. */
  message: string;
}

export type JsonRead<T> = { ok: true; value: T } | { ok: false; fault: Fault };

const SYNTAX: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidNumberFormat: 'this is not a number',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'more text follows the end of the JSON',
  UnexpectedEndOfComment: 'a comment is not closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash must be doubled',
};

const MISSING_SIGNS: typeof SYNTAX = {
  ColonExpected: ':',
  CommaExpected: ',',
  CloseBraceExpected: '}',
  CloseBracketExpected: ']',
  UnexpectedEndOfComment: '*/',
  UnexpectedEndOfString: '"',
};

const TYPE_CAUSES: Record<string, FaultCause> = {
  array: 'not-a-list',
  object: 'not-an-object',
  string: 'not-a-text',
};

const TYPES: Record<string, string> = {
  array: 'a list in [ ]',
  object: 'an object in { }',
  string: 'a text in double quotes',
  number: 'a number, without quotes',
  int: 'a whole number',
};

const ENTRIES: Record<string, string> = {
  rules: 'rule',
  consents: 'consent',
  blockedSites: 'blocked site',
};

const inEnglish = (list: string, number: number) => `${ENTRIES[list] ?? 'entry'} ${number}`;

/** ["rules", 1, "kinds", 0] reads as `rule 2, "kinds"`. A list at the top holds rules. */
export function nameOf(path: Path, entryName = inEnglish): string {
  const steps = typeof path[0] === 'number' ? ['rules', ...path] : path;
  const [list = '', index] = steps;
  const entry = typeof index === 'number' ? [entryName(String(list), index + 1)] : [];
  const keys = steps.slice(entry.length * 2).filter((step) => typeof step === 'string');
  return [...entry, ...keys.map((key) => `"${key}"`)].join(', ');
}

const excerpt = (value: unknown) => JSON.stringify(value).replace(/^(.{60}).+/su, '$1…');

function syntaxFault({ error, offset, length }: ParseError, text: string): [Finding, string] {
  const code = printParseErrorCode(error);
  const found = length ? excerpt(text.slice(offset, offset + length)) : undefined;
  const expected = MISSING_SIGNS[code];
  const words =
    SYNTAX[code] ?? `${found} is unexpected; keys and texts take straight double quotes`;
  return [
    expected ? { cause: 'missing-sign', expected } : { cause: 'syntax', found },
    `not valid JSON: ${words}`,
  ];
}

/** `node` is what the file holds at the issue's path. */
function findingOf(issue: z.core.$ZodIssue | undefined, node?: Node): Finding {
  if (issue?.code === 'unrecognized_keys')
    return { cause: 'unknown-key', found: excerpt(issue.keys[0]) };
  // A site can be a pasted address, with a sign-in.
  const value: unknown = node && getNodeValue(node);
  const found = node && excerpt(typeof value === 'string' ? withoutSignIn(value) : value);
  if (issue?.code === 'custom') return { cause: issue.params?.cause ?? 'bad-value', found };
  if (!node) return { cause: 'missing' };
  if (issue?.code === 'invalid_value')
    return { cause: 'not-one-of', found, expected: issue.values.join(', ') };
  const wrongType = issue?.code === 'invalid_type' && TYPE_CAUSES[issue.expected];
  return { cause: wrongType || 'bad-value', found };
}

const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'is missing';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPES[issue.expected] ?? issue.expected}, not ${excerpt(issue.input)}`;
    case 'invalid_value':
      return `${excerpt(issue.input)} is not one of ${issue.values.join(', ')}`;
    case 'too_small':
      return issue.origin === 'array'
        ? 'must not be empty'
        : `must be at least ${Number(issue.minimum) + (issue.inclusive ? 0 : 1)}`;
    default:
      return undefined;
  }
};

/** JSON lets a later key hide an earlier one, which would silently drop a restriction. */
function repeatedKey(node: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === 'property' ? child.children?.[0] : undefined;
    if (key && seen.has(key.value)) return key;
    seen.add(key?.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}

/** The node at this path or, when that is missing, the nearest one around it. */
const nearest = (root: Node, path: Path): Node =>
  findNodeAtLocation(root, path) ?? nearest(root, path.slice(0, -1));

/** `schemaFor` sees the value first, for a file that has more than one shape. */
export function readJson<T>(
  saved: string,
  schemaFor: (value: unknown) => z.ZodType<T>,
): JsonRead<T> {
  const text = saved.replace(/^\ufeff/, '');
  const faultAt = (offset: number, path: Path, finding: Finding, words: string): JsonRead<T> => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    const message = visibleText([nameOf(path), words].filter(Boolean).join(': '));
    const column = (lines.at(-1)?.length ?? 0) + 1;
    return { ok: false, fault: { ...finding, line: lines.length, column, path, message } };
  };
  if (text.length > MAX_FILE_LENGTH)
    return faultAt(
      0,
      [],
      { cause: 'too-long' },
      `the file is longer than ${MAX_FILE_LENGTH} characters`,
    );
  const empty = () => faultAt(0, [], { cause: 'empty-file' }, 'the file is empty');
  if (!text.trim()) return empty();

  try {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error) return faultAt(error.offset, [], ...syntaxFault(error, text));
    if (!root) return empty();
    const repeated = repeatedKey(root);
    if (repeated)
      return faultAt(
        repeated.offset,
        getNodePath(repeated),
        { cause: 'written-twice' },
        'is written twice',
      );

    const value: unknown = getNodeValue(root);
    const parsed = schemaFor(value).safeParse(value, { error: wording });
    if (parsed.success) return { ok: true, value: parsed.data };
    // A misspelt key also makes the right one missing, and the misspelling is the cause.
    const { issues } = parsed.error;
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    const path = (issue?.path ?? []).filter((step) => typeof step !== 'symbol');
    const node =
      issue?.code === 'unrecognized_keys'
        ? nearest(root, [...path, ...issue.keys.slice(0, 1)]).parent
        : nearest(root, path);
    const finding = findingOf(issue, findNodeAtLocation(root, path));
    return faultAt(node?.offset ?? 0, path, finding, issue?.message ?? 'is not valid');
  } catch (error) {
    if (error instanceof RangeError)
      return faultAt(0, [], { cause: 'too-deep' }, 'the file is nested too deeply');
    throw error;
  }
}
