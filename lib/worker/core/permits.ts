import { PERMIT } from '../../model/limits';
import type { Permit } from '../../model/permit';
import type { PermitTerms, PermitUse } from '../../model/permit-terms';
import type { Session } from '../../model/session';
import { unawaited } from './background-work';
import type { Store } from './ports';

/**
 * The permits, held in memory for the judge. What widens them counts once it is stored, and what
 * narrows them counts at once.
 */
export class Permits {
  constructor(
    private readonly store: Pick<Store, 'putPermit'>,
    private list: Permit[],
    private readonly changed: () => void,
  ) {}

  all(): Permit[] {
    return this.list;
  }

  async grant(id: string, session: Session, terms: PermitTerms): Promise<void> {
    const expiresAt = Date.now() + PERMIT.batchMs;
    const permit: Permit = { type: 'batch', id, session, expiresAt, terms, uses: [] };
    await this.store.putPermit(permit);
    this.adopt([permit]);
  }

  /** For permits that have been stored. */
  adopt(permits: Permit[]): void {
    this.list = [...this.list, ...permits];
    this.changed();
  }

  /** Taken before the first await, so that two actions at once cannot share the last of a permit. */
  async spend({ id, spent }: PermitUse, recordId: string): Promise<void> {
    const permit = this.list.find((each) => each.id === id);
    if (!permit) throw new Error('The permit has ended.');
    permit.uses.push({ id: recordId, spent });
    await this.store.putPermit(permit);
  }

  /** The action did not run, so it takes nothing, and the yes that came with it gives nothing. */
  async undo(recordId: string): Promise<void> {
    const used = this.list.find(({ uses }) => uses.some(({ id }) => id === recordId));
    if (used) used.uses = used.uses.filter(({ id }) => id !== recordId);
    await Promise.all([used && this.store.putPermit(used), this.revoke(recordId)]);
  }

  revoke(id: string): Promise<void> {
    return this.remove((permit) => permit.id === id, 'revoked');
  }

  /** Drops those that have lapsed, and the batches of sessions that have ended. */
  prune(isLive: (session: string) => boolean): void {
    const hasEnded = ({ type, session, expiresAt }: Permit) =>
      Date.now() >= expiresAt || (type === 'batch' && !isLive(session.id));
    unawaited(this.remove(hasEnded, 'ended'));
  }

  private async remove(which: (permit: Permit) => boolean, how: 'revoked' | 'ended') {
    const gone = this.list.filter(which);
    if (gone.length === 0) return;
    this.list = this.list.filter((permit) => !gone.includes(permit));
    await Promise.all(gone.map((permit) => this.store.putPermit(permit, how)));
    this.changed();
  }
}
