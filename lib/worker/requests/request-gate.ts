// Every request that is held, by the relay or by chrome.debugger, is decided here.
import type { ActionOf, Place } from '../../model/action';
import type { Classification } from '../../model/effect';
import { LIMITS } from '../../model/limits';
import { parseUrl } from '../../model/plain-data';
import { type ActionRecord, mayHaveRun, wasAllowed } from '../../model/record';
import type { HeldRequest, TabEvent } from '../../model/request';
import type { Secret } from '../../model/value';
import { classify } from '../../policy/classify';
import { isHarmless } from '../../policy/effects/meaning';
import { leavesSite, type ReadRequest } from '../../policy/requests/agreement';
import {
  decide,
  isAtOnce,
  isGetting,
  isIdle,
  isUnprompted,
  readRequest,
} from '../../policy/requests/decide';
import { addressOf, isDraft } from '../../policy/requests/drafts';
import { outlineText } from '../../policy/requests/outline';
import {
  GRANT_MS,
  type Match,
  type RepeatFate,
  repeatByAgent,
  repeatByPerson,
} from '../../policy/requests/repeats';
import {
  type ActionCause,
  isAction,
  type TabCause,
  TabHistory,
} from '../../policy/requests/tab-history';
import { deedOf, marksOf, type Unsent, UnsentRequests } from '../../policy/requests/unsent';
import { denialFor, onlyReadsByRule } from '../core/assess';
import { unawaited } from '../core/background-work';
import type { Gatekeeper } from '../core/gatekeeper';
import { type Ending, type PendingAction, tabOf } from '../core/pending-action';
import type { Store, TabKey } from '../core/ports';
import { noRecentActions } from '../core/session-memory';
import type { LiveSession } from '../core/sessions';
import { CoveredRequests } from './covered-requests';
import { OpaqueSites } from './opaque-sites';

export interface Held {
  tab: TabKey;
  /** The agent's session in that tab, if there is one. */
  session?: string;
  place: Place;
  request: HeldRequest;
  /** Lets it leave. Resolves to false if the page has given it up. */
  send(): Promise<boolean>;
}

interface Asking {
  held: Held;
  request: ReadRequest;
  cause: TabCause;
  isPersons: boolean;
  /** It stands in the history for retries, or for what the site sends by itself. */
  isRepeat?: boolean;
  at: number;
  settle(left: boolean): void;
}

/** Equal requests this close together are meant, where later ones are retries. */
const BURST_MS = 100;
/** A page that has kept a request tries it again soon after it loads. */
const OUTBOX_MS = 60_000;
const NOBODY: TabCause = { by: 'person', id: '', at: 0 };

export class RequestGate {
  /** Takes over a tab that the relay lets go of, if its page may still hold a change. */
  onHandOver: (targetId: string) => void = () => {};
  private readonly histories = new Map<TabKey, TabHistory>();
  private readonly sessionOf = new Map<TabKey, string>();
  private readonly asking = new Map<string, Asking>();
  /** What each tab has already been denied once, and the scripts that have heard of a repeat. */
  private readonly told = new WeakMap<TabHistory | TabCause, Set<string>>();
  private readonly unsent: UnsentRequests;
  private readonly opaque = new OpaqueSites();
  private readonly covered: CoveredRequests;

  constructor(
    private readonly gate: () => Gatekeeper,
    private readonly store: Pick<Store, 'noteRequests' | 'remember'>,
    unsent: Unsent[],
    private readonly changed: () => void,
  ) {
    this.unsent = new UnsentRequests(unsent);
    this.covered = new CoveredRequests(store);
  }

  note(tab: TabKey, event: TabEvent, session?: string): void {
    if (session) this.sessionOf.set(tab, session);
    if (event.type === 'closed') {
      this.withdraw(tab, 'tab-closed');
      this.forget(tab);
    } else if (event.type === 'opened') {
      this.histories.set(tab, this.historyOf(event.opener, session).fork());
    } else {
      if (event.type === 'navigated') this.withdraw(tab, 'navigated');
      const history = this.histories.get(tab) ?? new TabHistory();
      // A frame also reports input where no request is held, and a new worker cannot tell whose a document was.
      const begins = typeof tab === 'number' ? /visit|reload/ : /visit|reload|script|person/;
      if (!this.histories.has(tab) && !begins.test(event.type)) return;
      this.histories.set(tab, history);
      history.note(event, crypto.randomUUID(), Date.now());
    }
  }

  /** A secret that an allowed action is typing, which requests must not show. */
  noteSecret(tab: TabKey, text: string, secret: Secret): void {
    this.histories.get(tab)?.noteSecret(text, secret);
  }

  /** A request that left unheld, from a document that no agent has touched. */
  noteUnheld(tab: TabKey, place: Place, held: HeldRequest): void {
    const history = this.histories.get(tab);
    if (history?.isPersons) this.learn(readRequest(held, place, history), history);
  }

