// Masks a request's body or a tool's arguments, in which names mark secrets too. It edits the text
// and never parses it whole, since that would drop a repeated key and round a long number.

import {
  type Hide,
  hideKnown,
  maskedValue,
  maskText,
  NESTING,
  secretInPair,
  secretNamed,
} from './secrets';
import { secretsInCode } from './secrets-in-code';
import type { Value } from './value';

/** It may be unclosed, or else each quote after it would be scanned to the end again. */
const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"?`;
const LITERAL = String.raw`'[^'\n]{0,200}'|"[^"\n]{0,200}"`;

const JSON_STRINGS = new RegExp(JSON_STRING, 'g');
const JSON_PAIRS = new RegExp(
  String.raw`"([^"\\]{1,100})"(\s*:\s*(?:\[\s*)?)(${JSON_STRING}|\d+)`,
  'g',
);
/** An object that tells of one field, such as `{"selector": "#password", "value": "…"}`. */
const FLAT_OBJECTS = /\{[^{}]*\}/g;
const NAMES_THE_FIELD = /^(name|selector|label|element|field|key|id|target|locator)$/i;
const HOLDS_ITS_TEXT = /^(value|text)$/i;
const MULTIPART_PAIRS = /(; name="([^"]{1,100})"\r\n\r\n)[^\r]*/g;
/** `password: '…'` in code. */
const CODE_VALUES = new RegExp(String.raw`(\b(\w{1,100}) ?[:=] ?)(${LITERAL})`, 'g');

/** A whole body that a form would send. Its values can hold brackets and quotes. */
const FORM_BODY = /^[\w%.[\]+-]+=\S*$/;
const FORM_PAIRS = /(?<=^|&)(([^&=]{1,100})=)([^&]+)/g;
/** `<password>…</password>`, a line `password: …`, and `"password": {"value": "…"}`. */
const OTHER_PAIRS = [
  /(<([\w:-]{1,100})>)([^<\s]+)(?=<\/)/g,
  /^([ \t]{0,40}([\w-]{1,100}): )([^\s'"(){}]+)$/gm,
  /("([^"\\]{1,100})"\s*:\s*\{\s*"(?:value|text)"\s*:\s*")((?:[^"\\]|\\.){1,500})/g,
];
const BEARER = /\b((?:Bearer|Authorization: Basic) )[\w.~+/=-]{12,}/g;

const unquoted = (json: string) => json.replace(/^"|"$/g, '');

const secretOfPair = (name: string, value: string) =>
  /^(set-)?cookie$/i.test(name) ? 'key' : secretInPair(name, unquoted(value));

function maskPairs(text: string, hide: Hide, secretOf: typeof secretInPair): string {
  return text.replace(JSON_PAIRS, (pair, name, colon, value) => {
    const secret = secretOf(name, value);
    return secret ? `"${name}"${colon}"${hide(secret)}"` : pair;
  });
}

function maskFieldText(object: string, hide: Hide): string {
  const [secret] = [...object.matchAll(JSON_PAIRS)].flatMap(([, name = '', , value = '']) =>
    NAMES_THE_FIELD.test(name) ? (secretOfPair(unquoted(value), '') ?? []) : [],
  );
  return maskPairs(object, hide, (name) => (HOLDS_ITS_TEXT.test(name) ? secret : undefined));
}

/** A JSON string with escapes can hold JSON or code of its own. */
function maskEscaped(json: string, hide: Hide, depth: number): string {
  if (!depth || !json.includes('\\')) return json;
  try {
    const inner: string = JSON.parse(json);
    const masked = maskData(inner, hide, depth - 1);
    return masked === inner ? json : JSON.stringify(masked);
  } catch {
    return json;
  }
}

/** Only as a whole literal: a secret that reads like code must not hide the code. */
const maskCode = (code: string, hide: Hide): string =>
  secretsInCode(code).reduce(
    (masked, secret) =>
      [...'\'"`'].reduce(
        (text, quote) =>
          text.replaceAll(
            quote + secret.text + quote,
            () => quote + hideKnown(secret, hide) + quote,
          ),
        masked,
      ),
    code,
  );

function maskData(raw: string, hide: Hide, depth: number): string {
  const maskPair = (pair: string, head: string, name: string, value: string) => {
    const secret = secretInPair(name, value);
    return secret ? head + hide(secret) : pair;
  };
  const named = maskPairs(maskCode(raw, hide), hide, secretOfPair)
    .replace(BEARER, (_, scheme) => scheme + hide('key'))
    .replace(JSON_STRINGS, (json) => maskEscaped(json, hide, depth))
    .replace(FLAT_OBJECTS, (object) => maskFieldText(object, hide))
    .replace(MULTIPART_PAIRS, (part, head, name) => {
      const secret = secretNamed(name);
      return secret ? head + hide(secret) : part;
    })
    .replace(CODE_VALUES, (code, head, variable, value) => {
      const secret = secretNamed(variable);
      return secret ? `${head}${value[0]}${hide(secret)}${value[0]}` : code;
    });
  const isForm = depth === NESTING && FORM_BODY.test(raw);
  const pairs = isForm ? [FORM_PAIRS] : OTHER_PAIRS;
  const masked = pairs.reduce((text, pattern) => text.replace(pattern, maskPair), named);
  // The first pair of a form's body has nothing in front of it.
  return maskText(`&${masked}`, hide).slice(1);
}

export const shownData = (raw: string, room?: number): Value =>
  maskedValue(raw, (hide) => maskData(raw, hide, NESTING), room);
