// What the commands and the MCP wrapper see of the relay. `startRelay` in relay.ts makes one.

import type { EventEmitter } from 'node:events';
import type { Action } from '../model/action';
import type { Policy } from '../model/policy';
import type { ActionRecord, Covered } from '../model/record';
import type { Run } from '../model/session';
import type { Ended, Waiting } from './actions/tracked-action';
import type { RelayProposal } from './actions/tracked-actions';
import type { Transport } from './cdp/transport';

export type { Ended, Waiting };

export const NO_SITE_OPEN =
  'Nobody was asked: open the site’s sign-in page first, then call this again.';

export interface RelayOptions {
  transport: Transport;
  /** The built extension. It is loaded unless it already runs in this browser. */
  extensionDir: string;
  /** On 127.0.0.1; 0 picks one. A busy port rejects with Node's `EADDRINUSE` error. */
  port: number;
  /** In the person's own browser: an agent sees only the tabs that it opens, and those shared with it. */
  onlySharedTabs?: boolean;
  /** Hears all the parked records that were decided lately, at each run's start and end and on a change. */
  onDecided?(records: ActionRecord[]): void;
}

export interface Relay {
  readonly port: number;
  /** Resolves when the connection to Chrome has ended, whoever ended it. */
  readonly closed: Promise<void>;
  /** Stores the run, or updates it. */
  saveRun(run: Run): Promise<void>;
  openEndpoint(options: EndpointOptions): AgentEndpoint;
  /** Withdraws what waits, releases the frames and disconnects. Chrome keeps running. */
  close(): Promise<void>;
  /** Like `close`, and asks Chrome to exit. */
  closeBrowser(): Promise<void>;
}

export interface EndpointOptions {
  token: string;
  agent?: string;
  project?: string;
  run?: string;
  unattended: boolean;
  policy?: Policy;
  /** Texts that its client types by name, and that nothing of ours may show. */
  secrets?: string[];
  /** All of the endpoint's connections, and its own proposals, share one session. */
  oneSession?: boolean;
}

export interface EndpointEvents {
  waiting: [Waiting];
  /** Once for every action of the endpoint, whatever the outcome. */
  ended: [Ended];
  covered: [Covered];
  /** The person may have decided on a parked action, of any agent. */
  decided: [];
  /** An address has been opened, and passed unasked. No `ended` comes for it. */
  visited: [ActionRecord];
  /** Whether the person has taken over one of its tabs. */
  taken: [boolean];
  /** A page's dialog has stopped a tab. The actions in `ran` opened it, and end once it is handled. */
  dialog: [{ ran: string[] }];
}

/** One token with its flags. Each connection to it is a session, unless `oneSession` is set. */
export interface AgentEndpoint extends EventEmitter<EndpointEvents> {
  /** `ws://127.0.0.1:<port>/<token>`. The same path over HTTP serves `/json/version`. */
  readonly endpoint: string;
  /**
   * Asks about a tool, a checkpoint or a question. Aborting withdraws it, and it still resolves.
   * A sign-in is for the tab in use, and rejects if that shows no site.
   */
  propose(proposal: RelayProposal, signal?: AbortSignal): Promise<Ended>;
  /** Whether a deny or ask rule names this tool. True, too, if the gate does not say. */
  isRestricted(tool: Action): Promise<boolean>;
  /** Its agent's parked records whose decisions it has not been told. With `take`, it now has been. */
  decisions(take: boolean): Promise<ActionRecord[]>;
  /**
   * While off, an action in a page that waits for a person no longer delays the client, and its outcome
   * is not told to the client at all. The action stays held, and is replayed if it is allowed.
   */
  setPausing(on: boolean): void;
  /** While on, a command to a tab that a dialog stops fails, and does not wait for the dialog's end. */
  setFailingOnDialog(on: boolean): void;
  /** While on, the clients' scripts are the wrapper's own look at the page, and cause no request. */
  setLooking(on: boolean): void;
  /** While on, actions that ask are kept back, and are then shown on one card. */
  batch(on: boolean): Promise<void>;
  /** Proposes the runs of typing that are still open. */
  flush(): Promise<void>;
  /** Resolves when none of its clients' actions is open, apart from those that a dialog has stopped. */
  settled(): Promise<void>;
  /** Withdraws its clients' actions, and resolves once they have ended. */
  withdrawAll(): Promise<void>;
  /** Disconnects its clients, ends its sessions and retires the token. */
  close(): Promise<void>;
}
