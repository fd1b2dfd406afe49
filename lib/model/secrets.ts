// Masking happens once, where a value is captured. No zod here: the content script imports this file.
import type { Secret, Value } from './action';
import { SHOWN } from './limits';

export const MASK = '••••••••';

const SECRET_NAMES: [Secret, RegExp][] = [
  [
    'one-time-code',
    /\b(t?otp|2fa|mfa|passcode|one time (code|password)|(verification|auth|sms|recovery) code)\b|code de vérification|bestätigungscode|código de verificación|認証コード|確認コード|验证码/,
  ],
  [
    'password',
    /passw(or)?d|passphrase|\b(pass|pwd?|pin)\b|mot de passe|passwort|kennwort|contraseña|パスワード|密码/,
  ],
  [
    'card',
    /\b(cc|card) ?(num(ber)?|no|csc)\b|\b(cv[cv]2?|csc|security code|credit card)\b|numéro de carte|kartennummer|número de (la )?tarjeta|カード番号|卡号/,
  ],
  ['key', /token\b|secret|\b(api|access|private) ?key\b|\b(_?csrf|xsrf|authorization)\b/],
];

const KEY_SHAPES =
  /\b(?:[sr]k[-_][\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|AKIA[A-Z\d]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*/g;
const CARD_SHAPES =
  /(?<![\w.-])[2-6]\d{3}(?:\d{9,15}|(?:[ -]\d{4}){3}|[ -]\d{6}[ -]\d{4,5})(?![\w-]|\.\d)/g;
const QUERY_PAIRS = /(^|[?&#])([^=?&#\s]{1,100})=([^&#\s]+)/g;
const JSON_PAIRS = /"([^"\\]{1,100})"(\s*:\s*)("(?:[^"\\]|\\.)*"|\d+)/g;
const MULTIPART_PAIRS = /(; name="([^"]{1,100})"\r\n\r\n)[^\r]*/g;

/** The secret that a field or parameter of this name holds, such as "newPassword" or "api_key". */
export function secretNamed(name: string): Secret | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/%5[BD]|[_\-.[\]]/gi, ' ')
    .toLowerCase();
  return SECRET_NAMES.find(([, pattern]) => pattern.test(words))?.[0];
}

function passesLuhn(candidate: string): boolean {
  const digits = [...candidate.replace(/\D/g, '')].reverse().map(Number);
  const sum = digits.reduce((total, d, i) => total + (i % 2 ? d * 2 - (d > 4 ? 9 : 0) : d), 0);
  return sum % 10 === 0;
}

/** Makes a value for the card and the record. `secret` says that the whole text is one. */
export function shownValue(raw: string, secret?: Secret, room: number = SHOWN.valueLength): Value {
  if (secret) return raw ? { text: MASK, secret } : { text: '' };
  let found: Secret | undefined;
  const hide = (kind: Secret) => {
    found ??= kind;
    return MASK;
  };
  const masked = raw
    .replace(KEY_SHAPES, () => hide('key'))
    .replace(CARD_SHAPES, (digits) => (passesLuhn(digits) ? hide('card') : digits));
  const value: Value = { text: masked.slice(0, room) };
  if (found) value.secret = found;
  if (masked.length > room) value.omitted = masked.length - room;
  return value;
}

/** Like `shownValue`, for a query string, JSON or a multipart body, whose names mark secrets too. */
export function shownData(raw: string, room?: number): Value {
  let found: Secret | undefined;
  const hides = (name: string) => {
    const secret = secretNamed(name);
    found ??= secret;
    return secret;
  };
  const masked = raw
    .replace(QUERY_PAIRS, (pair, lead, name) => (hides(name) ? `${lead}${name}=${MASK}` : pair))
    .replace(JSON_PAIRS, (pair, name, colon) => (hides(name) ? `"${name}"${colon}"${MASK}"` : pair))
    .replace(MULTIPART_PAIRS, (part, head, name) => (hides(name) ? head + MASK : part));
  const value = shownValue(masked, undefined, room);
  return found ? { ...value, secret: found } : value;
}

const withEllipsis = ({ text, omitted }: Value) => (omitted ? `${text}… (+${omitted})` : text);

export const shownUrl = (url: string): string =>
  withEllipsis(shownData(url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1'), SHOWN.urlLength));

export const shownLabel = (label: string): string =>
  withEllipsis(shownValue(label.replace(/[ \t\r\n]+/g, ' ').trim(), undefined, SHOWN.labelLength));
