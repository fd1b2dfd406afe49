import type { Action } from '../../model/action';
import type { Approval } from '../../model/approval';
import type { Permit } from '../../model/permit';
import type { Rule } from '../../model/policy';
import type { ActionRecord, EndCause } from '../../model/record';
import { classify } from '../../policy/classify';
import type { Saved } from '../../store/saved';
import { type JudgeContext, strictest } from './assess';
import { cardsOf, isInView } from './cards';
import { Halts } from './halts';
import { Ledger } from './ledger';
import { Lifecycle } from './lifecycle';
import type { Listener } from './listener';
import { type PendingAction, type Proposal, recordOf } from './pending-action';
import { PendingActions } from './pending-actions';
import { Permits } from './permits';
import type { Store } from './ports';
import { Preferences } from './preferences';
import { Rulebook } from './rulebook';
import { SecretKeeper } from './secret-keeper';
import { noRecentActions } from './session-memory';
import { type LiveSession, type SavedSession, Sessions } from './sessions';

export interface Restored extends Saved {
  sessions: SavedSession[];
  sessionRules: Rule[];
  permits: Permit[];
  relayed?: boolean;
}

/** The core, assembled, with the operations that reach across its parts. */
export class Gatekeeper implements JudgeContext {
  readonly open = new PendingActions();
  readonly secrets = new SecretKeeper();
  readonly sessions: Sessions;
  readonly rulebook: Rulebook;
  readonly permits: Permits;
  readonly preferences: Preferences;
  readonly halts: Halts;
  readonly lifecycle: Lifecycle;
  private batches = 0;

  constructor(
    private readonly store: Store,
    private readonly listener: Listener,
    { sessions, rules, sessionRules, permits, settings, unattendedRun, halts, relayed }: Restored,
    readonly canTry: JudgeContext['canTry'] = () => false,
  ) {
    const changed = () => {
      this.lifecycle.weighAgain();
      listener.changed();
    };
    this.sessions = new Sessions(store, sessions);
    this.rulebook = new Rulebook(store, [...rules, ...sessionRules], changed);
    this.permits = new Permits(store, permits, changed);
    this.preferences = new Preferences(store, settings, unattendedRun, changed);
    // Stop outlives the browser. A session and a run do not, so neither do their halts.
    const lasting = halts.filter(
      ({ session, left }) => !session || this.sessions.get(session.id) || (left && relayed),
    );
    this.halts = new Halts(store, lasting, changed);
    this.lifecycle = new Lifecycle(
      this.open,
      this,
      new Ledger(store, this, this.sessions),
      listener,
      this.secrets,
    );
    this.prunePermits();
  }

  approvals(): Approval[] {
    return this.secrets.mask(cardsOf(this.open, this.preferences));
  }

  /** An action that comes through the relay. One whose session is unknown gets the strictest. */
  proposeRelayed(sessionId: string, proposal: Omit<Proposal, 'session'>): void {
    const named = this.sessions.get(sessionId);
    // A confirm() is about what the action that opened it is about.
    const opener = this.open
      .all()
      .find(({ session, phase, frame }) => session === named && frame && phase === 'running');
    if (proposal.action.kind === 'dialog' && opener?.action.stakes)
      proposal.action.stakes = opener.action.stakes;
    if (named?.relay) {
      named.lapsed = false;
      return void this.lifecycle.propose({ ...proposal, session: named });
    }
    const candidates = this.sessions.all().filter(({ relay, lapsed }) => relay && !lapsed);
    const subject = { ...proposal, classification: classify(proposal.action) };
    const session = strictest(this, candidates, subject);
    if (session) return void this.lifecycle.propose({ ...proposal, session });
    const who = { id: sessionId || crypto.randomUUID() };
    const gone: LiveSession = { who, relay: { unattended: true }, recent: noRecentActions() };
    this.lifecycle.propose(
      { ...proposal, session: gone },
      { outcome: 'withdrawn', cause: 'agent-left' },
    );
  }

  withdraw(which: (pending: PendingAction) => boolean, cause: EndCause): void {
    this.lifecycle.endEach(this.open.all().filter(which), { outcome: 'withdrawn', cause });
  }

  windowClosed(): void {
    const shown = this.open.all().filter(isInView);
    this.lifecycle.endEach(shown, { outcome: 'expired', cause: 'window-closed' });
  }

  /** The client gave up on this action, which may have run a moment ago. */
  abandoned(id: string): void {
    const pending = this.open.get(id);
    if (pending) pending.abandoned = true;
    for (const { recent } of this.sessions.all())
      if (recent.previous?.id === id) recent.late = recent.previous;
    this.sessions.saveSoon();
  }

  batch(session: LiveSession, on: boolean): void {
    session.openBatch = on ? (session.openBatch ?? ++this.batches) : undefined;
    this.listener.changed();
  }

  /** Ends the session's actions and rules, but keeps its counts and halt in case its relay returns. */
  async lapse(session: LiveSession, cause: EndCause): Promise<void> {
    Object.assign(session, { lapsed: true, openBatch: undefined, retrying: false });
    this.withdraw((pending) => pending.session === session, cause);
    this.prunePermits();
    await Promise.all([this.rulebook.endSession(session.who.id), this.sessions.save()]);
  }

  async closeSession(id: string, cause: EndCause): Promise<void> {
    const session = this.sessions.get(id);
    if (!session) return;
    this.sessions.remove(id);
    const halt = this.halts.all().find((each) => each.session?.id === id);
    // Or else an agent could resume itself by connecting again.
    const outlives = halt && session.relay && session.who.run;
    await Promise.all([
      this.lapse(session, cause),
      outlives ? this.halts.add({ ...halt, left: true }) : this.halts.lift((each) => each === halt),
    ]);
  }

  /** Lifts the halts that sessions of this run, or of any, have left behind. */
  endRun(run?: string): Promise<void> {
    return this.halts.lift(({ left, session }) => !!left && (!run || session?.run === run));
  }

  prunePermits(): void {
    this.permits.prune((id) => {
      const session = this.sessions.get(id);
      return !!session && !session.lapsed;
    });
  }

  stop(): Promise<void> {
    return this.halts.add({ cause: 'stop', at: Date.now() });
  }

  /** Lifts one session's halt, or every halt. A resumed session has its whole budget again. */
  async resume(id?: string): Promise<void> {
    const lifted = this.halts.all().filter(({ session }) => id === undefined || session?.id === id);
    for (const halt of lifted) {
      const recent = halt.session && this.sessions.get(halt.session.id)?.recent;
      if (recent) Object.assign(recent, { actions: 0, sends: 0, blocked: [] });
    }
    await Promise.all([this.sessions.save(), this.halts.lift((halt) => lifted.includes(halt))]);
  }

  recordClosedFromOutside(spell: string, place: Action['place']): Promise<void> {
    const action: Action = { kind: 'close-tab', closes: 'tab', place };
    const blindSpot: ActionRecord['blindSpot'] = 'closed-from-outside';
    const facts = {
      id: crypto.randomUUID(),
      proposedAt: Date.now(),
      action,
      classification: classify(action),
      because: { step: 'unjudged', text: 'the tab was closed from outside the page' } as const,
      blindSpot,
    };
    const who = this.preferences.identify({ who: { id: spell } });
    return this.store.addRecord(
      recordOf(facts, who, { outcome: 'interrupted', cause: 'tab-closed' }),
    );
  }
}
