import { TRADITIONAL_TO_SIMPLIFIED } from '../words/zh';

const IDEOGRAPHIC = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー';
const IS_IDEOGRAPHIC = new RegExp(`[${IDEOGRAPHIC}]`, 'u');
/** One ideograph or kana, one word of any other script, or one sign that means something. */
const UNITS = new RegExp(`[${IDEOGRAPHIC}]|(?:(?![${IDEOGRAPHIC}])\\p{L})+|[&,;¤]`, 'gu');
const PLACEHOLDERS =
  /%(?:\[\d\]|\d\$|\(\w+\))?[sdv@]|[%$]?\{\{?[^{}]*\}\}?|<\/?\w[^<>]*>|\$\w*[a-z]\w*/g;
/** "Ctrl+K", "⌘B" and the "(S)" of a menu. */
const SHORTCUTS = /(?:\b(?:ctrl|strg|cmd|alt|shift|maj|meta) ?[+-] ?|[⌘⇧⌥⌃]\+?)+\w*|\(&?[a-z]\)/g;
const PRICES = /\p{Sc}\s?\d|\d\s?(?:\p{Sc}|[円元]|(?:usd|eur|gbp|chf|jpy|cny)\b)/gu;
const BREAKS = /[、。+|→・/!?]|\.(?![a-z])| [-–—] /g;
/** "abonné·e·s", "file(s)". */
const OPTIONAL_ENDINGS = /·\p{L}{1,4}|\((?:e|s|es|n|en)\)/gu;

let simplified: Map<string, string> | undefined;

export const isIdeographic = (text: string): boolean => IS_IDEOGRAPHIC.test(text);

/** Text as a person sees it: one width, no invisible characters, no stray space. */
export const visible = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Text without case, accents or traditional characters. */
export function folded(text: string): string {
  simplified ??= new Map(
    TRADITIONAL_TO_SIMPLIFIED.trim()
      .split(/\s+/)
      .map((pair) => [pair.charAt(0), pair.charAt(1)]),
  );
  return text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replaceAll('ß', 'ss')
    .replaceAll('œ', 'oe')
    .replace(/[\u4e00-\u9fff]/g, (character) => simplified?.get(character) ?? character);
}

/** Cuts folded text into the units that phrases are made of. */
export const cut = (text: string): string[] => text.match(UNITS) ?? [];

/** The units of a site's text, without its placeholders, counts and punctuation. */
export const unitsOf = (text: string): string[] =>
  cut(
    folded(visible(text).replace(PLACEHOLDERS, ' '))
      .replace(OPTIONAL_ENDINGS, '')
      .replace(SHORTCUTS, ' ')
      .replace(PRICES, ' ¤ ')
      .replace(BREAKS, ','),
  );
