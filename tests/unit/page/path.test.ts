import { expect, test } from 'vitest';
import { leavesPress, movesTo, shapeOf } from '../../../lib/page/replay/path';

const movesThrough = (points: string) =>
  points.split(' ').map((point) => {
    const [x = 0, y = 0] = point.split(',').map(Number);
    return { x, y, afterMs: 10 };
  });

test.each([
  ['50,0 100,0 100,0', undefined],
  ['50,3 100,0', undefined],
  ['50,80 100,0', 'curved'],
  ['200,0 100,0', 'curved'],
  ['50,80 2,1', 'returning'],
])('a drag through %s is %s', (points, shape) => {
  expect(shapeOf(movesThrough(points))).toBe(shape);
});

test('a pointer that only trembles makes no drag', () => {
  expect(leavesPress(movesThrough('2,2 -3,1 0,0'))).toBe(false);
});

test.each([true, false])(
  'a drag ends on a target that has shifted (carrying: %s)',
  (isCarrying) => {
    const moves = movesTo({ x: 100, y: 40 }, movesThrough('50,80 100,0 100,0'), isCarrying);
    expect(moves.slice(-2)).toMatchObject([
      { x: 100, y: 40 },
      { x: 100, y: 40 },
    ]);
  },
);
