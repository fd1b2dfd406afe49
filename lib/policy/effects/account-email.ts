// Whoever reads an account's mail can reset its password.

import type { Action } from '../../model/action';
import type { Classification } from '../../model/effect';
import { parseUrl } from '../../model/plain-data';
import type { Field } from '../../model/value';
import { found } from './evidence';
import { mentions } from './label';
import { gravest } from './meaning';

type AnyField = Pick<Field, 'name' | 'value'> & Partial<Field>;

const NAMES_EMAIL = /e.?mail|courriel|correo|メール|邮箱|郵箱/i;
const OWN_SETTINGS =
  /[/#=_-]((user|my)?(settings|preferences|account|profile)|me|compte|konto|cuenta|profil|perfil)($|[/.?&#_-])/i;

const isNewEmail = ({ name, label = '', purpose, value, was }: AnyField) =>
  !!was &&
  (purpose === 'email' || NAMES_EMAIL.test(`${name} ${label}`)) &&
  [value, was].some(({ text }) => /^\S+@\S+$/.test(text.trim()));

function isSettingsAddress(url: string): boolean {
  const { pathname = '', search = '', hash = '' } = parseUrl(url) ?? {};
  return OWN_SETTINGS.test(pathname + search + hash);
}

/** A contact's address, or a guest's at a checkout, is not the account's. */
function isOnAccount(action: Action): boolean {
  const { url, lang } = action.place;
  if (isSettingsAddress(url)) return true;
  if (action.kind === 'request') return isSettingsAddress(action.url);
  return 'target' in action && mentions(action.target.heading ?? '', ['account'], lang);
}

export function withAccountEmail(own: Classification, action: Action): Classification {
  if (own.effect === 'read' || action.stakes?.message?.recipients.length) return own;
  const hasOwnFields = action.kind === 'submit' || action.kind === 'request';
  const fields: AnyField[] = (hasOwnFields ? action.fields : action.stakes?.fields) ?? [];
  const email = fields.find(isNewEmail);
  if (!email || !isOnAccount(action)) return own;
  const change = found({ effect: 'security' }, 'field', email.label || email.name);
  return gravest([own, change]) ?? own;
}
