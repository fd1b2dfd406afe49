import type { ActingSession, ActionTab, TrackedAction } from '../actions/tracked-action';
import type { RelayProposal } from '../actions/tracked-actions';
import type { UntoldRequests } from '../actions/untold-requests';
import type { Agent } from '../hiding/targets';
import type { ScriptCalls } from '../scripts/script-calls';

/** A session, as the tabs that it drives know it. */
export interface Driver extends ActingSession {
  readonly agent: Agent;
  readonly scripts: ScriptCalls;
  readonly requests: UntoldRequests;
  /** Proposes an action that the relay will run, and waits. Gives what to tell the agent if it may not. */
  judge(proposal: RelayProposal, tab?: ActionTab): Promise<string | undefined>;
  /** A frame of the tab has held an action of this session. */
  onHeld(tracked: TrackedAction, tab: ActionTab): void;
  /** A request of the tab is paused. */
  onRequest(tracked: TrackedAction, tab: ActionTab, isDocument: boolean): void;
  /** A dialog has stopped one of its tabs. The actions in `ran` opened it. */
  onDialog(ran: string[]): void;
}
