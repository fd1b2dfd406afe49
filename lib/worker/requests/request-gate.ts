// Every request that is held, by the relay or by chrome.debugger, is decided here.
import type { Action, Place } from '../../model/action';
import type { ActionRecord, Covered } from '../../model/record';
import type { HeldRequest, TabEvent } from '../../model/request';
import type { ReadRequest } from '../../policy/requests/agreement';
import { blamed, decide, isUnprompted } from '../../policy/requests/decide';
import {
  followUpOf,
  learnFromCover,
  learnFromLeaving,
  learnFromPerson,
  learnFromYes,
} from '../../policy/requests/lessons';
import { carriedByScript, opensPage } from '../../policy/requests/opening';
import { isGetting, readRequest } from '../../policy/requests/read-request';
import {
  GRANT_MS,
  type Match,
  type RepeatFate,
  repeatByAgent,
  repeatByPerson,
} from '../../policy/requests/repeats';
import { isAction, OUTBOX_MS, type TabCause, TabHistory } from '../../policy/requests/tab-history';
import { type Unsent, UnsentRequests } from '../../policy/requests/unsent';
import { isAllowedNextTime, onlyReadsByRule } from '../core/assess';
import { unawaited } from '../core/background-work';
import type { Gatekeeper } from '../core/gatekeeper';
import type { PendingAction } from '../core/pending-action';
import type { Store, TabKey } from '../core/ports';
import { noRecentActions } from '../core/session-memory';
import type { LiveSession } from '../core/sessions';
import { CoveredRequests } from './covered-requests';
import { HeldTabs } from './held-tabs';
import { OpaqueSites } from './opaque-sites';
import { Readings } from './readings';
import { type Arrival, type Held, RequestActions } from './request-actions';
import { asRetry, type Release, RequestStops } from './request-stops';
import { Visits } from './visits';

const NOBODY: TabCause = { by: 'person', id: '', at: 0 };

export class RequestGate {
  /** Takes over a tab that the relay lets go of, if its page may still hold a change. */
  onHandOver: (targetId: string) => Promise<void> | void = () => {};
  onCovered: (session: LiveSession, covered: Covered) => void = () => {};
  private readonly tabs = new HeldTabs();
  readonly readings = new Readings(this.tabs);
  readonly visits: Visits;
  private readonly actions: RequestActions;
  private readonly stops: RequestStops;
  private readonly unsent: UnsentRequests;
  private readonly covered: CoveredRequests;
  private readonly opaque = new OpaqueSites();

  constructor(
    private readonly gate: () => Gatekeeper,
    private readonly store: Pick<Store, 'addRecord' | 'noteRequests' | 'remember'>,
    unsent: Unsent[],
    private readonly changed: () => void,
  ) {
    this.actions = new RequestActions(gate);
    this.stops = new RequestStops(gate, this.actions);
    this.visits = new Visits(gate, store, this.actions, this.readings.text);
    this.unsent = new UnsentRequests(unsent);
    this.covered = new CoveredRequests(store);
  }

  note(tab: TabKey, event: TabEvent, session?: string): void {
    if (event.type === 'closed') this.actions.withdraw(tab, 'tab-closed');
    if (event.type === 'navigated') this.actions.withdraw(tab, 'navigated');
    const history = this.tabs.get(tab);
    if (event.type === 'navigated' && event.url && history?.isPersons === false)
      this.visits.arrived(event.url, history, this.sessionFor({ tab }));
    this.tabs.note(tab, event, session);
    if (typeof tab === 'number' || this.driverOf(tab)) return;
    // No frame reports the person's input in a document that came after the agent left.
    if (event.type === 'navigated' && this.tabs.get(tab)) this.tabs.note(tab, { type: 'person' });
    this.changed();
  }

  /** A request that left unheld, from a document that no agent has touched. */
  noteUnheld(tab: TabKey, place: Place, held: HeldRequest): void {
    const history = this.tabs.get(tab);
    if (history?.isPersons) learnFromPerson(readRequest(held, place, history), history, Date.now());
  }

