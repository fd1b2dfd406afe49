import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { type ActionRecord, wasAllowed } from '../../model/record';
import type { RelayCall, WorkerEvent } from '../../model/relay-messages';
import { tellAgent } from '../../policy/tell-agent';
import { Changes, deferred, onEnd, Recent } from '../cdp/waiting';
import type { ActingSession, ActionTab, Ended, TrackedAction, Waiting } from './tracked-action';
import type { WorkerLink } from './worker-link';

type Call<Type> = Extract<RelayCall, { type: Type }>;
export interface RelayProposal extends Omit<Call<'propose'>, 'type' | 'id' | 'session' | 'digest'> {
  /** The unmasked values, which tell it from an action that reads alike. They stay in the relay. */
  exact?: unknown;
}

export const GATE_IS_DOWN =
  'Interrupted: the action was not done, because the gate stopped answering. Read the page again, and repeat the action only if it is still needed.';

const MAY_HAVE_RUN =
  'Interrupted: the gate stopped answering, and the action may have reached the page. Read the page again, and repeat the action only if it is still needed.';

/** Every client's own time-out has passed by then, unless it was raised. */
const PATIENCE_MS = 30_000;
/** How long the worker gets for what it does at once. */
const PROMPT_MS = 5000;
/** How long a frame gets to say that it has lost the worker. */
const LOST_MS = 2000;

/** The open actions of every session. The worker judges them; this only follows what it says. */
export class TrackedActions {
  readonly changes = new Changes();
  private readonly sessions = new Map<string, ActingSession>();
  private readonly open = new Map<string, TrackedAction>();
  /** A frame and the worker are separate processes, so `ended` can overtake `held`. */
  private readonly past = new Recent<string, TrackedAction>(500);
  private readonly endings = new Map<string, (ended: Ended) => void>();
  /** Told to agents as interrupted. A worker that was only slow still holds them. */
  private givenUp: string[] = [];
  private readonly salt = randomBytes(16);

  constructor(private readonly worker: Pick<WorkerLink, 'on' | 'call' | 'isUp' | 'sessionIds'>) {
    worker.on('event', (event) => this.onEvent(event));
    worker.on('down', () => {
      for (const tracked of this.all()) {
        this.givenUp.push(tracked.id);
        if (tracked.runner === 'page') void this.hearFromFrame(tracked);
        else this.interrupt(tracked.id);
      }
    });
    worker.on('up', () => {
      for (const id of this.givenUp.splice(0)) void this.withdraw({ id }, 'cancelled');
      for (const session of this.sessions.values()) void session.announce();
    });
  }

  /** Follows the session's actions, and keeps it open in the worker, for as long as it lives. */
  addSession(session: ActingSession, lifetime: AbortSignal): void {
    this.sessions.set(session.id, session);
    this.worker.sessionIds.add(session.id);
    onEnd(lifetime, () => {
      this.sessions.delete(session.id);
      this.worker.sessionIds.delete(session.id);
    });
    void session.announce();
  }

  all(): TrackedAction[] {
    return [...this.open.values()];
  }

  /** A frame has swallowed an action, or a retry has joined one. */
  held(
    id: string,
    session: ActingSession | undefined,
    tab: ActionTab,
    document: AbortSignal,
  ): TrackedAction {
    const tracked = this.find(id);
    tracked.session ??= session;
    tracked.quiet = tracked.session?.pauses === false;
    if (!tracked.ended && !tracked.tab) {
      tracked.tab = tab;
      void this.changes
        .until(() => Boolean(tracked.ended), { signal: document })
        .then(() => this.expectEnd([tracked]));
    }
    this.changes.notify();
    return tracked;
  }

  propose(
    session: ActingSession,
    runner: TrackedAction['runner'],
    { exact, ...proposal }: RelayProposal,
    tab?: ActionTab,
  ): { tracked: TrackedAction; ended: Promise<Ended> } {
    const tracked: TrackedAction = {
      id: randomUUID(),
      runner,
      session,
      tab,
      action: proposal.action,
    };
    const ending = deferred<Ended>();
    this.open.set(tracked.id, tracked);
    this.endings.set(tracked.id, ending.resolve);
    const digest = createHmac('sha256', this.salt)
      .update(JSON.stringify([tab?.id, exact]))
      .digest('hex');
    void this.worker.isUp().then(async () => {
      if (tracked.ended) return;
      const call = {
        type: 'propose',
        id: tracked.id,
        session: session.id,
        digest,
        ...proposal,
      } as const;
      if (session.isClosed || !(await this.worker.call(call))) this.interrupt(tracked.id);
    });
    return { tracked, ended: ending.promise };
  }

  /** A request is paused. It becomes an action only if the worker says so. */
  request(
    session: ActingSession | undefined,
    tab: ActionTab | undefined,
    send: () => Promise<boolean>,
  ): TrackedAction {
    const quiet = session?.pauses === false;
    const tracked: TrackedAction = {
      id: randomUUID(),
      runner: 'network',
      session,
      tab,
      send,
      quiet,
    };
    this.open.set(tracked.id, tracked);
    return tracked;
  }

  /** The request was decided at once, and the agent has nothing to hear. */
  pass(tracked: TrackedAction): void {
    tracked.ended = true;
    this.open.delete(tracked.id);
    this.changes.notify();
  }

