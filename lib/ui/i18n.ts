import browser from 'webextension-polyfill';
import type messages from '../../public/_locales/en/messages.json';

export type MessageKey = keyof typeof messages;

type Hyphenated<S> = S extends `${infer A}_${infer B}` ? `${A}-${Hyphenated<B>}` : S;
type Member<F extends string, K = MessageKey> = K extends `${F}_${infer M}` ? Hyphenated<M> : never;
type Counted<K = MessageKey> = K extends `${infer Stem}_other` ? Stem : never;

const message = (key: string, values: string[] = []) => browser.i18n.getMessage(key, values);

export const t = (key: MessageKey, ...values: string[]): string => message(key, values);

/** The language of the messages in use, with the browser's region when it speaks the same one. */
export function locale(): string {
  const ofBrowser = browser.i18n.getUILanguage();
  return ofBrowser.startsWith(t('language')) ? ofBrowser : t('language');
}

/** The message for one member of an enum: `word('kind', 'close-tab')` reads `kind_close_tab`. */
export const word = <F extends string>(family: F, member: Member<F>, ...values: string[]): string =>
  message(`${family}_${String(member).replaceAll('-', '_')}`, values);

/** Roles are an open set. One that has no message is shown as ARIA names it. */
export const roleWord = (role: string): string => message(`role_${role}`) || role;

export function counted(stem: Counted, count: number): string {
  const form = new Intl.PluralRules(locale()).select(count) === 'one' ? 'one' : 'other';
  return message(`${stem}_${form}`, [count.toLocaleString(locale())]);
}

const SLOT = '\ue000';

/** A message with elements in its slots, so that text from a site is never part of our own string. */
export function rich<Parts extends unknown[]>(
  key: MessageKey,
  ...parts: Parts
): (string | Parts[number])[] {
  const slots = parts.map((_, index) => `${SLOT}${index}${SLOT}`);
  return message(key, slots)
    .split(SLOT)
    .map((piece, index) => (index % 2 ? parts[Number(piece)] : piece));
}
