import type { Author } from '../catch/frame-status';
import type { CaughtAction } from '../caught-action';
import type { DeferredKey } from '../held-actions';
import type { EditLog } from '../restore/edit-log';
import type { FieldMemory } from '../restore/field-memory';
import type { Closes } from './merger';

/** What the folds need of the frame, to turn an agent's events into actions. */
export interface FoldContext {
  memory: FieldMemory;
  editLog: EditLog;
  hold(caught: CaughtAction, author: Author, closes: Closes): void;
  /** Puts a read behind the author's last action. Returns whether there is one still to run. */
  follow(read: DeferredKey, author: Author): boolean;
  /** An action on this element has not run yet. */
  isHolding(element: Element): boolean;
  /** Some action of this frame has not ended. */
  isBusy(): boolean;
  /** More keys may still join an action on this element. */
  isMerging(element: Element): boolean;
}
