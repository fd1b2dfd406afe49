import type { Action } from '../../model/action';
import type { InputCommand } from '../../model/frame-messages';
import type { Covered } from '../../model/record';
import type { WorkerEvent } from '../../model/relay-messages';
import type { Session } from '../../model/session';

export type Waiting = Extract<WorkerEvent, { type: 'waiting' }>;
export type Ended = Extract<WorkerEvent, { type: 'ended' }>;
export type Visited = Extract<WorkerEvent, { type: 'visited' }>;

/** What an action needs of its session. */
export interface ActingSession {
  readonly id: string;
  readonly who: Session;
  readonly isClosed: boolean;
  /** Whether its client is kept waiting while a person decides. */
  readonly pauses: boolean;
  /** Tells the worker of the session. */
  announce(): Promise<void>;
  onCovered(covered: Covered): void;
  hear(event: Waiting | Ended | Visited): void;
}

/** What an action needs of its tab. */
export interface ActionTab {
  readonly id: string;
  /** A dialog is open, and the page runs nothing until it is handled. */
  readonly isStopped: boolean;
  /** Whether all the input was sent. */
  replay(tracked: TrackedAction, commands: InputCommand[]): Promise<boolean>;
}

/** An action on its way through the gate, as far as the relay knows it. */
export interface TrackedAction {
  readonly id: string;
  /** Who runs it if it is allowed. */
  runner: 'page' | 'relay' | 'endpoint' | 'network';
  /** Lets a request leave. Resolves to false if its page has given it up. */
  send?(): Promise<boolean>;
  session?: ActingSession;
  tab?: ActionTab;
  action?: Action;
  /** Since when it waits for a person. */
  waitingSince?: number;
  replaying?: boolean;
  /** Chrome has been told to let the request leave. */
  isSent?: boolean;
  abandoned?: boolean;
  /** The client neither waits for the person nor hears the outcome. */
  quiet?: boolean;
  ended?: boolean;
  /** What the agent is told, if the action ended without running. */
  rejection?: string;
}