  /** Resolves to whether it left. Aborting the signal says that the page has given it up. */
  async judge(held: Held, signal?: AbortSignal): Promise<boolean> {
    const id = crypto.randomUUID();
    const fate = this.admit(id, held);
    if (typeof fate === 'boolean') return fate && held.send();
    const giveUp = () => this.gate().withdraw((pending) => pending.id === id, 'aborted');
    if (signal?.aborted) giveUp();
    signal?.addEventListener('abort', giveUp, { once: true });
    return fate.finally(() => signal?.removeEventListener('abort', giveUp));
  }

  /** Whether it may leave at once. A promise means that it has become the action of this id. */
  admit(id: string, held: Held): boolean | Promise<boolean> {
    const now = Date.now();
    const history = this.historyOf(held.tab, held.session);
    const request = readRequest(held.request, held.place, history);
    const latest = history.latest ?? NOBODY;
    const [match] =
      isGetting(held.request) && request.stated?.effect === 'read'
        ? []
        : this.unsent.like(request, now);
    const isRead = request.stated?.effect === 'read';
    if (
      match?.likeness === 'same' &&
      match.unsent.isGranted &&
      now - match.unsent.endedAt < GRANT_MS
    )
      return this.propose(id, held, request, { ...this.asRetry(request, latest), granted: true });

    if (history.isPersons) {
      const fate: RepeatFate =
        match && !isRead ? repeatByPerson(request, match, latest, now) : { does: 'pass' };
      if (fate.does === 'pass') this.learn(request, history);
      return this.follow(id, held, request, fate, history);
    }
    const session = this.sessionFor(held, match);
    const reads = onlyReadsByRule(this.gate(), session, request.action);
    const isOwn = isUnprompted(request, history, reads);
    const denial = match?.likeness === 'same' ? undefined : this.denial(session, request, isOwn);
    if (denial) return this.deny(id, held, request, history, denial, isOwn);
    if (isOwn && (!match || match.likeness === 'same-route' || isRead || reads)) return true;
    if (!isGetting(held.request)) this.opaque.note(request, match?.likeness === 'same');
    const fate = decide(request, history, latest, now);
    return this.follow(
      id,
      held,
      request,
      match ? repeatByAgent(request, match, fate, latest, now) : fate,
      history,
    );
  }

  /** The holder lets go of the tab. */
  release(tab: TabKey): void {
    this.withdraw(tab, 'agent-left');
    this.forget(tab);
  }

  /** Whether the tab's page may still hold a change that nobody has allowed. */
  unsentIn(tab: TabKey): boolean {
    const now = Date.now();
    const history = this.histories.get(tab);
    if (history?.looseCause(now) || [...this.asking.values()].some(({ held }) => held.tab === tab))
      return true;
    const navigatedAt = history?.navigatedAt ?? 0;
    return this.unsent
      .all()
      .some(
        (each) => each.tab === tab && (navigatedAt < each.seenAt || now - navigatedAt < OUTBOX_MS),
      );
  }

  /** The relay's session that drives the tab. */
  driverOf(tab: TabKey): string | undefined {
    const id = this.sessionOf.get(tab);
    return id && this.gate().sessions.get(id) ? id : undefined;
  }

  /** Whether all that a click here would send can be held and read. */
  canTry(tab: TabKey, origin: string): boolean {
    return this.histories.has(tab) && !this.opaque.has(origin);
  }

  proposed(pending: PendingAction): void {
    const tab = pending.request ? undefined : tabOf(pending);
    if (tab !== undefined) this.histories.get(tab)?.noteProposal(Date.now());
  }

  running(pending: PendingAction, record: ActionRecord): void {
    const tab = tabOf(pending);
    if (tab === undefined) return;
    const { id, action, classification, session } = pending;
    const byPerson = record.outcome === 'allowed';
    const asking = this.asking.get(id);
    if (asking) return void this.allowed(asking, pending, byPerson);
    if (session.relay && pending.relayTab === undefined) return;
    const by = record.because.tried ? 'tried' : 'allowed';
    const history = session.relay ? this.historyOf(tab, session.who.id) : this.histories.get(tab);
    history?.noteRun({ by, id, action, classification, byPerson, at: Date.now() });
  }

  ended(pending: PendingAction, record: ActionRecord): void {
    const tab = tabOf(pending);
    const ran = wasAllowed(record.outcome);
    if (tab !== undefined)
      this.histories.get(tab)?.noteEnd(pending.id, ran || mayHaveRun(record), Date.now());
    const asking = this.asking.get(pending.id);
    if (!asking) return;
    this.asking.delete(pending.id);
    const isTwinOfOneThatLeft = record.outcome === 'withdrawn' && record.because.step === 'repeat';
    if (!ran && !isTwinOfOneThatLeft && !asking.isRepeat && pending.request?.mayBeKept)
      this.keep(asking, record);
    asking.settle(ran);
  }