  /** Resolves to whether it left. Aborting the signal says that the page has given it up. */
  async judge(held: Held, signal?: AbortSignal): Promise<boolean> {
    const id = crypto.randomUUID();
    const admission = this.admit(id, held);
    if (typeof admission === 'boolean') return admission && held.send();
    const giveUp = () => this.gate().withdraw((pending) => pending.id === id, 'aborted');
    if (signal?.aborted) giveUp();
    signal?.addEventListener('abort', giveUp, { once: true });
    return admission.finally(() => signal?.removeEventListener('abort', giveUp));
  }

  /** `id` is that of the action which the request may become. */
  admit(id: string, held: Held): Release {
    const at = Date.now();
    if (held.request.isCommand) {
      const session = this.gate().sessions.get(held.session ?? '') ?? standIn();
      return this.visits.admit(id, held, new TabHistory(), session) ?? false;
    }
    const history = this.tabs.assume(held.tab, held.session);
    if (held.request.via === 'resource' && !history.looseScript) return true;
    if (opensPage(held.request) && !history.isPersons) {
      const admission = this.visits.admit(id, held, history, this.sessionFor(held));
      if (admission !== undefined) return admission;
    }
    const request = readRequest(held.request, held.place, history);
    const carries = carriedByScript(request, history, this.readings.text);
    if (carries.length > 0) request.action.carries = carries;
    const [match] = request.stated?.effect === 'read' ? [] : this.unsent.like(request, at);
    const { isPersons, latest = NOBODY } = history;
    const session = isPersons ? standIn(match?.unsent.session) : this.sessionFor(held, match);
    const arrival: Arrival = { id, held, request, session, isPersons, at };
    // A redirect is the site's answer to a change that has been judged.
    if (held.request.isRedirect && !isGetting(held.request))
      return isPersons || (this.stops.deny(arrival, history, latest, false) ?? true);
    if (
      match?.likeness === 'same' &&
      match.unsent.isGranted &&
      at - match.unsent.endedAt < GRANT_MS
    )
      return this.actions.propose(arrival, { ...asRetry(request, latest), isGranted: true });
    if (!isPersons) return this.admitAgents(arrival, history, latest, match);

    const waiting = request.stated?.effect !== 'read' && this.actions.waitingLike(request);
    if (waiting)
      return this.actions.propose(
        { ...arrival, session: waiting.session },
        blamed(request, waiting.cause, history),
      );
    const fate = match ? repeatByPerson(request, match, history.latest, at) : undefined;
    if (fate?.does === 'judge') return this.actions.propose(arrival, fate);
    if (fate?.does === 'repeat') return this.stops.repeat(arrival, fate.unsent, latest);
    learnFromPerson(request, history, at);
    return true;
  }

  /** The holder lets go of the tab. */
  release(tab: TabKey): void {
    this.actions.withdraw(tab, 'agent-left');
    this.tabs.forget(tab);
  }

  /** Whether the tab's page may still hold a change that nobody has allowed. */
  unsentIn(tab: TabKey): boolean {
    const now = Date.now();
    const history = this.tabs.get(tab);
    if (history?.looseCause(now) || this.actions.inTab(tab).length) return true;
    const navigatedAt = history?.navigatedAt ?? 0;
    return this.unsent
      .all()
      .some(
        (each) => each.tab === tab && (navigatedAt < each.seenAt || now - navigatedAt < OUTBOX_MS),
      );
  }

  /** The relay's session that drives the tab. */
  driverOf(tab: TabKey): string | undefined {
    const id = this.tabs.sessionOf(tab);
    return id && this.gate().sessions.get(id) ? id : undefined;
  }

  /** Whether all that the action would send can be held, and it would leave no change behind. */
  canTry(tab: TabKey, action: Action): boolean {
    const picksCell = action.kind === 'click' && !!action.target.isCell;
    return this.tabs.get(tab) !== undefined && (picksCell || !this.opaque.has(action.place.origin));
  }

  proposed(pending: PendingAction): void {
    this.tabs.proposed(pending);
  }

