// Requests that have become actions, from their proposal to what is kept of a no.
import type { ActionOf, Place } from '../../model/action';
import type { Classification } from '../../model/effect';
import { type ActionRecord, type EndCause, wasAllowed } from '../../model/record';
import type { HeldRequest, RequestField } from '../../model/request';
import { inClear } from '../../model/secrets';
import { addressIn } from '../../policy/carried/outgoing';
import type { ReadRequest } from '../../policy/requests/agreement';
import { isAtOnce } from '../../policy/requests/causes';
import { describeRequest } from '../../policy/requests/describe';
import { outlineText } from '../../policy/requests/outline';
import { isGetting } from '../../policy/requests/read-request';
import { isAction, type TabCause } from '../../policy/requests/tab-history';
import { comparing, deedOf, type Marks, marksOf, type Unsent } from '../../policy/requests/unsent';
import type { Gatekeeper } from '../core/gatekeeper';
import { type Ending, isUndecided, type PendingAction } from '../core/pending-action';
import type { TabKey } from '../core/ports';
import type { LiveSession } from '../core/sessions';

export interface Held {
  tab: TabKey;
  /** The agent's session in that tab, if there is one. */
  session?: string;
  place: Place;
  request: HeldRequest;
  /** Lets it leave. Resolves to false if the page has given it up. */
  send(): Promise<boolean>;
}

/** One held request, as the gate has read it. */
export interface Arrival {
  id: string;
  held: Held;
  request: ReadRequest;
  session: LiveSession;
  isPersons: boolean;
  at: number;
}

export interface Judging {
  cause: TabCause;
  action: ActionOf<'request' | 'navigate'>;
  classification: Classification;
  /** Ends it unjudged. */
  ending?: Ending;
  /** The person allowed it, and the page had given up that try. */
  isGranted?: boolean;
  isUnprompted?: boolean;
  /** It only tells of a no that is already known, or of one that no outbox would keep. */
  isNotKept?: boolean;
}

export interface RequestAction extends Arrival, Judging {
  sameAs: string;
  marks: Marks;
  /** When the first request on its card came. */
  batch: number;
  settle(hasLeft: boolean): void;
}

/** Equal requests this close together are meant, where later ones are retries. */
const BURST_MS = 30;
/** A card takes no further request after this, or it could never be answered. */
const BATCH_MS = 1000;
/** Past this many on one route behind an open card, the page is only trying again. */
const MOST_BEHIND = 3;

/** Keeps the order and the marks of the fields on the card. Namesakes come in the order of the body. */
function revealed(action: Judging['action'], { request, place }: Held): Judging['action'] {
  if (action.kind === 'navigate')
    return { ...action, place: { ...action.place, url: addressIn(request) } };
  const { url, body, fields = [] } = inClear(() => describeRequest(request, place, []));
  const byName = Map.groupBy(fields, ({ name }) => name);
  const masked = Map.groupBy(describeRequest(request, place, []).fields ?? [], ({ name }) => name);
  const clearOf = ({ name, value }: RequestField) => {
    if (!value.secret) return value;
    const namesakes = masked.get(name) ?? [];
    const index = Math.max(
      0,
      namesakes.findIndex((each) => each.value.text === value.text),
    );
    namesakes.splice(index, 1);
    return byName.get(name)?.splice(index, 1)[0]?.value ?? value;
  };
  const shown = action.fields?.map((field) => ({ ...field, value: clearOf(field) }));
  return { ...action, url, body, fields: shown };
}

export class RequestActions {
  private readonly byId = new Map<string, RequestAction>();

  constructor(private readonly gate: () => Gatekeeper) {}

  get(id: string): RequestAction | undefined {
    return this.byId.get(id);
  }

  inTab(tab: TabKey): RequestAction[] {
    return [...this.byId.values()].filter(({ held }) => held.tab === tab);
  }

