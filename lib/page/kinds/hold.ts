import type { CaughtAction } from '../caught-action';
import type { Press } from '../replay/pointer';
import { caughtClick } from './click';

/** A shorter press has its length from the client, and is replayed at once. */
const SLOW_MS = 200;
/** From here on, platforms take a press for a long one. */
const LONG_MS = 500;
const LONGEST_MS = 30_000;

/** A press and its release in one place, however long apart. */
export function caughtPress(press: Press, ms: number): CaughtAction {
  if (ms < SLOW_MS || press.counts[0] !== 1) return caughtClick(press);
  const heldMs = Math.round(Math.min(ms, LONGEST_MS));
  const click = caughtClick({ ...press, heldMs });
  if (ms < LONG_MS || press.button) return click;
  return {
    ...click,
    merge: undefined,
    describe() {
      const { deed, values } = click.describe();
      return {
        deed: deed.kind === 'click' ? { ...deed, gesture: 'hold', heldMs } : deed,
        values: [values, 'hold'],
      };
    },
  };
}