  /** Waits for as long as the client should, and gives the first rejection that it should hear. */
  async rejectionOf(actions: TrackedAction[]): Promise<string | undefined> {
    const isOver = (tracked: TrackedAction) =>
      tracked.ended || (tracked.quiet && tracked.waitingSince !== undefined);
    if (!(await this.changes.until(() => actions.every(isOver), { ms: PATIENCE_MS }))) {
      for (const tracked of actions) this.abandon(tracked);
      await this.changes.until(() => actions.every(isOver));
    }
    return actions.find((tracked) => tracked.rejection && !tracked.quiet)?.rejection;
  }

  abandon(tracked: TrackedAction): void {
    if (tracked.ended || tracked.abandoned) return;
    tracked.abandoned = true;
    void this.worker.call({ type: 'abandoned', id: tracked.id });
  }

  async withdraw({ id }: { id: string }, cause: Call<'withdraw'>['cause']): Promise<void> {
    await this.worker.isUp();
    await this.worker.call({ type: 'withdraw', id, cause });
  }

  /** For actions that the worker has reason to end now. Nobody is left waiting if it does not. */
  async expectEnd(actions: TrackedAction[]): Promise<void> {
    await this.changes.until(() => actions.every((tracked) => tracked.ended), { ms: PROMPT_MS });
    for (const tracked of actions) this.interrupt(tracked.id);
  }

  interrupt(id: string, isInDoubt = false): void {
    const tracked = this.find(id);
    if (tracked.ended) return;
    const { action, session } = tracked;
    const mayHaveRun = isInDoubt || tracked.isSent;
    if (!action || !session) {
      this.end(tracked, mayHaveRun ? MAY_HAVE_RUN : GATE_IS_DOWN);
      return;
    }
    const at = Date.now();
    const record: ActionRecord = {
      id,
      proposedAt: tracked.waitingSince ?? at,
      at,
      session: session.who,
      action,
      site: '',
      effect: 'unknown',
      evidence: { from: 'nothing' },
      because: { step: 'unjudged', text: 'the gate stopped answering' },
      outcome: 'interrupted',
      cause: mayHaveRun ? 'replay-failed' : 'worker-restarted',
    };
    this.onEnded({ type: 'ended', record, message: tellAgent(record) });
  }

  /** A dying worker may have just sent `run`. Only a frame's `lost` proves that the action did not. */
  private async hearFromFrame(tracked: TrackedAction): Promise<void> {
    await this.changes.until(() => Boolean(tracked.ended), { ms: LOST_MS });
    this.interrupt(tracked.id, true);
  }

  private find(id: string): TrackedAction {
    const known = this.open.get(id) ?? this.past.get(id);
    if (known) return known;
    const tracked: TrackedAction = { id, runner: 'page' };
    this.open.set(id, tracked);
    return tracked;
  }

  private onEvent(event: WorkerEvent): void {
    if (event.type === 'input') void this.replay(event);
    else if (event.type === 'send') void this.send(event.id);
    else if (event.type === 'waiting') this.onWaiting(event);
    else if (event.type === 'ended') this.onEnded(event);
    else if (event.type === 'covered') this.sessions.get(event.session)?.onCovered(event.covered);
    else if (event.type === 'visited') this.sessions.get(event.record.session.id)?.hear(event);
  }

  private onWaiting(event: Waiting): void {
    const tracked = this.find(event.id);
    if (tracked.ended) return;
    tracked.session ??= this.sessions.get(event.session);
    tracked.action = event.action;
    tracked.waitingSince ??= Date.now();
    tracked.session?.hear(event);
    this.changes.notify();
  }

  private onEnded(event: Ended): void {
    const { record, message, isUnprompted } = event;
    const tracked = this.find(record.id);
    if (tracked.ended) return;
    if (isUnprompted) tracked.quiet = true;
    (tracked.session ?? this.sessions.get(record.session.id))?.hear(event);
    this.endings.get(tracked.id)?.(event);
    this.end(tracked, wasAllowed(record.outcome) ? undefined : message);
  }

  private end(tracked: TrackedAction, rejection: string | undefined): void {
    Object.assign(tracked, {
      ended: true,
      rejection,
      action: undefined,
      tab: undefined,
      send: undefined,
    });
    this.open.delete(tracked.id);
    this.endings.delete(tracked.id);
    this.past.set(tracked.id, tracked);
    this.changes.notify();
  }

  private async send(id: string): Promise<void> {
    const tracked = this.open.get(id) ?? this.past.get(id);
    // Another relay on this browser may hold the request, and our no would overtake its yes.
    if (tracked?.runner !== 'network') return;
    tracked.isSent = true;
    const ok = (await tracked.send?.()) ?? false;
    await this.worker.call({ type: 'sent', id, ok });
  }

  private async replay({ id, commands }: Extract<WorkerEvent, { type: 'input' }>): Promise<void> {
    const tracked = this.find(id);
    await this.changes.until(() => Boolean(tracked.tab ?? tracked.ended), { ms: PROMPT_MS });
    const ok = (await tracked.tab?.replay(tracked, commands)) ?? false;
    await this.worker.call({ type: 'sent', id, ok });
  }
}
