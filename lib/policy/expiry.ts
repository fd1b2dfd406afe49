import { visibleText } from '../model/visible-text';
import { z } from '../model/zod';

const WRITTEN =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/;

export const notADate = (text: string): string =>
  `"${visibleText(text.slice(0, 60))}" is not a date; write the year first, as in 2027-01-31 or 2027-01-31T18:00:00+01:00`;

/**
 * An expiry as people write it, as an instant in UTC. A day alone lasts to its end. A time with no
 * offset is in UTC, so that one file means the same on every machine.
 */
export function parseExpiry(text: string): string | undefined {
  const [, year, month = '', day = '', hour, minute, second = ':00', zone = 'Z'] =
    text.trim().toUpperCase().match(WRITTEN) ?? [];
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const time = hour ? `${hour.padStart(2, '0')}:${minute}${second}` : '23:59:59.999';
  const instant = `${date}T${time}${zone.replace('UTC', 'Z').replace(/(\d\d)(\d\d)$/, '$1:$2')}`;
  return z.iso.datetime({ offset: true }).safeParse(instant).success
    ? new Date(instant).toISOString()
    : undefined;
}
