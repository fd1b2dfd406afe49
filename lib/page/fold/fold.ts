import type { Author } from '../catch/frame-status';
import type { Step } from '../caught-action';
import type { Read } from '../held-actions';
import type { EditLog } from '../restore/edit-log';
import type { FieldMemory } from '../restore/field-memory';
import type { Closes } from './merger';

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
