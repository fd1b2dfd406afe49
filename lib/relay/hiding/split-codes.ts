// A code in a row of boxes is never whole in a snapshot. It shows as single characters, in order.

import { MASK } from '../../model/secrets';
import { withTexts } from './message-texts';

/** A value of one character: by itself, or in YAML, JSON, HTML or a form's body. */
const LONE = /^\w$|(?<=(?:: ?|[[,]|value=)")\w(?=")|(?<=: )\w$|(?<==)\w(?=&|$)/gm;

export const mayHoldSplit = (json: string, code: string): boolean =>
  /^\w+$/.test(code) && [...code].every((each) => new RegExp(`\\b${each}\\b`).test(json));

/** The accessibility tree gives a field's value several times over. */
const inRow = (code: string) =>
  `(?<!${code[0]})${code.replace(/(.)\1*/g, (run, each) => `${each}{${run.length},}`)}`;

export function withoutSplit(fields: Record<string, unknown>, codes: string[]) {
  const replaced = (replace: (character: string) => string) =>
    withTexts(fields, (text, role) => (role === 'content' ? text.replace(LONE, replace) : text));
  let characters = '';
  replaced((character) => {
    characters += character;
    return character;
  });
  const marked = characters.replace(new RegExp(codes.map(inRow).join('|'), 'g'), (row) =>
    ' '.repeat(row.length),
  );
  if (marked === characters) return fields;
  let at = 0;
  return replaced((character) => (marked[at++] === ' ' ? MASK : character));
}
