// Which tool call each action of the endpoint belongs to.
import type { EventEmitter } from 'node:events';
import type { Action } from '../model/action';
import { wasAllowed } from '../model/record';
import type { Ended, EndpointEvents } from '../relay/api';
import { Recent } from '../relay/cdp/waiting';

export const isBlocked = ({ record }: Ended): boolean => !wasAllowed(record.outcome);

/** How an action ends when its server or its browser stops, though that is not the only way. */
export const wasCutOff = ({ record }: Ended): boolean =>
  record.cause === 'cancelled' || record.cause === 'worker-restarted';

/** The actions of one call. */
export class CallActions {
  readonly ended: Ended[] = [];
  /** Those that wait for a person now. */
  readonly open = new Map<string, Action>();
  /** Those that ever did. */
  readonly waited: Action[] = [];
  /** Allowed actions that opened a dialog. They end only once it is answered. */
  readonly ranIntoDialog: Action[] = [];
  onWaiting?: () => void;

  constructor(readonly reads: boolean) {}

  get blocked(): boolean {
    return this.ended.some(isBlocked);
  }
}

/** All that opening a page can cause: an address that asks or is denied, or a page that asks to stay. */
const comesOfReading = (action: Action): boolean =>
  action.kind === 'tool' ||
  action.kind === 'navigate' ||
  (action.kind === 'dialog' && action.type === 'beforeunload');

/** What no open call accounts for, such as a request that a page sent after the call had returned. */
export interface LateActions {
  ended: Ended[];
  waiting: Action[];
}

const REMEMBERED_ACTIONS = 1_000;

export class ActionsByCall {
  /** Everything of this wrapper's that waits for a person, its own proposals too. */
  readonly waiting = new Map<string, Action>();
  private waitedUntil = 0;
  private readonly calls = new Set<CallActions>();
  private readonly proposedTools = new Set<string>();
  private readonly told = new Set<string>();
  /** The actions of the calls that have returned. */
  private readonly ofEarlierCalls = new Recent<string, true>(REMEMBERED_ACTIONS);
  private readonly lateWaiting = new Map<string, Action>();
  private lateEnded: Ended[] = [];

  listenTo(agentEndpoint: EventEmitter<EndpointEvents> & { closed: Promise<void> }): void {
    agentEndpoint.on('waiting', ({ id, action }) => {
      this.waiting.set(id, action);
      const owners = this.ownersOf(id, action);
      if (owners.length === 0 && !this.isProposal(action)) this.lateWaiting.set(id, action);
      for (const callActions of owners) {
        if (!callActions.open.has(id)) callActions.waited.push(action);
        callActions.open.set(id, action);
        callActions.onWaiting?.();
      }
    });
    agentEndpoint.on('ended', (ended) => {
      const { id, action } = ended.record;
      this.stopWaiting(id);
      if (this.told.delete(id) && !isBlocked(ended)) return;
      const owners = this.ownersOf(id, action);
      const isNews = this.lateWaiting.delete(id) || isBlocked(ended);
      if (owners.length === 0 && !this.isProposal(action) && isNews) this.lateEnded.push(ended);
      for (const callActions of owners) {
        callActions.open.delete(id);
        callActions.ended.push(ended);
      }
    });
    agentEndpoint.on('dialog', ({ ran }) => {
      for (const id of ran) {
        this.stopWaiting(id);
        this.told.add(id);
        this.lateWaiting.delete(id);
        for (const callActions of this.calls) {
          const action = callActions.open.get(id);
          if (action) callActions.ranIntoDialog.push(action);
          callActions.open.delete(id);
        }
      }
    });
    void agentEndpoint.closed.then(() => {
      this.waiting.clear();
      this.lateWaiting.clear();
    });
  }

  async follow<T>(reads: boolean, work: (callActions: CallActions) => Promise<T>): Promise<T> {
    const callActions = new CallActions(reads);
    this.calls.add(callActions);
    try {
      return await work(callActions);
    } finally {
      this.calls.delete(callActions);
      for (const { record } of callActions.ended) this.ofEarlierCalls.set(record.id, true);
      // Its other open actions are held by a dialog, and belong to the call that answers that.
      for (const [id, action] of callActions.open)
        if (action.kind === 'request') this.lateWaiting.set(id, action);
    }
  }

  /** The wrapper's own proposals get their outcomes directly, and belong to no call. */
  willPropose(action: Action): void {
    if (action.kind === 'tool') this.proposedTools.add(action.name);
  }

  /** Whether a person has been waited for at any time since then. */
  delayedSince(time: number): boolean {
    return this.waiting.size > 0 || this.waitedUntil > time;
  }

  /** Gives each ending once. */
  takeLate(): LateActions {
    const ended = this.lateEnded;
    this.lateEnded = [];
    return { ended, waiting: [...this.lateWaiting.values()] };
  }

  private stopWaiting(id: string): void {
    if (this.waiting.delete(id)) this.waitedUntil = Date.now();
  }

  private isProposal(action: Action): boolean {
    if (action.kind === 'tool') return this.proposedTools.has(action.name);
    return action.kind === 'checkpoint' || action.kind === 'question';
  }

  private ownersOf(id: string, action: Action): CallActions[] {
    if (this.isProposal(action)) return [];
    const calls = [...this.calls];
    const holding = calls.filter(({ open }) => open.has(id));
    if (holding.length > 0) return holding;
    const causeId = action.kind === 'request' ? action.cause?.id : undefined;
    if (this.lateWaiting.has(id) || (causeId && this.ofEarlierCalls.has(causeId))) return [];
    const reading = calls.findLast(({ reads }) => reads);
    return reading && comesOfReading(action) ? [reading] : calls.filter(({ reads }) => !reads);
  }
}
