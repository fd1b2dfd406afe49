// Text that someone else wrote, put into Markdown so that it stays text and still reads well raw.
import { visibleText } from '../model/visible-text';

const SYNTAX = /[\\`*_[\]<>&|~#$]/g;
const WORD_OR_SIGN = /[^\s`<>[\]()“”\\]+|[`<>[\]\\]/g;
/** A renderer would link these of its own accord, escaped or not. */
const LINKABLE = /:\/\/|www\.|@/i;

/** For the middle of a line. */
export const inlineText = (text: string): string =>
  visibleText(text).replace(WORD_OR_SIGN, (word) =>
    LINKABLE.test(word) ? `\`${word}\`` : word.replace(SYNTAX, '\\$&'),
  );

/** JSON to copy, as a code span that nothing in it can close. */
export const inlineJson = (value: unknown): string =>
  `\`${visibleText(JSON.stringify(value)).replaceAll('`', '\\u0060')}\``;
