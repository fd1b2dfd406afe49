import { randomBytes } from 'node:crypto';
import type { EventEmitter } from 'node:events';
import type { Covered } from '../../model/record';
import type { Session } from '../../model/session';
import { AllowedOverrides } from '../actions/allowed-overrides';
import type { ActionTab, Ended, TrackedAction, Visited, Waiting } from '../actions/tracked-action';
import type { RelayProposal, TrackedActions } from '../actions/tracked-actions';
import { UntoldRequests } from '../actions/untold-requests';
import type { WorkerLink } from '../actions/worker-link';
import type { EndpointEvents, EndpointOptions } from '../api';
import type { Chrome } from '../cdp/chrome';
import { type Answer, failure } from '../cdp/command';
import { newLifetime, within } from '../cdp/waiting';
import type { Agent, TargetInfo } from '../hiding/targets';
import { InputQueue } from '../input/input-queue';
import { inputPorts } from '../input/tab-ports';
import { ScriptCalls } from '../scripts/script-calls';
import type { Driver } from '../tabs/driver';
import type { Tab } from '../tabs/tab';
import type { Tabs } from '../tabs/tabs';

/** How long a leaving agent's last actions get to be judged, since rules may allow them. */
const LAST_ACTIONS_MS = 2000;

/** What a session needs of its endpoint. */
export interface SessionEndpoint extends Pick<EventEmitter<EndpointEvents>, 'emit'> {
  readonly options: EndpointOptions;
  readonly pauses: boolean;
  readonly isBatching: boolean;
  readonly failsOnDialog: boolean;
  readonly isLooking: boolean;
}

/** One agent at work: a connection, or all the connections of an endpoint that shares one session. */
export class AgentSession implements Driver {
  readonly who: Session;
  readonly scripts = new ScriptCalls();
  readonly requests: UntoldRequests;
  readonly overrides: AllowedOverrides;
  readonly inputQueues = new Map<ActionTab, InputQueue>();
  /** It takes no new action, though its last ones may still be ending. */
  isClosed = false;
  /** Where it last went or acted. */
  currentTab: Tab | undefined;
  private readonly life = newLifetime();
  /** Aborts once the session's last action has ended. */
  readonly lifetime = this.life.signal;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly chrome: Chrome,
    private readonly worker: Pick<WorkerLink, 'call' | 'isUp'>,
    private readonly actions: TrackedActions,
    private readonly tabs: Pick<Tabs, 'all' | 'cover' | 'leave'>,
    private readonly endpoint: SessionEndpoint,
    client?: string,
  ) {
    const { agent, project, run } = endpoint.options;
    this.who = { id: randomBytes(8).toString('hex'), agent, project, run, client };
    this.requests = new UntoldRequests(actions);
    this.overrides = new AllowedOverrides(actions, this);
    actions.addSession(this, this.lifetime);
  }

  get id(): string {
    return this.who.id;
  }

  get agent(): Agent {
    return this.endpoint.options;
  }

  get pauses(): boolean {
    return this.endpoint.pauses;
  }

  get isLooking(): boolean {
    return this.endpoint.isLooking;
  }

  async announce(): Promise<void> {
    const { worker, endpoint } = this;
    const { unattended, policy, secrets = [] } = endpoint.options;
    const known = secrets.map((text, index) => {
      const slot = `${this.id} ${index}`;
      return { text, kind: 'key', slot, source: slot, isPersons: false } as const;
    });
    if (known.length) void worker.call({ type: 'secrets', secrets: known });
    void worker.call({ type: 'open-session', session: { ...this.who, unattended, policy } });
    if (endpoint.isBatching) await worker.call({ type: 'batch', session: this.id, on: true });
  }

  hear(event: Waiting | Ended | Visited): void {
    if (event.type === 'waiting') this.endpoint.emit('waiting', event);
    else if (event.type === 'visited') this.endpoint.emit('visited', event.record);
    else this.endpoint.emit('ended', event);
  }

  onCovered(covered: Covered): void {
    this.endpoint.emit('covered', covered);
  }

  onHeld(tracked: TrackedAction, tab: ActionTab): void {
    if (this.inputQueues.get(tab)?.takes(tracked)) return;
    this.scripts.caused(tab, () => this.actions.rejectionOf([tracked]));
  }

  onRequest(tracked: TrackedAction, tab: ActionTab, isDocument: boolean): void {
    if (this.scripts.caused(tab, () => this.actions.rejectionOf([tracked]), 'changing')) return;
    // The wrapper tells its model of every outcome by itself.
    if (!this.endpoint.options.oneSession) this.requests.add(tracked, tab, isDocument);
  }

  onDialog(ran: string[]): void {
    this.endpoint.emit('dialog', { ran });
  }

  cover(info: TargetInfo): Promise<Tab | undefined> {
    return this.tabs.cover(info, [this]);
  }

  /** The tab that its model takes to be open. */
  tabInUse(): Tab | undefined {
    const driven = this.tabs.all().filter((tab) => tab.drivers.has(this) && tab.top.hasFrames);
    return driven.find((tab) => tab === this.currentTab) ?? driven[0];
  }

  inputQueueIn(tab: Tab): InputQueue {
    const known = this.inputQueues.get(tab);
    if (known) return known;
    const queue = new InputQueue(this.actions, inputPorts(this.chrome, this.worker, this, tab));
    this.inputQueues.set(tab, queue);
    const forget = () => this.inputQueues.delete(tab);
    if (tab.lifetime.aborted) forget();
    else tab.lifetime.addEventListener('abort', forget, { signal: this.lifetime });
    return queue;
  }

  openActions(): TrackedAction[] {
    return this.actions.all().filter((tracked) => tracked.session === this);
  }

  judge(proposal: RelayProposal, tab?: ActionTab): Promise<string | undefined> {
    return this.actions.rejectionOf([this.actions.propose(this, 'relay', proposal, tab).tracked]);
  }

  /** The answer to a command in this tab, or the failure that `setFailingOnDialog` asks for. */
  async unlessStopped(tab: ActionTab | undefined, answer: Promise<Answer>): Promise<Answer> {
    const { endpoint } = this;
    if (!endpoint.failsOnDialog || !tab) return answer;
    const unanswered = new AbortController();
    const failing = this.actions.changes
      .until(() => !endpoint.failsOnDialog || tab.isStopped, unanswered)
      .then(() => (tab.isStopped ? failure('A dialog is open.') : answer));
    return Promise.race([answer, failing]).finally(() => unanswered.abort());
  }

  async flush(): Promise<void> {
    await Promise.all([...this.inputQueues.values()].map((queue) => queue.flush()));
  }

  close(): Promise<void> {
    this.closing ??= this.leave();
    return this.closing;
  }

  private async leave(): Promise<void> {
    const { actions, tabs, worker } = this;
    // What is still on its way would be taken for the person's once the tab is handed back.
    const driven = tabs.all().filter((tab) => tab.drivers.has(this));
    await within(LAST_ACTIONS_MS, Promise.all(driven.map((tab) => tab.caughtUp())));
    await within(LAST_ACTIONS_MS, this.flush());
    const allAsk = () => this.openActions().every((tracked) => tracked.waitingSince !== undefined);
    await actions.changes.until(allAsk, { ms: LAST_ACTIONS_MS });
    this.isClosed = true;
    await worker.call({ type: 'close-session', session: this.id });
    await actions.expectEnd(this.openActions());
    this.life.abort();
    await tabs.leave(this);
  }
}
