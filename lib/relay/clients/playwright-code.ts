// Playwright hands the caller's code, as a string, to a function of its own that evals it.
import { z } from '../../model/zod';
import { type Params, parseJson, stringIn } from '../cdp/command';

export interface EvaluatedCode {
  code: string;
  /** The arguments that are written into the call. */
  written?: unknown;
  /** The same parameters, with this text after the code. */
  followedBy(text: string): Params;
}

const CALL = /^\(utilityScript, [^)]*\) => utilityScript\.evaluate\((\w+, \w+, (?="))?/;

const Code = z.string();
const Written = z.unknown();
const Arguments = z.tuple(
  [z.unknown(), z.unknown(), z.unknown(), z.object({ value: z.string() })],
  z.unknown(),
);

/** Where the JSON string that starts here ends. A regular expression would run out of stack on a long one. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}

/** The library writes the string into the call. The build inside Playwright MCP passes it as the fourth argument. */
function findCode(params: Params): EvaluatedCode | undefined {
  const declaration = stringIn(params, 'functionDeclaration') ?? '';
  const [head, isWrittenIn] = CALL.exec(declaration) ?? [];
  if (!head) return undefined;
  if (isWrittenIn) {
    const end = endOfString(declaration, head.length);
    const code = parseJson(Code, declaration.slice(head.length, end));
    if (code === undefined) return undefined;
    const rest = declaration.slice(end + 1, declaration.lastIndexOf(', handles)'));
    return {
      code,
      written: parseJson(Written, rest),
      followedBy: (text) => ({
        ...params,
        functionDeclaration: head + JSON.stringify(code + text) + declaration.slice(end),
      }),
    };
  }
  const all = Arguments.safeParse(params.arguments).data;
  if (!all) return undefined;
  const code = all[3].value;
  return {
    code,
    followedBy: (text) => ({ ...params, arguments: all.with(3, { value: code + text }) }),
  };
}

/** Many parts of the relay look at one command. */
const found = new WeakMap<Params, EvaluatedCode | undefined>();

export function evaluatedCode(params: Params): EvaluatedCode | undefined {
  if (!found.has(params)) found.set(params, findCode(params));
  return found.get(params);
}
