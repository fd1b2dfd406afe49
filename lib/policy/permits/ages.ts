// Rows that read alike but for "2 days ago" are one item only if it could have aged so.
import type { Action } from '../../model/action';
import { RELATIVE_TIME } from '../../model/relative-time';

/** An action, and when its page was read. */
export interface Sighting {
  action: Action;
  at: number;
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const UNITS: [RegExp, number][] = [
  [/^(s|se[ckg].*|秒)$/, 1000],
  [/^(m|min.*|分钟?)$/, MINUTE],
  [/^(h|hrs?|hours?|stunden?|heures?|horas?|時間|小时)$/, 60 * MINUTE],
  [/^(d|days?|tag(en)?|jours?|días?|日|天)$/, DAY],
  [/^(w|weeks?)$/, 7 * DAY],
  [/^months?$/, 30 * DAY],
  [/^years?$/, 365 * DAY],
];
const IS_AHEAD = /^(in|dans) |(left|remaining)$/;
/** A page may have been drawn this long before it is read. */
const DRAWN_MS = 10 * MINUTE;

interface Age {
  ms: number;
  unit: number;
}

function ageOf(phrase: string): Age {
  const text = phrase.toLowerCase().replace(/前$/, '');
  const unit = text
    .match(/\p{L}+/gu)
    ?.map((word) => UNITS.find(([names]) => names.test(word))?.[1])
    .find(Boolean);
  // "Just now".
  if (!unit) return { ms: 0, unit: MINUTE };
  const count = Number(/\d+/.exec(text)?.[0] ?? 1);
  return { ms: (IS_AHEAD.test(text) ? -count : count) * unit, unit };
}

const agesIn = ({ stakes }: Action): Age[] =>
  (stakes?.items?.names ?? [])
    .flatMap(({ text }) => text.split(' · '))
    .flatMap((piece) => piece.match(RELATIVE_TIME) ?? [])
    .map(ageOf)
    .sort((a, b) => a.ms - b.ms);

export function couldHaveAged(earlier: Sighting, later: Sighting): boolean {
  const [before, after] = [agesIn(earlier.action), agesIn(later.action)];
  const passed = later.at - earlier.at;
  return before.every((was, index) => {
    const now = after[index];
    if (!now) return true;
    const grown = now.ms - was.ms;
    // An age seldom turns over between two looks, and taking one item for two only costs a question.
    if (passed < DRAWN_MS) return grown >= 0 && grown <= passed + MINUTE;
    // A site rounds to its unit.
    return Math.abs(grown - passed) < Math.max(was.unit, now.unit, DRAWN_MS);
  });
}
