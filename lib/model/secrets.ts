// Masking by name and by shape, where a value is captured. `known-secrets.ts` masks by value.
// No zod here: the content script imports this file.

import { SHOWN } from './limits';
import type { FoundSecret, Secret, Value } from './value';

export const MASK = '••••••••';

/** The bounds on what is masked by value. */
export const SECRETS = { most: 400, perAction: 20, shortest: 3, longest: 2_000 } as const;

const SECRET_NAMES: [Secret, RegExp][] = [
  [
    'one-time-code',
    /\b(t?otp|2fa|mfa|passcode|one time (code|password)|(verification|auth\w*|sms|recovery|backup|login|sign in|factor|digit) code)\b|code (de vérification|à usage unique|reçu par sms)|(bestätigungs|einmal)code|código de verificación|認証コード|確認コード|验证码/,
  ],
  [
    'password',
    /passw(or)?d|passphrase|\b((?<!(boarding|day|season) )pass|pwd?|pin)\b|mot de passe|code confidentiel|passwort|kennwort|contraseña|パスワード|密码/,
  ],
  [
    'card',
    /\b(cc|card) ?(num(ber)?|no|csc)\b|\b(cv[cv]|csc|security code|credit card)\b|numéro de (la )?carte|cryptogramme|code de sécurité|karten(prüf)?nummer|código de seguridad|セキュリティコード|número de (la )?tarjeta|カード番号|卡号/,
  ],
  ['key', /(token|secret)\b|\b(api|access|private) ?key\b|\b(csrf|xsrf|authorization)\b/],
];

/** A word keeps such company only in its harmless sense. */
const OTHER_SENSES: [word: RegExp, sense: RegExp][] = [
  [
    /\bpin\b/g,
    /\b(map|location|drop( a)?|push|lapel|gpio|marker) pin\b|\bpin (name|title|label|colou?r|description|location|note|to|this|on)\b/,
  ],
  [/\btoken\b/g, /\btoken (name|description|symbol|limit)\b/],
  [/\bsecret\b/g, /\bsecret (santa|name)\b/],
];

