import type { ReadRequest } from '../../policy/requests/agreement';
import { isSync } from '../../policy/requests/drafts';

const MOST_SITES = 1000;

/**
 * The origins on which a click is not tried: what leaves cannot be read, or the page keeps changes
 * and sends them later, so a tried click could leave a change behind that a no does not undo.
 */
export class OpaqueSites {
  private readonly origins = new Set<string>();

  /** `isRetry`: the page is sending again what was not allowed. */
  note({ action, held }: ReadRequest, isRetry: boolean): void {
    const isUnreadable = action.unreadable && !held.hasUnseenPart;
    if ((isUnreadable || isRetry || isSync(action)) && this.origins.size < MOST_SITES)
      this.origins.add(action.place.origin);
  }

  has(origin: string): boolean {
    return this.origins.has(origin);
  }
}
