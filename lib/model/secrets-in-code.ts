// Finds the secrets that an agent's script holds, so that each is masked all through the script.

import { looksLikePassword, secretNamed } from './secrets';
import type { FoundSecret } from './value';

const LITERAL = String.raw`'[^'\n]{0,200}'|"[^"\n]{0,200}"|\x60[^\x60\n$]{0,200}\x60`;
const NAME = String.raw`[A-Za-z_$][\w$]{0,100}`;
const ASSIGNED = new RegExp(String.raw`(?<![\w$])(${NAME}) ?[:=] ?(${LITERAL})`, 'g');
/** `.fill(x)`, `fill('#a', x)` and `.value = x`, where `x` is a literal or a variable. */
const ENTERED = new RegExp(
  String.raw`(?:\b(?:fill|type|pressSequentially|insertText)\((?:(${LITERAL}), ?(?!\{))?|\.value ?= ?)(${LITERAL}|${NAME})`,
  'g',
);
/** How far back the words that say which field it is can lie. */
const REACH = 300;
const MOST = 50;

const textOf = (literal = '') => (/^['"`]/.test(literal) ? literal.slice(1, -1) : undefined);

export function secretsInCode(code: string): FoundSecret[] {
  const variables = new Map(
    [...code.matchAll(ASSIGNED)].map(([, name = '', literal]) => [name, textOf(literal) ?? '']),
  );
  const found: FoundSecret[] = [];
  let since = 0;
  for (const { 0: whole, 1: selector, 2: given = '', index } of code.matchAll(ENTERED)) {
    const text = textOf(given) ?? variables.get(given) ?? '';
    const before = code.slice(Math.max(since, index - REACH), index);
    // Keys go to whatever was clicked last. Any other call names its field in its own statement.
    const isByKeyboard = before.endsWith('keyboard.');
    const statements = before.split(/;|\bawait\b/).filter((each) => each.trim());
    const locator = selector ?? statements.slice(isByKeyboard ? -2 : -1).join(' ');
    const kind =
      secretNamed(locator) ??
      (textOf(given) === undefined ? secretNamed(given) : undefined) ??
      (looksLikePassword(text, 'unnamed') ? 'password' : undefined);
    if (kind && text) found.push({ text, kind });
    since = index + whole.length;
  }
  return found.slice(0, MOST);
}
