// Characters that draw nothing, steer a terminal or turn text around. No zod here: any runtime imports this file.

/** `hidden` names the character, like "U+202E", when the part is one that cannot be seen. */
export interface TextPart {
  text: string;
  hidden?: string;
}

const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u;
/** Line breaks, tabs and the glue inside an emoji all show as what they are. */
const SEEN_IN_PLACE =
  /[\t\n]|\r\n|(?<=\p{Extended_Pictographic})\ufe0f|\ufe0f\u20e3|(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d\p{Extended_Pictographic}/u;
const HIDDEN = new RegExp(`(?!${SEEN_IN_PLACE.source})${UNSEEN.source}`, 'gu');

const nameOf = (character: string) =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;

/** Splits text into plain runs and single hidden characters. Line breaks and tabs stay plain. */
export function splitHidden(text: string): TextPart[] {
  const parts: TextPart[] = [];
  let from = 0;
  for (const { 0: character, index } of text.matchAll(HIDDEN)) {
    if (index > from) parts.push({ text: text.slice(from, index) });
    parts.push({ text: character, hidden: nameOf(character) });
    from = index + character.length;
  }
  if (from < text.length) parts.push({ text: text.slice(from) });
  return parts;
}

/** The text as one line that is safe in a terminal, with every hidden character spelled out. */
export const visibleText = (text: string): string =>
  text
    .replace(HIDDEN, (character) => `⟨${nameOf(character)}⟩`)
    .replace(/\r?\n/g, '↵')
    .replaceAll('\t', '⇥');

/** The same value to a parser, on one line, with no character left that a terminal would act on. */
export const inertJson = (value: object): string =>
  JSON.stringify(value).replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
