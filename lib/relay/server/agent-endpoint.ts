import { EventEmitter } from 'node:events';
import type { WebSocket } from 'ws';
import type { Action } from '../../model/action';
import type { Proposal, Step } from '../actions/tracked-actions';
import type { Ended, Seat, SeatEvents, SeatOptions } from '../api';
import type { Browser } from '../browser';
import { type Answer, failure } from '../cdp/command';
import type { Tab } from '../tabs/tab';
import { Connection } from './connection';
import { AgentSession } from './session';

export class RelaySeat extends EventEmitter<SeatEvents> implements Seat {
  pausing = true;
  gathering = false;
  private failsOnDialog = false;
  private shared: AgentSession | undefined;
  private readonly sessions = new Set<AgentSession>();
  /** Each resolves when its connection has been cleared away. */
  private readonly sockets = new Map<WebSocket, Promise<void>>();

  constructor(
    private readonly browser: Browser,
    readonly options: SeatOptions,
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
      else if (this.sockets.size === 1) await this.withdraw(this.clientSteps());
      await connection.close();
      this.sockets.delete(socket);
    });
    this.sockets.set(socket, cleared);
    return cleared;
  }

  propose(proposal: Proposal, signal?: AbortSignal): Promise<Ended> {
    const { steps } = this.browser;
    const { step, ended } = steps.propose(this.sharedSession(), 'seat', proposal);
    const withdraw = () => void this.withdraw([step]);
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
    for (const step of this.clientSteps()) if (step.runner === 'page') step.quiet = true;
    this.browser.steps.changes.notify();
  }

  setFailingOnDialog(on: boolean): void {
    this.failsOnDialog = on;
    this.browser.steps.changes.notify();
  }

  /** The answer to a command in this tab, or the failure that `setFailingOnDialog` asks for. */
  unlessStopped(tab: Tab | undefined, answer: Promise<Answer>): Promise<Answer> {
    if (!this.failsOnDialog || !tab) return answer;
    const stopped = this.browser.steps.changes.until(() => !this.failsOnDialog || !!tab.dialog);
    const failing = stopped.then(() => (tab.dialog ? failure('A dialog is open.') : answer));
    return Promise.race([answer, failing]);
  }

  async gather(on: boolean): Promise<void> {
    this.gathering = on;
    const { worker } = this.browser;
    await Promise.all(
      [...this.sessions].map(({ id }) => worker.call({ type: 'gather', session: id, on })),
    );
  }

  async flush(): Promise<void> {
    await Promise.all([...this.sessions].map((session) => session.flush()));
  }

  async settled(): Promise<void> {
    const isStopped = (step: Step) => step.runner === 'page' && step.tab?.dialog !== undefined;
    await this.browser.steps.changes.until(() => this.clientSteps().every(isStopped));
  }

  async withdrawAll(): Promise<void> {
    await this.flush();
    await this.withdraw(this.clientSteps());
  }

  async close(): Promise<void> {
    this.retire();
    for (const socket of this.sockets.keys()) socket.terminate();
    await Promise.all([
      ...[...this.sessions].map((session) => this.closeSession(session)),
      ...this.sockets.values(),
    ]);
  }

  private clientSteps(): Step[] {
    return this.browser.steps
      .all()
      .filter(({ session, runner }) => session?.seat === this && runner !== 'seat');
  }

  private async withdraw(open: Step[]): Promise<void> {
    const { steps } = this.browser;
    // The last first, so that none gets its turn because the one before it has gone.
    await Promise.all(open.toReversed().map((step) => steps.withdraw(step, 'cancelled')));
    await steps.expectEnd(open.filter((step) => !step.replaying));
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
