import type { Place } from '../model/action';
import type { Session } from '../model/session';
import { locale, t } from './i18n';

export const DAY_MS = 86_400_000;

const TIME_UNITS = [
  ['day', DAY_MS],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function relativeTime(at: number, now: number): string {
  const fitting = TIME_UNITS.find(([, length]) => Math.abs(at - now) >= length);
  if (!fitting) return t('justNow');
  const [unit, length] = fitting;
  return new Intl.RelativeTimeFormat(locale()).format(Math.trunc((at - now) / length), unit);
}

export const fullTime = (at: number): string =>
  new Date(at).toLocaleString(locale(), { dateStyle: 'long', timeStyle: 'medium' });

export const shortTime = (at: number): string =>
  new Date(at).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' });

export const clockTime = (at: number): string => new Date(at).toLocaleTimeString(locale());

/** Such as "4:05" or "1:00:00". */
export function countdown(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const padded = (part: number) => String(part).padStart(2, '0');
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

export const seconds = (milliseconds: number): string =>
  (milliseconds / 1000).toLocaleString(locale(), {
    style: 'unit',
    unit: 'second',
    maximumFractionDigits: 1,
  });

const SIZE_UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'];

export function fileSize(bytes: number): string {
  const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), SIZE_UNITS.length - 1);
  return (bytes / 1000 ** step).toLocaleString(locale(), {
    style: 'unit',
    unit: SIZE_UNITS[step],
    unitDisplay: step ? 'short' : 'long',
    maximumFractionDigits: 1,
  });
}

export const listed = (items: string[], type: 'conjunction' | 'disjunction'): string =>
  new Intl.ListFormat(locale(), { type }).format(items);

export const hostOf = (url: string): string => URL.parse(url)?.host ?? '';

/** The site that a sentence names. A sandboxed frame has no origin, so its address stands in. */
export const namedSite = (place: Place): string =>
  hostOf(place.origin) || hostOf(place.url) || hostOf(place.topOrigin ?? '');

export const agentName = (session: Pick<Session, 'agent' | 'client'>): string =>
  session.agent ?? session.client ?? t('unnamedAgent');

export const shortId = (id: string): string => id.slice(-6);
