import { TRADITIONAL_TO_SIMPLIFIED } from '../words/zh';

const IDEOGRAPHIC = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー';
const IS_IDEOGRAPHIC = new RegExp(`[${IDEOGRAPHIC}]`, 'u');
/** One ideograph or kana, one word of any other script, or one sign that means something. */
const UNITS = new RegExp(`[${IDEOGRAPHIC}]|(?:(?![${IDEOGRAPHIC}])\\p{L})+|[&,;¤]`, 'gu');
const PLACEHOLDERS =
  /%(?:\[\d\]|\d\$|\(\w+\))?[sdv@]|[%$]?\{\{?[^{}]*\}\}?|<\/?\w[^<>]*>|\$\w*[a-z]\w*/g;
const PRICES = /\p{Sc}\s?\d|\d\s?(?:\p{Sc}|[円元]|(?:usd|eur|gbp|chf|jpy|cny)\b)/gu;

let simplified: Map<string, string> | undefined;

export const isIdeographic = (text: string): boolean => IS_IDEOGRAPHIC.test(text);

/** Text as a person sees it: one width, no invisible characters, no stray space. */
export const visible = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Cuts text into the units that phrases are made of, without case, accents, counts or punctuation. */
export function unitsOf(text: string): string[] {
  simplified ??= new Map(
    TRADITIONAL_TO_SIMPLIFIED.trim()
      .split(/\s+/)
      .map((pair) => [pair.charAt(0), pair.charAt(1)]),
  );
  const folded = visible(text)
    .replace(PLACEHOLDERS, ' ')
    .toLowerCase()
    .replace(PRICES, ' ¤ ')
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replaceAll('ß', 'ss')
    .replaceAll('œ', 'oe')
    .replace(/[、+|→]|[.!?。](?=.*\p{L})(?![a-z])| [-–—/] /gu, ',')
    // Endings for gender and number: "abonné·e·s", "file(s)".
    .replace(/·\p{L}{1,4}|\((?:e|s|es|n|en)\)/gu, '');
  return (folded.match(UNITS) ?? []).map((unit) => simplified?.get(unit) ?? unit);
}
