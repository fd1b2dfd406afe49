import { randomBytes } from 'node:crypto';
import type { Session } from '../../model/session';
import type { RelayProposal, TrackedAction } from '../actions/tracked-actions';
import type { Browser } from '../browser';
import { within } from '../cdp/waiting';
import { InputQueue } from '../input/input-queue';
import { ScriptCalls } from '../scripts/script-calls';
import type { Tab } from '../tabs/tab';
import type { OpenEndpoint } from './agent-endpoint';

/** How long a leaving agent's last actions get to be judged, since rules may allow them. */
const LAST_ACTIONS_MS = 2000;

/** One agent at work: a connection, or all the connections of an endpoint that shares one session. */
export class AgentSession {
  readonly who: Session;
  readonly scripts: ScriptCalls;
  readonly inputQueues = new Map<Tab, InputQueue>();
  isClosed = false;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly browser: Browser,
    readonly agentEndpoint: OpenEndpoint,
    client?: string,
  ) {
    const { agent, project, run } = agentEndpoint.options;
    this.who = { id: randomBytes(8).toString('hex'), agent, project, run, client };
    this.scripts = new ScriptCalls();
    browser.actions.sessions.set(this.id, this);
    void this.announce();
  }

  get id(): string {
    return this.who.id;
  }

  async announce(): Promise<void> {
    const { worker } = this.browser;
    const { unattended, policy } = this.agentEndpoint.options;
    void worker.call({ type: 'open-session', session: { ...this.who, unattended, policy } });
    if (this.agentEndpoint.isBatching)
      await worker.call({ type: 'batch', session: this.id, on: true });
  }

  inputQueueIn(tab: Tab): InputQueue {
    const queue = this.inputQueues.get(tab) ?? new InputQueue(this.browser, this, tab);
    if (!tab.isGone) this.inputQueues.set(tab, queue);
    return queue;
  }

  openActions(): TrackedAction[] {
    return this.browser.actions.all().filter((tracked) => tracked.session === this);
  }

  /** Proposes an action that the relay will run. */
  propose(proposal: RelayProposal, tab?: Tab): TrackedAction {
    return this.browser.actions.propose(this, 'relay', proposal, tab).tracked;
  }

  /** Proposes it and waits. Gives what to tell the agent if it may not run. */
  judge(proposal: RelayProposal, tab?: Tab): Promise<string | undefined> {
    return this.browser.actions.rejectionOf([this.propose(proposal, tab)]);
  }

  async flush(): Promise<void> {
    await Promise.all([...this.inputQueues.values()].map((queue) => queue.flush()));
  }

  close(): Promise<void> {
    this.closing ??= this.leave();
    return this.closing;
  }

  private async leave(): Promise<void> {
    const { actions, tabs, worker } = this.browser;
    // What is still on its way would be taken for the person's once the tab is handed back.
    const driven = tabs.all().filter((tab) => tab.drivers.has(this));
    await within(LAST_ACTIONS_MS, Promise.all(driven.map((tab) => tab.caughtUp())));
    await within(LAST_ACTIONS_MS, this.flush());
    const allAsk = () => this.openActions().every((tracked) => tracked.waitingSince !== undefined);
    await actions.changes.until(allAsk, LAST_ACTIONS_MS);
    this.isClosed = true;
    await worker.call({ type: 'close-session', session: this.id });
    await actions.expectEnd(this.openActions());
    actions.sessions.delete(this.id);
    await tabs.leave(this);
    this.inputQueues.clear();
  }
}
