// All that the core needs from outside. Nothing in this folder touches a browser API.
import type { WorkerMessage } from '../../model/frame-messages';
import type * as memory from '../../store/memory';
import type * as writes from '../../store/writes';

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
