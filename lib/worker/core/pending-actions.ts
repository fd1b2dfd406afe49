import { isUndecided, type PendingAction } from './pending-action';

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

  /** Gives the action its queue. A request that will not ask waits behind nothing. */
  enqueue(pending: PendingAction, asks: () => boolean): void {
    const { frame, request, session, sameAs } = pending;
    if (frame) {
      pending.queue = `${frame.tab} ${session.relay ? session.who.id : ''}`;
      pending.batch = session.openBatch;
      return;
    }
    const isTwin = (other: PendingAction) =>
      other !== pending &&
      other.session === session &&
      other.sameAs === sameAs &&
      isUndecided(other);
    const twin = request?.isDistinct ? undefined : this.all().find(isTwin);
    pending.joined = Boolean(twin);
    if (twin) pending.queue = twin.queue;
    else if (request && asks())
      Object.assign(pending, { queue: request.group, batch: request.batch });
    else pending.queue = pending.id;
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