const KEY_SHAPES =
  /\b(?:[sr]k[-_][\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|AKIA[A-Z\d]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)/g;
/** Only its lines of Base64, so that the header cannot hide the words or the code after it. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:(?:\s|\\[rn])*[A-Za-z\d+/=]{20,})*(?:(?:\s|\\[rn])*[A-Za-z\d+/=]{1,19}(?=(?:\s|\\[rn])*(?:-----END|$)))?/g;
/** No network's numbers begin with 20 or 21, as dates do. */
const CARD_SHAPES =
  /(?<![\w.-])(?!2[01])[2-6]\d{3}(?:\d{9,15}|(?:[ -]\d{4}){3}|[ -]\d{6}[ -]\d{4,5})(?![\w-]|\.\d)/g;
const SIGN_IN = /(:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,200}(?=@)/g;
/** A value ends where the JSON or code around its URL goes on, so that a mask hides nothing else. */
const QUERY_PAIRS = /([?&#])([^=?&#\s]{1,100})=((?:[^&#\s"'`\\<>(){};]+|['()](?=[\w%])){1,50})/g;
/** The link in a message that resets, invites or signs in. */
const PATH_TOKENS =
  /(\/(?:[\w-]{0,30}(?:reset|token|verif|confirm|invit|magic|activat|unlock|recover|webhook)[\w-]{0,30}|auth|log-?in|sign-?in)\/(?:[\w-]{1,20}\/)??|;jsessionid=)(?=[\w.~=-]{0,500}\d)(?![a-z\d]{1,12}(?:-[a-z]{2,12}){2})[\w.~=-]{16,}/gi;
/** These names also have harmless uses, so the value decides. */
const MAYBE_SECRET_NAME =
  /^(code|key|auth|jwt|ticket|invite|reset|magic|\w*sess\w*|sid|[\w-]*sig(nature)?)$/i;
const OPAQUE = /^(\d{6,8}|(?=\D*\d)[\w%.~+/=-]{16,})$/;
/** How many times over a value is decoded in search of a secret. */
export const NESTING = 2;

/** Notes that a secret of this kind was found, and gives what stands in for it. */
export type Hide = (kind: Secret) => string;

let isInClear = false;
let found: FoundSecret[] | undefined;

/** Describes with nothing masked, for a person who asks to see. What it gives must never be stored. */
export function inClear<T>(describe: () => T): T {
  isInClear = true;
  try {
    return describe();
  } finally {
    isInClear = false;
  }
}

/** Also gives the secrets that were masked on the way, so that they can be masked elsewhere. */
export function withSecrets<T>(describe: () => T): [T, FoundSecret[]] {
  const secrets: FoundSecret[] = [];
  found = secrets;
  try {
    return [describe(), secrets];
  } finally {
    found = undefined;
  }
}

/** Gives the mask. Of keys, most are a form's own tokens, which would only crowd out the rest. */
export function hideKnown({ text, kind }: FoundSecret, hide: Hide): string {
  const isNew = found && found.length < SECRETS.perAction && !found.some((f) => f.text === text);
  if (isNew && kind !== 'key') found?.push({ text: text.slice(0, SECRETS.longest), kind });
  return hide(kind);
}

export const maskOf = (text: string): string => (isInClear ? text : MASK);

/** Letters with digits or signs, and no address. With no name beside it, it takes all of these. */
export function looksLikePassword(text: string, unnamed?: 'unnamed'): boolean {
  if (!/^\S{6,100}$/.test(text) || /:\/\/|^[/#.]|^[\w.+@-]+\.[a-z]{2,}(\/|$)/i.test(text))
    return false;
  const [lower, upper, digit, sign] = [/\p{Ll}/u, /\p{Lu}/u, /\d/, /[!@#$%^&*+?~].|[#$%*]$/].map(
    (pattern) => pattern.test(text),
  );
  return Boolean(
    unnamed ? lower && upper && digit && /[!@#$%^&*]/.test(text) : lower && (digit || sign),
  );
}

/** The secret that a field or parameter of this name holds, such as "newPassword" or "api_key". */
export function secretNamed(name: string): Secret | undefined {
  const words = name
    .replace(/%5[BD]|[_\-.[\]]|\s+/gi, ' ')
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .toLowerCase();
  const telling = OTHER_SENSES.reduce(
    (text, [word, sense]) => (sense.test(text) ? text.replace(word, '') : text),
    words,
  );
  return SECRET_NAMES.find(([, pattern]) => pattern.test(telling))?.[0];
}

export const secretInPair = (name: string, value: string): Secret | undefined =>
  secretNamed(name) ?? (MAYBE_SECRET_NAME.test(name) && OPAQUE.test(value) ? 'key' : undefined);

function passesLuhn(candidate: string): boolean {
  const digits = [...candidate.replace(/\D/g, '')].reverse().map(Number);
  const sum = digits.reduce((total, d, i) => total + (i % 2 ? d * 2 - (d > 4 ? 9 : 0) : d), 0);
  return sum % 10 === 0;
}

/** Masks keys and card numbers by their shape, and the secrets of any URL in the text. */
export function maskText(text: string, hide: Hide, depth = NESTING): string {
  const maskPair = (pair: string, lead: string, name: string, value: string) => {
    const secret = secretInPair(name, value);
    if (secret) return `${lead}${name}=${hide(secret)}`;
    const decoded = new URLSearchParams(`=${value}`).get('') ?? '';
    const masked = depth ? maskText(decoded, hide, depth - 1) : decoded;
    return masked === decoded ? pair : `${lead}${name}=${masked}`;
  };
  return text
    .replace(SIGN_IN, (_, user) => user + hide('password'))
    .replace(QUERY_PAIRS, maskPair)
    .replace(PATH_TOKENS, (_, path) => path + hide('key'))
    .replace(PRIVATE_KEY, () => hide('key'))
    .replace(KEY_SHAPES, () => hide('key'))
    .replace(CARD_SHAPES, (digits) => (passesLuhn(digits) ? hide('card') : digits));
}

export function maskedValue(
  raw: string,
  mask: (hide: Hide) => string,
  room: number = SHOWN.valueLength,
): Value {
  let first: Secret | undefined;
  const hide: Hide = (kind) => {
    first ??= kind;
    return MASK;
  };
  const masked = isInClear ? raw : mask(hide);
  const value: Value = { text: masked.slice(0, room) };
  if (first) value.secret = first;
  if (masked.length > room) value.omitted = masked.length - room;
  return value;
}

/** Makes a value for the card and the record. `secret` says that the whole text is one. */
export function shownValue(raw: string, secret?: Secret, room?: number): Value {
  const mask = (hide: Hide) =>
    secret && raw ? hideKnown({ text: raw, kind: secret }, hide) : maskText(raw, hide);
  return maskedValue(raw, mask, room);
}

const withEllipsis = ({ text, omitted }: Value) => (omitted ? `${text}… (+${omitted})` : text);

/** Rules match the host, so that is never masked. */
export function shownUrl(url: string): string {
  const [head = '', scheme = '', host = ''] = /^(\w+:\/\/)(?:[^/?#]*@)?([^/?#]*)/.exec(url) ?? [];
  const mask = (hide: Hide) => scheme + host + maskText(url.slice(head.length), hide);
  return withEllipsis(maskedValue(url, mask, SHOWN.urlLength));
}

export const shownLabel = (label: string): string =>
  withEllipsis(shownValue(label.replace(/[ \t\r\n]+/g, ' ').trim(), undefined, SHOWN.labelLength));
