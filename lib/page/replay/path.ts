// The way that a pointer took while its button was down.
import type { ActionOf } from '../../model/action';
import type { Point } from './frame-chain';

/** A position, from the press, and how long after the one before it the pointer got there. */
export interface Move extends Point {
  afterMs: number;
}

/** A pointer that stays this near is not going anywhere. */
const NEAR_PX = 5;
/** Libraries for dragging need several moves, and look at the pointer once a frame or on a timer. */
const STRAIGHT_MOVES = 12;
const MOVE_MS = 40;
const LONGEST_REST_MS = 2000;

const PRESS: Point = { x: 0, y: 0 };
const distance = (from: Point, to: Point) => Math.hypot(to.x - from.x, to.y - from.y);

export const leavesPress = (moves: Point[]): boolean =>
  moves.some((move) => distance(PRESS, move) > NEAR_PX);

/** The last move is the release. */
export function shapeOf(moves: Point[]): ActionOf<'drag'>['path'] {
  const end = moves.at(-1) ?? PRESS;
  const length = distance(PRESS, end);
  if (length <= NEAR_PX) return 'returning';
  let furthest = 0;
  const strays = moves.some(({ x, y }) => {
    const along = (x * end.x + y * end.y) / length;
    furthest = Math.max(furthest, along);
    return Math.abs(x * end.y - y * end.x) / length > NEAR_PX || furthest - along > NEAR_PX;
  });
  return strays ? 'curved' : undefined;
}

/**
 * The moves that lead to `end`, which is elsewhere than the release if the page has shifted since.
 * The last one is the release. `isCarrying`: a thing is moved, so a short path gets more moves.
 */
export function movesTo(end: Point, moves: Move[], isCarrying: boolean): Move[] {
  const release = moves.at(-1) ?? PRESS;
  const points = moves.map(({ x, y, afterMs }, i) => {
    const share = Math.min(1, (i + 1) / Math.max(1, moves.length - 1));
    return {
      x: x + (end.x - release.x) * share,
      y: y + (end.y - release.y) * share,
      afterMs: Math.min(afterMs, LONGEST_REST_MS),
    };
  });
  if (!isCarrying) return points;
  const legs = points.filter((to, i) => distance(points[i - 1] ?? PRESS, to) > 0);
  const parts = Math.ceil(STRAIGHT_MOVES / legs.length);
  const leastMs = (STRAIGHT_MOVES * MOVE_MS) / (parts * legs.length);
  const filled = legs.flatMap((to, i) => {
    const from = legs[i - 1] ?? PRESS;
    return Array.from({ length: parts }, (_, part) => ({
      x: from.x + ((to.x - from.x) * (part + 1)) / parts,
      y: from.y + ((to.y - from.y) * (part + 1)) / parts,
      afterMs: Math.max(leastMs, part ? 0 : to.afterMs),
    }));
  });
  const rest = { ...end, afterMs: MOVE_MS };
  return [
    ...filled,
    rest,
    rest,
    { ...end, afterMs: Math.max(MOVE_MS, points.at(-1)?.afterMs ?? 0) },
  ];
}
