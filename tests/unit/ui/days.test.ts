import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { dayGroup, timeInputValue } from '../../../lib/ui/days';
import { filterOf, withDefaults } from '../../../lib/ui/record-filter';

beforeAll(() => void vi.stubEnv('TZ', 'Europe/Paris'));
afterAll(() => void vi.unstubAllEnvs());

// In Paris the clocks go forward on this day, so it has 23 hours.
const SHORT_DAY = '2027-03-28';

test.each([
  ['2027-03-29T00:00:00+02:00', 'today'],
  ['2027-03-28T23:59:59+02:00', 'yesterday'],
  ['2027-03-28T00:00:00+01:00', 'yesterday'],
  ['2027-03-27T23:59:59+01:00', 'earlier'],
])('%s belongs to %s, by the local calendar', (at, group) => {
  expect(dayGroup(Date.parse(at), Date.parse('2027-03-29T00:10:00+02:00'))).toBe(group);
});

test('an input shows local time', () => {
  expect(timeInputValue(Date.parse('2027-07-01T22:30:00Z'))).toBe('2027-07-02T00:30');
});

test('a range of dates holds the whole of both days', () => {
  expect(filterOf('audit', { from: SHORT_DAY, to: SHORT_DAY })).toMatchObject({
    from: Date.parse('2027-03-28T00:00:00+01:00'),
    to: Date.parse('2027-03-28T23:59:59.999+02:00'),
  });
});

test('only the history begins two weeks ago, and only until its date is cleared', () => {
  const now = Date.parse('2027-03-29T12:00:00Z');
  expect(withDefaults('history', {}, now)).toEqual({ from: '2027-03-15' });
  expect(withDefaults('audit', {}, now)).toEqual({});
  expect(filterOf('history', withDefaults('history', { from: '' }, now)).from).toBeUndefined();
});

test('an address that was edited by hand narrows nothing that it does not name properly', () => {
  const query = { outcome: 'maybe', kind: 'x', from: 'soon', to: '2027-13-45' };
  expect(filterOf('audit', query)).toEqual(filterOf('audit', {}));
});
