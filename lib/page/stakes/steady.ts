// Text without what changes by itself, so that a clock cannot make an approval stale.

import { RELATIVE_TIME } from '../../model/relative-time';

const TIME_OF_DAY = /\b(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?(?:\s?[ap]\.?m\b\.?)?/gi;
const UNREAD =
  /\b\d+\+? (?:unread|new|online|views?|ungelesene?|neue?|non lus?|nouveaux?|sin leer|nuevos?)\b|\bunread:? \(?\d+\)?/gi;
const BRACKETED_COUNT = /[([]\d+\+?[)\]]/g;
const CLOCK_SLACK_MINUTES = 2;

/** Each time of day is judged once, so that a mail from 10:42 does not stop being "now" while its card is up. */
const clockReadings = new Map<string, boolean>();

function readsAsNow(hours: number, minutes: number, now: Date): boolean {
  const key = `${hours}:${minutes}`;
  // Clocks of other zones are whole or half hours away, but so are appointments.
  const apart = Math.abs((hours - now.getHours()) * 60 + minutes - now.getMinutes()) % 720;
  const isNow = clockReadings.get(key) ?? Math.min(apart, 720 - apart) <= CLOCK_SLACK_MINUTES;
  clockReadings.set(key, isNow);
  return isNow;
}

const tidy = (text: string) => text.replace(/\s+/g, ' ').trim();

export const withoutTimes = (text: string, now = new Date()): string =>
  tidy(
    tidy(text)
      .replace(RELATIVE_TIME, '')
      .replace(TIME_OF_DAY, (time, hours, minutes, seconds) =>
        seconds || readsAsNow(Number(hours), Number(minutes), now) ? '' : time,
      ),
  );

export const steady = (text: string): string => tidy(withoutTimes(text).replace(UNREAD, ''));

/** For the name of a view, such as "Inbox (3)". An item's name keeps its number: "Untitled (3)" is not "Untitled (2)". */
export const steadyTitle = (text: string): string => steady(text.replace(BRACKETED_COUNT, ''));