  private follow(
    id: string,
    held: Held,
    request: ReadRequest,
    fate: RepeatFate,
    history: TabHistory,
  ) {
    if (fate.does === 'judge') return this.propose(id, held, request, fate);
    if (fate.does === 'repeat') return this.repeat(id, held, request, fate.unsent, history);
    if (fate.does === 'cover') this.cover(request, fate.cause, history);
    else if (fate.isPoll) history.polls.learn(request.outline);
    if (!history.isPersons) this.noteLeft(request, history);
    return true;
  }

  private cover(request: ReadRequest, cause: ActionCause, history: TabHistory): void {
    const { stated, action } = request;
    const isBare = !stated && !action.fields?.some(({ typed }) => typed);
    if (isBare && isIdle(cause, Date.now())) return void history.polls.learn(request.outline);
    if (stated ? !isHarmless(stated) : !isHarmless(cause.classification)) cause.isSpent = true;
    if (request.overwrites) history.acceptOverwrites(({ text }) => request.carries([text]));
    this.covered.note(cause, action);
  }

  private learn(request: ReadRequest, history: TabHistory): void {
    const isSpontaneous = !isAtOnce(history.latest ?? NOBODY, Date.now());
    if (isSpontaneous && !isGetting(request.held) && request.held.via !== 'document')
      history.polls.learn(request.outline);
  }

  private noteLeft({ held, action, outline }: ReadRequest, history: TabHistory): void {
    if (held.via === 'document') history.lastPost = outlineText(outline);
    if (isDraft(action) && held.method !== 'DELETE') history.noteWritten(addressOf(action));
  }

  private allowed(
    { held, request, cause }: Asking,
    pending: PendingAction,
    byPerson: boolean,
  ): void {
    const repeated = this.unsent
      .like(request, Date.now())
      .filter(({ likeness }) => likeness !== 'same-route');
    if (this.unsent.remove((each) => repeated.some(({ unsent }) => unsent === each))) this.save();
    const history = this.histories.get(held.tab);
    if (!history || history.isPersons) return;
    this.noteLeft(request, history);
    if (!byPerson) return;
    if (leavesSite(request.action)) history.partners.add(parseUrl(held.request.url)?.host ?? '');
    if (request.overwrites) history.acceptOverwrites(({ text }) => request.carries([text]));
    // A control often sends a second request when the first is answered. A script's each need their own yes.
    if (!isAction(cause)) return;
    const classification: Classification = { ...pending.classification, effect: 'write' };
    history.noteRun({
      by: 'allowed',
      id: pending.id,
      action: pending.action,
      classification,
      byPerson,
      at: Date.now(),
    });
  }

  private denial(
    session: LiveSession,
    { action, stated }: ReadRequest,
    isOwn: boolean,
  ): Ending | undefined {
    const because = denialFor(this.gate(), session, {
      action,
      classification: stated ?? classify(action),
    });
    // A deny rule stops actions and lets reads pass, unless it is about requests.
    const isAboutRequests = because?.rule?.methods ?? because?.rule?.kinds?.includes('request');
    if (
      !because ||
      (isOwn &&
        because.step === 'deny-rule' &&
        !(isAboutRequests && !isGetting({ ...action, via: 'fetch', body: undefined })))
    )
      return undefined;
    return { outcome: 'denied', because };
  }

  private deny(
    id: string,
    held: Held,
    request: ReadRequest,
    history: TabHistory,
    ending: Ending,
    isOwn: boolean,
  ) {
    const latest = history.latest ?? NOBODY;
    const isQuiet =
      isOwn &&
      held.request.via !== 'document' &&
      !(latest.by === 'script' && isAtOnce(latest, Date.now()));
    if (isQuiet && !this.isFirst(history, parseUrl(held.request.url)?.origin ?? '')) return false;
    const classification = request.stated ?? classify(request.action);
    const subject = { cause: latest, action: request.action, classification };
    return this.propose(id, held, request, { ...subject, ending, isQuiet, isRepeat: isOwn });
  }

  /** The page's retries fail unrecorded. A script that tries again hears the reason again. */
  private repeat(
    id: string,
    held: Held,
    request: ReadRequest,
    unsent: Unsent,
    history: TabHistory,
  ) {
    unsent.seenAt = Date.now();
    const cause = history.latest ?? NOBODY;
    const isScripts =
      cause.by === 'script' && cause.id !== unsent.causeId && cause.at >= unsent.endedAt;
    if (!isScripts || !isAtOnce(cause, Date.now()) || !this.isFirst(cause, String(unsent.whole)))
      return false;
    return this.propose(id, held, request, {
      ...this.asRetry(request, cause),
      ending: unsent.ending,
      isRepeat: true,
    });
  }

