// Which tool call each action of the endpoint belongs to.
import type { EventEmitter } from 'node:events';
import type { Action } from '../model/action';
import { wasAllowed } from '../model/record';
import type { Ended, EndpointEvents } from '../relay/api';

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

/** All that opening a page can cause: a denied address, or a page that asks to stay. */
const comesOfReading = (action: Action): boolean =>
  action.kind === 'tool' || (action.kind === 'dialog' && action.type === 'beforeunload');

export class ActionsByCall {
  /** Everything of this wrapper's that waits for a person, its own proposals too. */
  readonly waiting = new Map<string, Action>();
  private waitedUntil = 0;
  private readonly calls = new Set<CallActions>();
  private readonly proposedTools = new Set<string>();
  private readonly told = new Set<string>();
  private unclaimed: Ended[] = [];

  listenTo(agentEndpoint: EventEmitter<EndpointEvents> & { closed: Promise<void> }): void {
    agentEndpoint.on('waiting', ({ id, action }) => {
      this.waiting.set(id, action);
      for (const callActions of this.ownersOf(id, action)) {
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
      if (owners.length === 0 && !this.isProposal(action) && isBlocked(ended)) {
        this.unclaimed.push(ended);
      }
      for (const callActions of owners) {
        callActions.open.delete(id);
        callActions.ended.push(ended);
      }
    });
    agentEndpoint.on('dialog', ({ ran }) => {
      for (const id of ran) {
        this.stopWaiting(id);
        this.told.add(id);
        for (const callActions of this.calls) {
          const action = callActions.open.get(id);
          if (action) callActions.ranIntoDialog.push(action);
          callActions.open.delete(id);
        }
      }
    });
    void agentEndpoint.closed.then(() => this.waiting.clear());
  }

  async follow<T>(reads: boolean, work: (callActions: CallActions) => Promise<T>): Promise<T> {
    const callActions = new CallActions(reads);
    this.calls.add(callActions);
    try {
      return await work(callActions);
    } finally {
      this.calls.delete(callActions);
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

  /** Actions that were blocked while no call was open, such as a late request of an earlier script. */
  takeUnclaimed(): Ended[] {
    const { unclaimed } = this;
    this.unclaimed = [];
    return unclaimed;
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
    const reading = calls.findLast(({ reads }) => reads);
    return reading && comesOfReading(action) ? [reading] : calls.filter(({ reads }) => !reads);
  }
}