  /** The request that still waits for its answer, and that this one sends again or carries. */
  waitingLike(request: ReadRequest): RequestAction | undefined {
    if (this.byId.size === 0 || isGetting(request.held)) return undefined;
    const likenessOf = comparing(request);
    return [...this.byId.values()].find(({ id, held, marks }) => {
      const pending = this.gate().open.get(id);
      const waits = pending?.announced && isUndecided(pending);
      const isOfPage = held.place.origin === request.action.place.origin;
      return waits && isOfPage && /^(same|carries)$/.test(likenessOf(marks) ?? '');
    });
  }

  /** Resolves to whether it left. One of a flood fails at once. */
  propose(arrival: Arrival, judging: Judging): false | Promise<boolean> {
    const { id, held, request, session, isPersons, at } = arrival;
    const { cause, action, classification } = judging;
    const sameAs = `${held.tab} ${outlineText(request.outline)}`;
    const waiting = this.inTab(held.tab);
    const twins = waiting.filter((each) => each.sameAs === sameAs);
    const isDistinct = twins[0] !== undefined && at - twins[0].at < BURST_MS;
    const kin = waiting.filter((each) => each.cause.id === cause.id);
    const first = kin[0]?.batch ?? at;
    const late = kin.filter(
      (each) => each.batch !== first && each.request.outline.route === request.outline.route,
    );
    if (
      !isDistinct &&
      twins.filter((each) => each.at - (twins[0]?.at ?? 0) >= BURST_MS).length >= MOST_BEHIND
    )
      return false;
    if (late.length >= MOST_BEHIND && at - first >= BATCH_MS) return false;
    const last = kin.at(-1)?.batch ?? at;
    const batch = at - last < BATCH_MS ? last : at;
    const isAgentsDoing = cause.by === 'script' || (isAction(cause) && isAtOnce(cause, at));
    const isRetry = action.kind === 'request' && action.cause?.by === 'retry';

    return new Promise((settle) => {
      this.byId.set(id, { ...arrival, ...judging, sameAs, marks: marksOf(request), batch, settle });
      const paused = {
        tab: held.tab,
        send: held.send,
        classification,
        isDistinct,
        isPersons,
        group: `requests ${held.tab} ${cause.id}`,
        batch: `requests ${batch}`,
        mayBeKept: held.request.via !== 'document' && !isGetting(held.request),
        isUnprompted: judging.isUnprompted ?? (isRetry && !isAgentsDoing),
      };
      const granted = judging.isGranted ? action : undefined;
      this.gate().lifecycle.propose(
        {
          id,
          session,
          action,
          sameAs,
          version: 0,
          request: paused,
          granted,
          inClear: () => revealed(action, held),
        },
        judging.ending,
      );
    });
  }

  /** Gives what to remember of a request that the page may try again. */
  ended({ id, request: paused }: PendingAction, record: ActionRecord): Unsent | undefined {
    const ended = this.byId.get(id);
    if (!ended) return undefined;
    this.byId.delete(id);
    const { outcome, cause, reason, because, session, at } = record;
    ended.settle(wasAllowed(outcome));
    const isTwinOfOneThatLeft = outcome === 'withdrawn' && because.step === 'repeat';
    if (wasAllowed(outcome) || isTwinOfOneThatLeft || ended.isNotKept || !paused?.mayBeKept)
      return undefined;
    return {
      ...ended.marks,
      origin: ended.held.place.origin,
      tab: ended.held.tab,
      session,
      causeId: ended.cause.id,
      deed: deedOf(ended.cause),
      ending: { outcome, cause, reason, because },
      isGranted: cause === 'aborted' && record.allowedAs !== undefined,
      endedAt: at,
      seenAt: at,
      askedPersonAt: ended.isPersons ? at : undefined,
    };
  }

  withdraw(tab: TabKey, cause: EndCause): void {
    // A beacon is meant to outlive its page.
    const ending = this.inTab(tab).filter(
      ({ held }) => cause !== 'navigated' || held.request.via !== 'beacon',
    );
    if (ending.length)
      this.gate().withdraw((pending) => ending.some(({ id }) => id === pending.id), cause);
  }
}
