import type { ActionOf } from '../../model/action';
import type { Covered } from '../../model/record';
import type { ActionCause } from '../../policy/requests/tab-history';
import { unawaited } from '../core/background-work';
import type { Store } from '../core/ports';

const MOST_NOTED = 20;

/** Notes on an action's record the requests that it covered. */
export class CoveredRequests {
  private readonly noted = new WeakMap<ActionCause, Covered['requests']>();

  constructor(private readonly store: Pick<Store, 'noteRequests'>) {}

  /** Gives the action's requests, if this one is new among them. */
  note(cause: ActionCause, { method, url }: ActionOf<'request'>): Covered | undefined {
    const earlier = this.noted.get(cause) ?? [];
    const isKnown = earlier.some((each) => each.method === method && each.url === url);
    if (isKnown || earlier.length >= MOST_NOTED) return undefined;
    const requests = [...earlier, { method, url }];
    this.noted.set(cause, requests);
    unawaited(this.store.noteRequests(cause.id, requests));
    return { id: cause.id, requests };
  }
}
