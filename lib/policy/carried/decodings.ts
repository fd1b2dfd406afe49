// The ways in which a text can be read: as it is, and with its encodings undone.
import type { Carried } from '../../model/carried';

export interface Decoding {
  text: string;
  encoding?: Carried['encoding'];
}

/** Of a longer text, this much is read at each end. */
const EACH_END = 20_000;
const DEPTH = 3;
const MOST_DECODINGS = 200;

const BASE64 = /[\w+/-]{8,}/g;
const HEX = /(?:[\da-f]{2}){6,}/gi;
/** Bytes that were no text come out as control characters, or as the mark for what is not UTF-8. */
const READABLE = /(?:[^\p{Cc}\ufffd]|\s){6,}/gu;

const utf8 = new TextDecoder();
const textOf = (bytes: number[]) => utf8.decode(Uint8Array.from(bytes));
const bytesOfHex = (hex: string) =>
  (hex.match(/[\da-f]{2}/gi) ?? []).map((pair) => Number.parseInt(pair, 16));

/** Leniently, and as many times as it was encoded. */
function withoutPercents(text: string): string {
  let decoded = text;
  for (let round = 0; round < DEPTH && decoded.includes('%'); round++)
    decoded = decoded.replace(/(?:%[\da-f]{2})+/gi, (run) => textOf(bytesOfHex(run)));
  return decoded;
}

/** A path or a name may run into it, so each of the four alignments is tried. */
function fromBase64(run: string): string[] {
  const standard = run.replaceAll('-', '+').replaceAll('_', '/');
  return [0, 1, 2, 3].map((skip) => {
    const rest = standard.slice(skip);
    const binary = atob(rest.length % 4 === 1 ? rest.slice(0, -1) : rest);
    return textOf(Array.from(binary, (character) => character.charCodeAt(0)));
  });
}

function encodedIn(text: string): Decoding[] {
  const readable = (decoded: string[], encoding: Decoding['encoding']) =>
    decoded.flatMap((each) => each.match(READABLE) ?? []).map((text) => ({ text, encoding }));
  const runs = (text.match(BASE64) ?? []).flatMap((run) => [run, ...run.split('/')]);
  // Base64 of any text has capitals, where a slug has none.
  const base64 = [...new Set(runs)].filter((run) => run.length >= 8 && /[A-Z]/.test(run));
  const hex = (text.match(HEX) ?? []).map((run) => textOf(bytesOfHex(run)));
  return [...readable(base64.flatMap(fromBase64), 'base64'), ...readable(hex, 'hex')].sort(
    (a, b) => b.text.length - a.text.length,
  );
}

export function decodingsOf(whole: string): Decoding[] {
  const raw =
    whole.length > 2 * EACH_END ? `${whole.slice(0, EACH_END)}\n${whole.slice(-EACH_END)}` : whole;
  const decodings: Decoding[] = [];
  let layer: Decoding[] = [{ text: raw }];
  for (let depth = 0; depth < DEPTH; depth++) {
    const plain = layer.map((each) => ({ ...each, text: withoutPercents(each.text).normalize() }));
    decodings.push(...plain);
    layer = plain.flatMap(({ text }) => encodedIn(text)).slice(0, MOST_DECODINGS);
  }
  return decodings;
}
