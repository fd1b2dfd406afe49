import type { EditLog } from '../edit-log';
import type { FieldMemory } from '../field-memory';
import type { Closes } from '../gathering';
import type { Read } from '../held-steps';
import type { Author } from '../standing';
import type { Step } from '../step';

/** What the folds need of the frame, to turn an agent's events into steps. */
export interface FoldContext {
  memory: FieldMemory;
  editLog: EditLog;
  hold(step: Step, author: Author, closes: Closes): void;
  /** Puts a read behind the author's last step. Returns whether there is one still to run. */
  follow(read: Read, author: Author): boolean;
  /** A step on this element has not run yet. */
  isHolding(element: Element): boolean;
  /** Some step of this frame has not ended. */
  isBusy(): boolean;
  /** More keys may still join a step on this element. */
  isGathering(element: Element): boolean;
}
