// Which tool call each step of the seat belongs to.
import type { EventEmitter } from 'node:events';
import type { Action } from '../model/action';
import { wasAllowed } from '../model/record';
import type { Ended, SeatEvents } from '../relay/api';

export const isBlocked = ({ record }: Ended): boolean => !wasAllowed(record.outcome);

/** How a step ends when its server or its browser stops, though that is not the only way. */
export const wasCutOff = ({ record }: Ended): boolean =>
  record.cause === 'cancelled' || record.cause === 'worker-restarted';

/** The steps of one call. */
export class Watch {
  readonly ended: Ended[] = [];
  /** Those that wait for a person now. */
  readonly open = new Map<string, Action>();
  /** Those that ever did. */
  readonly waited: Action[] = [];
  /** Allowed steps that opened a dialog. They end only once it is answered. */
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

export class Steps {
  /** Everything of this wrapper's that waits for a person, its own proposals too. */
  readonly waiting = new Map<string, Action>();
  private waitedUntil = 0;
  private readonly watches = new Set<Watch>();
  private readonly proposedTools = new Set<string>();
  private readonly told = new Set<string>();
  private unclaimed: Ended[] = [];

  follow(seat: EventEmitter<SeatEvents> & { closed: Promise<void> }): void {
    seat.on('waiting', ({ id, action }) => {
      this.waiting.set(id, action);
      for (const watch of this.ownersOf(id, action)) {
        if (!watch.open.has(id)) watch.waited.push(action);
        watch.open.set(id, action);
        watch.onWaiting?.();
      }
    });
    seat.on('ended', (ended) => {
      const { id, action } = ended.record;
      this.stopWaiting(id);
      if (this.told.delete(id) && !isBlocked(ended)) return;
      const owners = this.ownersOf(id, action);
      if (owners.length === 0 && !this.isProposal(action) && isBlocked(ended)) {
        this.unclaimed.push(ended);
      }
      for (const watch of owners) {
        watch.open.delete(id);
        watch.ended.push(ended);
      }
    });
    seat.on('dialog', ({ ran }) => {
      for (const id of ran) {
        this.stopWaiting(id);
        this.told.add(id);
        for (const watch of this.watches) {
          const action = watch.open.get(id);
          if (action) watch.ranIntoDialog.push(action);
          watch.open.delete(id);
        }
      }
    });
    void seat.closed.then(() => this.waiting.clear());
  }

  async watch<T>(reads: boolean, work: (watch: Watch) => Promise<T>): Promise<T> {
    const watch = new Watch(reads);
    this.watches.add(watch);
    try {
      return await work(watch);
    } finally {
      this.watches.delete(watch);
    }
  }

  /** The wrapper's own proposals get their outcomes directly, and belong to no watch. */
  willPropose(action: Action): void {
    if (action.kind === 'tool') this.proposedTools.add(action.name);
  }

  /** Whether a person has been waited for at any time since then. */
  delayedSince(time: number): boolean {
    return this.waiting.size > 0 || this.waitedUntil > time;
  }

  /** Steps that were blocked while no call was open, such as a late request of an earlier script. */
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

  private ownersOf(id: string, action: Action): Watch[] {
    if (this.isProposal(action)) return [];
    const watches = [...this.watches];
    const holding = watches.filter(({ open }) => open.has(id));
    if (holding.length > 0) return holding;
    const reading = watches.findLast(({ reads }) => reads);
    return reading && comesOfReading(action) ? [reading] : watches.filter(({ reads }) => !reads);
  }
}
