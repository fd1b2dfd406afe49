// Text that someone else wrote, put into Markdown so that it stays text and still reads well raw.
import { splitHidden, visibleText } from '../model/visible-text';

const SYNTAX = /[\\`*_[\]<>&|~#$]/g;
const WORD_OR_SIGN = /[^\s`<>[\]()“”\\]+|[`<>[\]\\]/g;
/** A renderer would link these of its own accord, escaped or not. */
const LINKABLE = /:\/\/|www\.|@/i;

/** For the middle of a line. */
export const inlineText = (text: string): string =>
  visibleText(text).replace(WORD_OR_SIGN, (word) =>
    LINKABLE.test(word) ? `\`${word}\`` : word.replace(SYNTAX, '\\$&'),
  );

/** Text to copy, with its line breaks, as a block under a list item that nothing in it can close. */
export function blockText(text: string): string {
  const shown = splitHidden(text.replaceAll('\r\n', '\n'))
    .map(({ text, hidden }) => (hidden ? `⟨${hidden}⟩` : text))
    .join('');
  const longest = (shown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [fence, ...shown.split('\n'), fence].map((line) => `  ${line}`).join('\n');
}

/** JSON to copy, as a code span that nothing in it can close. */
export const inlineJson = (value: unknown): string =>
  `\`${visibleText(JSON.stringify(value)).replaceAll('`', '\\u0060')}\``;
