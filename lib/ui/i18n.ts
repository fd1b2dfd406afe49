import browser from 'webextension-polyfill';
import type messages from '../../public/_locales/en/messages.json';

export type MessageKey = keyof typeof messages;

type Hyphenated<S> = S extends `${infer A}_${infer B}` ? `${A}-${Hyphenated<B>}` : S;
type Member<F extends string, K = MessageKey> = K extends `${F}_${infer M}` ? Hyphenated<M> : never;
type Counted<K = MessageKey> = K extends `${infer Stem}_other` ? Stem : never;

const SLOT = '\ue000';
const SLOTS = [0, 1, 2].map((index) => `${SLOT}${index}${SLOT}`);
/** A search words every record that it reads, and Chrome is slow to give a message. */
const templates = new Map<string, string[]>();

function filled<Part>(key: string, parts: Part[]): (string | Part)[] {
  const template = templates.get(key) ?? browser.i18n.getMessage(key, SLOTS).split(SLOT);
  templates.set(key, template);
  return template.map((piece, index) => (index % 2 ? (parts[Number(piece)] ?? '') : piece));
}

const message = (key: string, values: string[] = []) => filled(key, values).join('');

export const t = (key: MessageKey, ...values: string[]): string => message(key, values);

/** The language of the messages in use, with the browser's region when it speaks the same one. */
export function locale(): string {
  const ofBrowser = browser.i18n.getUILanguage();
  return ofBrowser.startsWith(t('language')) ? ofBrowser : t('language');
}

/** What agents, terminals and files are told is in English, so that needs no wording here. */
export const speaksEnglish = (): boolean => t('language') === 'en';

/** The message for one member of an enum: `word('kind', 'close-tab')` reads `kind_close_tab`. */
export const word = <F extends string>(family: F, member: Member<F>, ...values: string[]): string =>
  message(`${family}_${String(member).replaceAll('-', '_')}`, values);

/** Roles are an open set. One that has no message is shown as ARIA names it. */
export const roleWord = (role: string): string =>
  (/^[a-z]{1,30}$/.test(role) && message(`role_${role}`)) || role;

export function counted(stem: Counted, count: number): string {
  const form = new Intl.PluralRules(locale()).select(count) === 'one' ? 'one' : 'other';
  return message(`${stem}_${form}`, [count.toLocaleString(locale())]);
}

/** A message with elements in its slots, so that text from a site is never part of our own string. */
export const rich = <Parts extends unknown[]>(
  key: MessageKey,
  ...parts: Parts
): (string | Parts[number])[] => filled(key, parts);
