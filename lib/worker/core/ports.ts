// All that the core needs from outside. Nothing in this folder touches a browser API.
import type { WorkerMessage } from '../../model/frame-messages';
import type { ActionRecord } from '../../model/record';
import type * as memory from '../../store/memory';
import type * as writes from '../../store/writes';
import type { PendingAction } from './pending-action';

export type Store = Omit<typeof writes, 'recordPending'> & Pick<typeof memory, 'remember'>;

/** The document that holds an action, and replays it. */
export interface Frame {
  readonly documentId: string;
  /** The tab's id, or the document's where Chrome names no tab. */
  readonly tab: TabKey;
  /** Returns false if the document has gone. */
  post(message: WorkerMessage): boolean;
}

export type TabKey = number | string;

export interface Listener {
  /** Once for an action: it will take as long as a person does. */
  waiting(pending: PendingAction): void;
  /** Once for an action: it asks. */
  asking(pending: PendingAction): void;
  /** Once for an action, after its final record is stored. `message` is for the agent. */
  ended(pending: PendingAction, record: ActionRecord, message: string): void;
  /** Approvals, rules, settings or halts changed. */
  changed(): void;
}