  running(pending: PendingAction, record: ActionRecord): void {
    const allowed = this.actions.get(pending.id);
    this.readings.running(pending, allowed?.held);
    if (!allowed) return void this.tabs.running(pending, record);
    if (pending.action.kind === 'navigate') return;
    const { held, request, cause } = allowed;
    this.lift(request);
    const history = this.tabs.get(held.tab);
    if (!history || history.isPersons) return;
    learnFromLeaving(request, history);
    if (record.outcome !== 'allowed') return;
    learnFromYes(request, history);
    if (cause.by === 'tried') cause.isSpent = true;
    // A script's requests each need their own yes.
    if (isAction(cause))
      history.noteRun(followUpOf(pending.id, pending.action, pending.classification, Date.now()));
  }

  ended(pending: PendingAction, record: ActionRecord): void {
    this.tabs.ended(pending, record);
    const unsent = this.actions.ended(pending, record);
    if (!unsent) return;
    this.unsent.add(unsent);
    this.save();
  }

  private admitAgents(
    arrival: Arrival,
    history: TabHistory,
    latest: TabCause,
    match?: Match,
  ): Release {
    const { held, request, session, at } = arrival;
    const reads = !request.action.carries && onlyReadsByRule(this.gate(), session, request.action);
    const isOwn = isUnprompted(request, history, reads);
    const denied =
      match?.likeness === 'same' ? undefined : this.stops.deny(arrival, history, latest, isOwn);
    if (denied !== undefined) return denied;
    if (reads || (isOwn && (!match || match.likeness === 'same-route'))) return true;

    const alone = decide(request, history, latest, at);
    const waiting = alone.does !== 'judge' && this.actions.waitingLike(request);
    const own = waiting ? blamed(request, waiting.cause, history) : alone;
    const occasion = { tab: held.tab, session: session.who.id, latest, now: at };
    // The person has since allowed the parked twin, and the agent is doing it again.
    const isPermitted =
      match &&
      own.does === 'judge' &&
      own.cause.at >= match.unsent.endedAt &&
      isAllowedNextTime(this.gate(), session, own);
    const fate: RepeatFate =
      match && !isPermitted ? repeatByAgent(request, match, own, occasion) : own;
    if (!isGetting(held.request)) this.opaque.note(request, fate.does === 'repeat');
    if (fate.does === 'repeat') return this.stops.repeat(arrival, fate.unsent, latest);
    if (fate.does === 'judge') {
      if (this.gate().sessions.get(session.who.id)) return this.actions.propose(arrival, fate);
      const ending = { outcome: 'withdrawn', cause: 'agent-left' } as const;
      return match?.likeness !== 'same' && this.actions.propose(arrival, { ...fate, ending });
    }
    const stopped =
      fate.does === 'cover'
        ? this.stops.despiteCover(arrival, fate.cause)
        : this.stops.deny(arrival, history, latest, true);
    if (stopped !== undefined) return stopped;
    if (fate.does === 'cover') {
      const covered =
        learnFromCover(request, fate.cause, history, at) &&
        this.covered.note(fate.cause, request.action);
      if (covered) this.onCovered(session, this.gate().secrets.mask(covered));
      if (fate.cause.byPerson) this.lift(request);
    } else if (fate.isPoll) history.polls.learn(request.outline);
    learnFromLeaving(request, history);
    return true;
  }

  /** What this request carries has now been allowed. */
  private lift(request: ReadRequest): void {
    const lifted = this.unsent
      .like(request, Date.now())
      .filter(({ likeness }) => likeness !== 'same-route');
    if (this.unsent.remove((each) => lifted.some(({ unsent }) => unsent === each))) this.save();
  }

  private save(): void {
    unawaited(this.store.remember('unsent', this.unsent.all()));
    this.changed();
  }

  private sessionFor({ tab }: Pick<Held, 'tab'>, match?: Match): LiveSession {
    const { sessions } = this.gate();
    const id = this.tabs.sessionOf(tab);
    if (id === undefined) return standIn(match?.unsent.session);
    // A spell of supervision has no session until its first action.
    return sessions.get(id) ?? (typeof tab === 'number' ? sessions.open({ id }) : standIn({ id }));
  }
}

/** For a request that no agent is waiting on. */
function standIn(who: LiveSession['who'] = { id: crypto.randomUUID() }): LiveSession {
  return { who, recent: noRecentActions() };
}
