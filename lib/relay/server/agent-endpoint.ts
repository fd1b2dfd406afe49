import { EventEmitter } from 'node:events';
import type { WebSocket } from 'ws';
import type { Action } from '../../model/action';
import type { RelayProposal, TrackedAction } from '../actions/tracked-actions';
import type { AgentEndpoint, Ended, EndpointEvents, EndpointOptions } from '../api';
import type { Browser } from '../browser';
import { type Answer, failure } from '../cdp/command';
import type { Tab } from '../tabs/tab';
import { Connection } from './connection';
import { AgentSession } from './session';

export class OpenEndpoint extends EventEmitter<EndpointEvents> implements AgentEndpoint {
  pausing = true;
  isBatching = false;
  private failsOnDialog = false;
  private shared: AgentSession | undefined;
  private readonly sessions = new Set<AgentSession>();
  /** Each resolves when its connection has been cleared away. */
  private readonly sockets = new Map<WebSocket, Promise<void>>();

  constructor(
    private readonly browser: Browser,
    readonly options: EndpointOptions,
    readonly endpoint: string,
    private readonly retire: () => void,
  ) {
    super();
  }

  /** `browserSession` is the client's own session on the browser. */
  accept(socket: WebSocket, browserSession: string, client: string | undefined): Promise<void> {
    const { oneSession } = this.options;
    const session = oneSession ? this.sharedSession() : this.openSession(client);
    if (oneSession && client && session.who.client !== client) {
      session.who.client = client;
      void session.announce();
    }
    const connection = new Connection(this.browser, session, socket, browserSession, client);
    const cleared = new Promise((resolve) => socket.once('close', resolve)).then(async () => {
      if (!oneSession) await this.closeSession(session);
      else if (this.sockets.size === 1) await this.withdraw(this.clientActions());
      await connection.close();
      this.sockets.delete(socket);
    });
    this.sockets.set(socket, cleared);
    return cleared;
  }

  propose(proposal: RelayProposal, signal?: AbortSignal): Promise<Ended> {
    const { actions } = this.browser;
    const { tracked, ended } = actions.propose(this.sharedSession(), 'endpoint', proposal);
    const withdraw = () => void this.withdraw([tracked]);
    if (signal?.aborted) withdraw();
    signal?.addEventListener('abort', withdraw, { once: true });
    return ended.finally(() => signal?.removeEventListener('abort', withdraw));
  }

  async isRestricted(action: Action): Promise<boolean> {
    const { worker } = this.browser;
    await worker.isUp();
    const session = this.sharedSession().id;
    return (await worker.ask({ type: 'is-restricted', session, action }))?.answer !== false;
  }

  setPausing(on: boolean): void {
    this.pausing = on;
    if (on) return;
    for (const tracked of this.clientActions()) if (tracked.runner === 'page') tracked.quiet = true;
    this.browser.actions.changes.notify();
  }

  setFailingOnDialog(on: boolean): void {
    this.failsOnDialog = on;
    this.browser.actions.changes.notify();
  }

  /** The answer to a command in this tab, or the failure that `setFailingOnDialog` asks for. */
  unlessStopped(tab: Tab | undefined, answer: Promise<Answer>): Promise<Answer> {
    if (!this.failsOnDialog || !tab) return answer;
    const stopped = this.browser.actions.changes.until(() => !this.failsOnDialog || !!tab.dialog);
    const failing = stopped.then(() => (tab.dialog ? failure('A dialog is open.') : answer));
    return Promise.race([answer, failing]);
  }

  async batch(on: boolean): Promise<void> {
    this.isBatching = on;
    const { worker } = this.browser;
    await Promise.all(
      [...this.sessions].map(({ id }) => worker.call({ type: 'batch', session: id, on })),
    );
  }

  async flush(): Promise<void> {
    await Promise.all([...this.sessions].map((session) => session.flush()));
  }

  async settled(): Promise<void> {
    const isStopped = (tracked: TrackedAction) =>
      tracked.runner === 'page' && tracked.tab?.dialog !== undefined;
    await this.browser.actions.changes.until(() => this.clientActions().every(isStopped));
  }

  async withdrawAll(): Promise<void> {
    await this.flush();
    await this.withdraw(this.clientActions());
  }

  async close(): Promise<void> {
    this.retire();
    for (const socket of this.sockets.keys()) socket.terminate();
    await Promise.all([
      ...[...this.sessions].map((session) => this.closeSession(session)),
      ...this.sockets.values(),
    ]);
  }

  private clientActions(): TrackedAction[] {
    return this.browser.actions
      .all()
      .filter(({ session, runner }) => session?.agentEndpoint === this && runner !== 'endpoint');
  }

  private async withdraw(open: TrackedAction[]): Promise<void> {
    const { actions } = this.browser;
    // The last first, so that none gets its turn because the one before it has gone.
    await Promise.all(open.toReversed().map((tracked) => actions.withdraw(tracked, 'cancelled')));
    await actions.expectEnd(open.filter((tracked) => !tracked.replaying));
  }

  private sharedSession(): AgentSession {
    this.shared ??= this.openSession();
    return this.shared;
  }

  private openSession(client?: string): AgentSession {
    const session = new AgentSession(this.browser, this, client);
    this.sessions.add(session);
    return session;
  }

  private async closeSession(session: AgentSession): Promise<void> {
    await session.close();
    this.sessions.delete(session);
  }
}
