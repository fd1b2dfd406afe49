import { EventEmitter } from 'node:events';
import type { WebSocket } from 'ws';
import type { Action } from '../../model/action';
import { ActionRecord } from '../../model/record';
import { isSignIn } from '../../policy/for-person';
import type { TrackedAction } from '../actions/tracked-action';
import type { RelayProposal, TrackedActions } from '../actions/tracked-actions';
import type { WorkerLink } from '../actions/worker-link';
import {
  type AgentEndpoint,
  type Ended,
  type EndpointEvents,
  type EndpointOptions,
  NO_SITE_OPEN,
} from '../api';
import { newLifetime, onEnd } from '../cdp/waiting';
import type { SharedTabs } from '../person/shared-tabs';
import type { TakeOvers } from '../person/take-overs';
import type { AgentSession, SessionEndpoint } from './session';

/** Serves a client's socket until `lifetime` aborts. `close` then lets go of the browser. */
type Connect = (session: AgentSession, lifetime: AbortSignal) => { close(): Promise<void> };

export class OpenEndpoint
  extends EventEmitter<EndpointEvents>
  implements AgentEndpoint, SessionEndpoint
{
  pauses = true;
  isBatching = false;
  failsOnDialog = false;
  isLooking = false;
  private readonly life = newLifetime();
  /** Aborts as soon as the endpoint begins to close. */
  readonly lifetime = this.life.signal;
  private shared: AgentSession | undefined;
  private readonly sessions = new Set<AgentSession>();
  /** Each resolves when its connection has been cleared away. */
  private readonly sockets = new Map<WebSocket, Promise<void>>();

  constructor(
    private readonly worker: Pick<WorkerLink, 'ask' | 'call' | 'isUp'>,
    private readonly actions: TrackedActions,
    private readonly newSession: (endpoint: SessionEndpoint, client?: string) => AgentSession,
    readonly options: EndpointOptions,
    readonly endpoint: string,
    taken: Pick<TakeOvers, 'on' | 'off' | 'some'>,
    private readonly shares: Pick<SharedTabs, 'join' | 'leave'> | undefined,
  ) {
    super();
    const follow = () =>
      this.emit(
        'taken',
        taken.some(({ drivers }) => [...this.sessions].some((each) => drivers.has(each))),
      );
    taken.on('changed', follow);
    onEnd(this.lifetime, () => taken.off('changed', follow));
    shares?.join(options);
  }

  accept(socket: WebSocket, client: string | undefined, connect: Connect): Promise<void> {
    const { oneSession } = this.options;
    const session = oneSession ? this.sharedSession() : this.openSession(client);
    if (oneSession && client && session.who.client !== client) {
      session.who.client = client;
      void session.announce();
    }
    const life = newLifetime();
    const connection = connect(session, life.signal);
    const cleared = new Promise((resolve) => socket.once('close', resolve)).then(async () => {
      life.abort();
      if (!oneSession) await this.closeSession(session);
      else if (this.sockets.size === 1) await this.withdraw(this.clientActions());
      await connection.close();
      this.sockets.delete(socket);
    });
    this.sockets.set(socket, cleared);
    return cleared;
  }

  propose(proposal: RelayProposal, signal?: AbortSignal): Promise<Ended> {
    const { actions } = this;
    const { tracked, ended } = actions.propose(
      this.sharedSession(),
      'endpoint',
      this.placed(proposal),
    );
    const withdraw = () => void this.withdraw([tracked]);
    if (signal?.aborted) withdraw();
    signal?.addEventListener('abort', withdraw, { once: true });
    return ended.finally(() => signal?.removeEventListener('abort', withdraw));
  }

  async isRestricted(action: Action): Promise<boolean> {
    const { worker } = this;
    await worker.isUp();
    const session = this.sharedSession().id;
    return (await worker.ask({ type: 'is-restricted', session, action }))?.answer !== false;
  }

  async decisions(take: boolean): Promise<ActionRecord[]> {
    const { worker } = this;
    await worker.isUp();
    const taken = await worker.ask({ type: 'decisions', session: this.sharedSession().id, take });
    const records = ActionRecord.array().safeParse(taken?.answer).data;
    if (!records) throw new Error('the decisions could not be read. Try again.');
    return records;
  }

  setPausing(on: boolean): void {
    this.pauses = on;
    if (on) return;
    for (const tracked of this.clientActions()) if (tracked.runner === 'page') tracked.quiet = true;
    this.actions.changes.notify();
  }

  setFailingOnDialog(on: boolean): void {
    this.failsOnDialog = on;
    this.actions.changes.notify();
  }

  setLooking(on: boolean): void {
    this.isLooking = on;
  }

  async batch(on: boolean): Promise<void> {
    this.isBatching = on;
    const { worker } = this;
    await Promise.all(
      [...this.sessions].map(({ id }) => worker.call({ type: 'batch', session: id, on })),
    );
  }

  async flush(): Promise<void> {
    await Promise.all([...this.sessions].map((session) => session.flush()));
  }

  async settled(): Promise<void> {
    const isStopped = (tracked: TrackedAction) =>
      tracked.runner === 'page' && tracked.tab?.isStopped;
    await this.actions.changes.until(() => this.clientActions().every(isStopped));
  }

  async withdrawAll(): Promise<void> {
    await this.flush();
    await this.withdraw(this.clientActions());
  }

  async close(): Promise<void> {
    this.life.abort();
    for (const socket of this.sockets.keys()) socket.terminate();
    await Promise.all([
      ...[...this.sessions].map((session) => this.closeSession(session)),
      ...this.sockets.values(),
    ]);
    await this.shares?.leave(this.options);
  }

  private placed(proposal: RelayProposal): RelayProposal {
    const { action } = proposal;
    if (!isSignIn(action)) return proposal;
    const tab = this.sharedSession().tabInUse();
    if (!tab?.place.origin.startsWith('http')) throw new Error(NO_SITE_OPEN);
    return { ...proposal, action: { ...action, place: tab.place }, handOver: tab.id };
  }

  private clientActions(): TrackedAction[] {
    const own = new Set<TrackedAction['session']>(this.sessions);
    return this.actions
      .all()
      .filter(({ session, runner }) => own.has(session) && runner !== 'endpoint');
  }

  private async withdraw(open: TrackedAction[]): Promise<void> {
    const { actions } = this;
    // The last first, so that none gets its turn because the one before it has gone.
    await Promise.all(open.toReversed().map((tracked) => actions.withdraw(tracked, 'cancelled')));
    await actions.expectEnd(open.filter((tracked) => !tracked.replaying));
  }

  private sharedSession(): AgentSession {
    this.shared ??= this.openSession();
    return this.shared;
  }

  private openSession(client?: string): AgentSession {
    const session = this.newSession(this, client);
    this.sessions.add(session);
    return session;
  }

  private async closeSession(session: AgentSession): Promise<void> {
    await session.close();
    this.sessions.delete(session);
  }
}