  private asRetry({ action, stated }: ReadRequest, cause: TabCause) {
    return {
      cause,
      action: { ...action, cause: { by: 'retry' as const } },
      classification: stated ?? classify(action),
    };
  }

  private propose(
    id: string,
    held: Held,
    request: ReadRequest,
    subject: {
      cause: TabCause;
      action: ActionOf<'request'>;
      classification: Classification;
      ending?: Ending;
      granted?: boolean;
      isQuiet?: boolean;
      isRepeat?: boolean;
    },
  ): Promise<boolean> {
    const { cause, action, classification, isRepeat } = subject;
    const { tab, send } = held;
    const now = Date.now();
    const isPersons = this.historyOf(tab).isPersons;
    const [match] = this.unsent.like(request, now);
    const session = isPersons ? this.standIn(match?.unsent.session) : this.sessionFor(held, match);
    const hasLeft = !isPersons && !this.gate().sessions.get(session.who.id);
    if (hasLeft && match?.likeness === 'same') return Promise.resolve(false);
    const sameAs = `${tab} ${outlineText(request.outline)}`;
    const isDistinct = [...this.asking].some(
      ([other, { at }]) => now - at < BURST_MS && this.gate().open.get(other)?.sameAs === sameAs,
    );
    const isTooLong = (held.request.body?.length ?? 0) > LIMITS.valueLength;
    return new Promise((settle) => {
      this.asking.set(id, { held, request, cause, isPersons, isRepeat, at: now, settle });
      const paused = {
        tab,
        send,
        classification,
        isDistinct,
        isPersons,
        group: `requests ${tab} ${cause.id}`,
        mayBeKept: held.request.via !== 'document' && !isGetting(held.request),
        isUnprompted: subject.isQuiet ?? (action.cause?.by === 'retry' && cause.by !== 'script'),
      };
      this.gate().lifecycle.propose(
        {
          id,
          session,
          action,
          sameAs,
          version: 0,
          request: paused,
          granted: subject.granted ? action : undefined,
          pastLimit: isTooLong
            ? `its body is longer than ${LIMITS.valueLength} characters`
            : undefined,
        },
        subject.ending ?? (hasLeft ? { outcome: 'withdrawn', cause: 'agent-left' } : undefined),
      );
    });
  }

  private keep({ held, request, cause, isPersons }: Asking, record: ActionRecord): void {
    const { outcome, reason, because, session, at } = record;
    this.unsent.add({
      ...marksOf(request),
      origin: held.place.origin,
      tab: held.tab,
      session,
      causeId: cause.id,
      deed: deedOf(cause),
      ending: { outcome, cause: record.cause, reason, because },
      isGranted: record.cause === 'aborted' && record.allowedAs !== undefined,
      endedAt: at,
      seenAt: at,
      askedPersonAt: isPersons ? at : undefined,
    });
    this.save();
  }

  private save(): void {
    unawaited(this.store.remember('unsent', this.unsent.all()));
    this.changed();
  }

  /** A tab that an agent drives, and of which nothing is known, may be acting on any script. */
  private historyOf(tab: TabKey, session?: string): TabHistory {
    const known = this.histories.get(tab);
    if (known) return known;
    const history = new TabHistory();
    if (!session) return history;
    history.note({ type: 'script' }, crypto.randomUUID(), 0);
    this.histories.set(tab, history);
    return history;
  }

  private sessionFor({ tab, session = this.sessionOf.get(tab) }: Held, match?: Match): LiveSession {
    const { sessions } = this.gate();
    // A spell of supervision has no session until its first action.
    if (session && typeof tab === 'number')
      return sessions.get(session) ?? sessions.open({ id: session });
    return (
      sessions.get(session ?? '') ??
      this.standIn(match?.unsent.session ?? (session ? { id: session } : undefined))
    );
  }

  /** For a request that no agent is waiting on. */
  private standIn(who: LiveSession['who'] = { id: crypto.randomUUID() }): LiveSession {
    return { who, recent: noRecentActions() };
  }

  private isFirst(owner: TabHistory | TabCause, what: string): boolean {
    const told = this.told.get(owner) ?? new Set();
    this.told.set(owner, told);
    return told.size < told.add(what).size;
  }

  private withdraw(tab: TabKey, cause: 'tab-closed' | 'navigated' | 'agent-left'): void {
    // A beacon is meant to outlive its page.
    const outlives = (id: string) =>
      cause === 'navigated' && this.asking.get(id)?.held.request.via === 'beacon';
    this.gate().withdraw(({ id, request }) => request?.tab === tab && !outlives(id), cause);
  }

  private forget(tab: TabKey): void {
    this.histories.delete(tab);
    this.sessionOf.delete(tab);
  }
}
