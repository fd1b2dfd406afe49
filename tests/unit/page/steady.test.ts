import { expect, test } from 'vitest';
import { steady, steadyTitle, withoutTimes } from '../../../lib/page/stakes/steady';

test.each([
  ['Ada commented 59 seconds ago', 'Ada commented a minute ago'],
  ['Ada · just now', 'Ada · 1 min ago'],
  ['Expires in 2 hours', 'Expires in about 1 hour'],
  ['Bericht vor 3 Minuten', 'Bericht vor einer Stunde'],
  ['Rapport il y a 3 minutes', 'Rapport il y a une heure'],
  ['报告 3分钟前', '报告 1小时前'],
  ['Call 00:04:59', 'Call 00:05:00'],
  ['Team, 3 unread', 'Team, 12 unread'],
  ['5m', '6m'],
])('"%s" is still "%s"', (before, after) => expect(steady(before)).toBe(steady(after)));

test.each([
  ['Invoice 12', 'Invoice 13'],
  ['Untitled (2)', 'Untitled (3)'],
  ['Delete 3 messages?', 'Delete 30 messages?'],
  ['Rent for 3 months', 'Rent for 12 months'],
  ['$10.00', '$100.00'],
])('"%s" is not "%s"', (before, after) => expect(steady(before)).not.toBe(steady(after)));

test("a view's count is not part of its name", () => {
  expect(steadyTitle('Inbox (3)')).toBe(steadyTitle('Inbox'));
});

test('a clock is left out for good, and an appointment is kept for good', () => {
  const [morning, noon] = [new Date(2027, 0, 1, 9, 30), new Date(2027, 0, 1, 12, 0)];
  expect(withoutTimes('Now 9:30, dentist 12:00', morning)).toBe('Now , dentist 12:00');
  expect(withoutTimes('Now 9:30, dentist 12:00', noon)).toBe('Now , dentist 12:00');
});
