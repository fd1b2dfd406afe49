import type { PendingAction } from './pending-action';

/** The actions that have not ended, in the order in which they were proposed. */
export class PendingActions {
  private readonly byId = new Map<string, PendingAction>();

  get(id: string): PendingAction | undefined {
    return this.byId.get(id);
  }

  all(): PendingAction[] {
    return [...this.byId.values()];
  }

  add(pending: PendingAction): void {
    this.byId.set(pending.id, pending);
  }

  remove(pending: PendingAction): void {
    this.byId.delete(pending.id);
  }

  inQueue(queue: string | undefined): PendingAction[] {
    return queue === undefined ? [] : this.all().filter((pending) => pending.queue === queue);
  }

  behind(pending: PendingAction): PendingAction[] {
    const queue = this.inQueue(pending.queue);
    return queue.slice(queue.indexOf(pending) + 1);
  }

  /** The further actions on this action's card. */
  together(pending: PendingAction): PendingAction[] {
    if (pending.batch === undefined || pending.phase !== 'asking') return [];
    return this.behind(pending).filter(
      ({ batch, phase }) => batch === pending.batch && phase === 'queued',
    );
  }

  /** The action whose card also shows this one. */
  shownWith(pending: PendingAction): PendingAction | undefined {
    if (pending.batch === undefined) return undefined;
    const [head] = this.inQueue(pending.queue);
    return head && this.together(head).includes(pending) ? head : undefined;
  }
}
