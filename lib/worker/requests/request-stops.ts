import { parseUrl } from '../../model/plain-data';
import { classify } from '../../policy/classify';
import type { ReadRequest } from '../../policy/requests/agreement';
import { isAtOnce } from '../../policy/requests/causes';
import { withCause } from '../../policy/requests/decide';
import { isGetting } from '../../policy/requests/read-request';
import type { ActionCause, TabCause, TabHistory } from '../../policy/requests/tab-history';
import type { Unsent } from '../../policy/requests/unsent';
import { asksByRule, denialFor } from '../core/assess';
import type { Gatekeeper } from '../core/gatekeeper';
import type { Arrival, Judging, RequestActions } from './request-actions';

/** Whether it may leave at once. A promise means that it has become an action. */
export type Release = boolean | Promise<boolean>;

const asItIs = ({ action, stated }: ReadRequest, cause: TabCause): Judging => ({
  cause,
  action,
  classification: (!action.carries && stated) || classify(action),
});

export const asRetry = (request: ReadRequest, cause: TabCause): Judging => ({
  ...asItIs(request, cause),
  action: { ...request.action, cause: { by: 'retry' } },
});

/** Stops the requests that a rule, a blocked site or an earlier no has something against. */
export class RequestStops {
  /** What each tab has already been denied once, and the repeats that each script has heard of. */
  private readonly told = new WeakMap<TabHistory | TabCause, Set<string>>();

  constructor(
    private readonly gate: () => Gatekeeper,
    private readonly actions: Pick<RequestActions, 'propose'>,
  ) {}

  /** Undefined if nothing denies it. `isOwn`: it only reads, or the site would have sent it anyway. */
  deny(
    arrival: Arrival,
    history: TabHistory,
    latest: TabCause,
    isOwn: boolean,
  ): Release | undefined {
    const { held, request, session, at } = arrival;
    const judging = asItIs(request, latest);
    const because = denialFor(this.gate(), session, judging);
    if (!because) return undefined;
    // A deny rule stops actions and lets reads pass, unless it names such requests.
    const { methods, kinds } = because.rule ?? {};
    const namesIt =
      methods !== undefined || (kinds?.includes('request') && !isGetting(held.request));
    if (because.step === 'deny-rule' && !(isOwn && namesIt)) return undefined;
    const isQuiet = isOwn && !(latest.by === 'script' && isAtOnce(latest, at));
    if (isQuiet && !this.isFirst(history, parseUrl(held.request.url)?.origin ?? '')) return false;
    const ending = { outcome: 'denied', because } as const;
    return this.actions.propose(arrival, {
      ...judging,
      ending,
      isUnprompted: isQuiet,
      isNotKept: isOwn,
    });
  }

  /** Undefined if no rule denies it or asks for it. One that says nothing has the effect of its action. */
  despiteCover(arrival: Arrival, cause: ActionCause): Release | undefined {
    const { action, stated } = arrival.request;
    const judging = { cause, action, classification: stated ?? cause.classification };
    const because = denialFor(this.gate(), arrival.session, judging);
    const ending = { outcome: 'denied', because } as const;
    if (because) return this.actions.propose(arrival, { ...judging, ending });
    if (cause.byPerson || !asksByRule(this.gate(), arrival.session, judging)) return undefined;
    const shown = withCause(arrival.request, cause, 'allowed');
    return this.actions.propose(arrival, { ...judging, action: shown });
  }

  /** The page's retries fail unrecorded. A script that tries again hears the reason again. */
  repeat(arrival: Arrival, unsent: Unsent, latest: TabCause): Release {
    const { request, at } = arrival;
    unsent.seenAt = at;
    const isNewScript =
      latest.by === 'script' &&
      latest.id !== unsent.causeId &&
      latest.at >= unsent.endedAt &&
      isAtOnce(latest, at);
    if (!isNewScript || !this.isFirst(latest, String(unsent.whole))) return false;
    return this.actions.propose(arrival, {
      ...asRetry(request, latest),
      ending: unsent.ending,
      isNotKept: true,
    });
  }

  private isFirst(owner: TabHistory | TabCause, what: string): boolean {
    const told = this.told.get(owner) ?? new Set();
    this.told.set(owner, told);
    return told.size < told.add(what).size;
  }
}
