import type { ActionRecord } from '../../model/record';
import type { PendingAction } from './pending-action';

/** What the core tells the rest of the worker. */
export interface Listener {
  /** Once for an action, before it is judged. */
  proposed(pending: PendingAction): void;
  /** Once for an action: its allow is stored, and it is about to run. */
  running(pending: PendingAction, record: ActionRecord): void;
  /** Once for an action: it will take as long as a person does. */
  waiting(pending: PendingAction): void;
  /** Once for an action: it asks. */
  asking(pending: PendingAction): void;
  /** Once for an action, after its final record is stored. `message` is for the agent. */
  ended(pending: PendingAction, record: ActionRecord, message: string): void;
  /** Approvals, rules, settings or halts changed. */
  changed(): void;
}
