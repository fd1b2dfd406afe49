// E-mail addresses, account and reference numbers, and tokens.
import type { Carried } from '../../model/carried';
import { shownValue } from '../../model/secrets';
import { type Print, printOf } from './prints';

export interface Identifier {
  print: Print;
  what: Exclude<Carried['what'], 'words'>;
  start: number;
  end: number;
}

const DOMAIN = /@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8}/gi;
const LOCAL_PART = /[\w.%+'-]{1,64}$/;
const PART = /[a-z\d]+/gi;
const MOST_PARTS = 10;
const SHORTEST = 5;
const LONGEST = 200;
/** Parts that are written as one. A space joins only groups, as in an IBAN or a telephone number. */
const JOINED =
  /(?:\b[A-Z]{2}\d\d [A-Z]{4} (?=\d))?[A-Za-z\d]+(?:(?:[-_./]|(?<=\d)\)?[ \u00a0](?=\d{2,6}\b))[A-Za-z\d]+){0,20}/g;

const DATE_OR_TIME =
  /^((19|20)\d\d[-/.]?(0\d|1[0-2])([-/.]?[0-3]\d([T ]\d+Z?)?)?|\d\d?[-/. ]\d\d?[-/. ](19|20)?\d\d|((19|20)\d\d[-/ ]?){2,})$/;
/** A decimal, a version, a network address or a round figure. */
const MEASURE = /^(v?\d+(\.\d+){1,3}([-.]?[a-z][\w.]*)?|\d{1,3}( ?000)+|\d{1,3}0{4,})$/i;
/** These name a publication, a product or a fault, and are there to be looked up. */
const PUBLIC_SCHEME =
  /\b(cve|ghsa|isbn(-1[03])?|issn|isin|doi|arxiv|pmid|pmc|rfc|iso|kb|ean|upc|asin|sku|model|part|error|version)\W{0,3}(no\W{1,2}|number\W{1,2}|code\W{1,2})?$/i;
const PUBLIC_SHAPE = /^(cve-|ghsa-|10\.\d{4,5}\/|97[89][-\d]{10,14}$|0x[\da-f]{8}$|(kb|pmc)\d+$)/i;
/** After one of these, a shorter code is somebody's own. */
const NAMES_A_NUMBER =
  /\b(acc(oun)?t|ord(er)?|inv(oice)?|ref(erence)?|booking|confirmation|policy|ticket|case|claim|customer|member|patient|passport|code|pin|compte|commande|facture|référence|konto|bestell\w*|rechnung\w*|cuenta|pedido|factura)\W{0,3}((no|nr|n°|number|numéro|id|code|is)\W{1,3}){0,2}$/i;

const bare = (text: string) => text.replace(/[^a-z\d]/gi, '').toLowerCase();
const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Letters and digits, or capitals and small letters, in no order that a name would have. */
const isRandom = (part: string) =>
  (part.length >= 12 && count(part, /\d[a-z]|[a-z](?=\d)/gi) >= 3) ||
  (part.length >= 16 && count(part, /[a-z][A-Z]/g) * 4 >= part.length);

function isDistinctive(text: string, before: string): boolean {
  if (text.length < SHORTEST || text.length > LONGEST) return false;
  const digits = count(text, /\d/g);
  if (digits === 0 && text.length < 16) return false;
  if (DATE_OR_TIME.test(text) || MEASURE.test(text)) return false;
  if (PUBLIC_SHAPE.test(text) || PUBLIC_SCHEME.test(before)) return false;
  if (digits >= 6 || isRandom(text.replace(/.*[-_./ ]/, ''))) return true;
  const prefix = /^[a-z]+-/i.exec(text)?.[0] ?? '';
  if (digits > 0 && (NAMES_A_NUMBER.test(before) || NAMES_A_NUMBER.test(prefix))) return true;
  if (text.length < 16 || /[./]/.test(text)) return false;
  return (digits >= 3 && /\d[a-z]|[a-z]\d{3}/i.test(text)) || shownValue(text).secret !== undefined;
}

/** `every`: with each place where the name could start, since an address may have text right before it. */
function emailsIn(text: string, every = false): Identifier[] {
  return [...text.matchAll(DOMAIN)].flatMap(({ 0: domain, index }) => {
    const local = LOCAL_PART.exec(text.slice(Math.max(0, index - 64), index))?.[0] ?? '';
    const starts = [...local.matchAll(PART)].map((part) => index - local.length + part.index);
    const ends = [...domain.matchAll(PART)].map((part) => index + part.index + part[0].length);
    return starts.slice(0, every ? MOST_PARTS : 1).flatMap((start) =>
      ends.slice(every ? 1 : -1).map((end) => ({
        print: printOf(text.slice(start, end).toLowerCase()),
        what: 'email' as const,
        start,
        end,
      })),
    );
  });
}

/** Those that a page shows. A page's own text decides what is distinctive. */
export function identifiersShownIn(text: string): Print[] {
  const prints = emailsIn(text).map(({ print }) => print);
  for (const { 0: whole, index } of text.matchAll(JOINED)) {
    if (whole.length < SHORTEST || (whole.length < 16 && !/\d/.test(whole))) continue;
    const before = text.slice(Math.max(0, index - 40), index);
    if (PUBLIC_SHAPE.test(whole) || PUBLIC_SCHEME.test(before) || MEASURE.test(whole)) continue;
    if (isDistinctive(whole, before)) prints.push(printOf(bare(whole)));
    // "ACCT-99887766" is also known by its digits alone.
    const parts = whole.match(PART) ?? [];
    const digits = /\d[\d -]+$/.exec(whole)?.[0] ?? '';
    for (const part of parts.length > 1 ? [...parts, digits] : [digits])
      if (isDistinctive(part, '')) prints.push(printOf(bare(part)));
  }
  return prints;
}

/** Every stretch of a text that could be one, however its parts are separated. The longest come first. */
export function identifiersSoughtIn(text: string): Identifier[] {
  const parts = [...text.matchAll(PART)];
  const sought = parts.flatMap(({ index: start }, first) => {
    const stretches: Identifier[] = [];
    let joined = '';
    for (const { 0: part, index } of parts.slice(first, first + MOST_PARTS)) {
      joined += part.toLowerCase();
      if (joined.length > LONGEST) break;
      if (joined.length < SHORTEST || (joined.length < 16 && !/\d/.test(joined))) continue;
      const what = count(joined, /[a-z]/g) > 7 ? 'token' : 'number';
      stretches.unshift({ print: printOf(joined), what, start, end: index + part.length });
    }
    return stretches;
  });
  return [...emailsIn(text, true), ...sought];
}
