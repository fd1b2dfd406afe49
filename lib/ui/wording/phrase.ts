// Words in the person's language, as data: a page draws them, and a search or an export reads them as text.
import { visibleText } from '../../model/visible-text';
import { rich, t } from '../i18n';

/** Text that a site or an agent wrote. */
export interface ForeignText {
  foreign: string;
  look?: 'quoted' | 'site' | 'address';
}

export type Phrase = string | ForeignText | false | undefined | Phrase[];

/** A sentence is for a glance. The whole text stands in the values below it. */
const GLANCE = 60;

export function shortened(text: string, room = GLANCE): string {
  const start = [...text.slice(0, room * 2 + 1)];
  return start.length > room ? `${start.slice(0, room).join('')}…` : text;
}

export const quoted = (foreign: string): ForeignText => ({ foreign, look: 'quoted' });
export const glance = (text: string): ForeignText => quoted(shortened(text));
export const siteName = (foreign: string): ForeignText => ({ foreign, look: 'site' });
export const afterColon = (phrase: Phrase): Phrase => phrase && rich('afterColon', phrase);

/** Leaves out the parts that are absent. */
export function joined(parts: Phrase[], between: string): Phrase {
  const present = parts.filter(Boolean);
  return present.length > 0 && present.map((part, index) => [index > 0 && between, part]);
}

export function plainText(phrase: Phrase): string {
  if (Array.isArray(phrase)) return phrase.map(plainText).join('');
  if (typeof phrase !== 'object') return phrase || '';
  const text = visibleText(phrase.foreign);
  return phrase.look === 'quoted' ? t('quoted', text) : text;
}
