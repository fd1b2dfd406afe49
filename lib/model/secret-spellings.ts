// The ways in which a page, a request or a snapshot writes one known text.

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
  ' ': '&nbsp;|\\+|%2B',
  '\n': 'n|\\r\\n|%0D%0A',
};
/** JSON escapes its own escapes when it is nested, so their number says nothing. */
const BACKSLASHES = String.raw`(?:\\|%(?:25)?5[Cc]){0,8}`;
/** For a text that itself holds `%5C`, which could otherwise be read in countless ways. */
const PLAIN_BACKSLASHES = String.raw`\\{0,8}`;
/** Fewer characters of Base64 than this turn up by chance. */
const BASE64_LENGTH = 8;

const hex = (code: number, digits: number) => code.toString(16).padStart(digits, '0');
const anyCase = (digits: string) => digits.replace(/[a-f]/g, (d) => `[${d}${d.toUpperCase()}]`);
const bytesOf = (text: string) => [...new TextEncoder().encode(text)];
const unitsOf = (text: string) => text.split('').map((unit) => hex(unit.charCodeAt(0), 4));

function spellingsOf(character: string, escapes: string): string {
  const bytes = bytesOf(character);
  const code = character.codePointAt(0) ?? 0;
  const units = unitsOf(character);
  return [
    // Percent-encoded, once or twice.
    bytes.map((byte) => `%(?:25)?${anyCase(hex(byte, 2))}`).join(''),
    units.map((unit) => `u${anyCase(unit)}`).join(escapes),
    `&#0?${code};|&#x${anyCase(hex(code, 2))};`,
    ENTITIES[character] ?? [],
    // Its bytes, in a body that is read as Latin-1.
    bytes.length > 1 ? bytes.map((byte) => `\\x${hex(byte, 2)}`).join('') : [],
    units.map((unit) => `\\u${unit}`).join(''),
  ]
    .flat()
    .join('|');
}

/** The source of a regular expression for the text, each character of it plain or escaped. */
export function patternOf(text: string): string {
  const escapes = /%(25)?5C/i.test(text) ? PLAIN_BACKSLASHES : BACKSLASHES;
  return text.replace(/(\\*)([^\\])|\\+$/gu, (_, backslashes, character) => {
    if (character === undefined) return escapes;
    if (!/[A-Za-z\d]/.test(character)) return `${escapes}(?:${spellingsOf(character, escapes)})`;
    return backslashes ? escapes + character : character;
  });
}

/** The characters that the text alone decides, at each of its three offsets in longer Base64. */
export const base64Of = (text: string): string[] =>
  [0, 1, 2].flatMap((offset) => {
    const bytes = [...Array(offset).fill(0), ...bytesOf(text)];
    const own = btoa(String.fromCharCode(...bytes)).slice(
      Math.ceil((offset * 4) / 3),
      Math.floor((bytes.length * 4) / 3),
    );
    if (own.length < BASE64_LENGTH) return [];
    const inUrl = own.replaceAll('+', '-').replaceAll('/', '_');
    return [...new Set([own, inUrl, encodeURIComponent(own)])];
  });
