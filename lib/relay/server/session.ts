import { randomBytes } from 'node:crypto';
import type { Session } from '../../model/session';
import type { Proposal, Step } from '../actions/tracked-actions';
import type { Browser } from '../browser';
import { within } from '../cdp/waiting';
import { InputLane } from '../input/input-queue';
import { ScriptCalls } from '../scripts/script-calls';
import type { Tab } from '../tabs/tab';
import type { RelaySeat } from './agent-endpoint';

/** How long a leaving agent's last steps get to be judged, since rules may allow them. */
const LAST_STEPS_MS = 2000;

/** One agent at work: a connection, or all the connections of a seat that shares one session. */
export class AgentSession {
  readonly who: Session;
  readonly scripts: ScriptCalls;
  readonly lanes = new Map<Tab, InputLane>();
  isClosed = false;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly browser: Browser,
    readonly seat: RelaySeat,
    client?: string,
  ) {
    const { agent, project, run } = seat.options;
    this.who = { id: randomBytes(8).toString('hex'), agent, project, run, client };
    this.scripts = new ScriptCalls();
    browser.steps.sessions.set(this.id, this);
    void this.announce();
  }

  get id(): string {
    return this.who.id;
  }

  async announce(): Promise<void> {
    const { worker } = this.browser;
    const { unattended, policy } = this.seat.options;
    void worker.call({ type: 'open-session', session: { ...this.who, unattended, policy } });
    if (this.seat.gathering) await worker.call({ type: 'gather', session: this.id, on: true });
  }

  laneIn(tab: Tab): InputLane {
    const lane = this.lanes.get(tab) ?? new InputLane(this.browser, this, tab);
    if (!tab.isGone) this.lanes.set(tab, lane);
    return lane;
  }

  openSteps(): Step[] {
    return this.browser.steps.all().filter((step) => step.session === this);
  }

  /** Proposes an action that the relay will run. */
  propose(proposal: Proposal, tab?: Tab): Step {
    return this.browser.steps.propose(this, 'relay', proposal, tab).step;
  }

  /** Proposes it and waits. Gives what to tell the agent if it may not run. */
  judge(proposal: Proposal, tab?: Tab): Promise<string | undefined> {
    return this.browser.steps.refusalOf([this.propose(proposal, tab)]);
  }

  async flush(): Promise<void> {
    await Promise.all([...this.lanes.values()].map((lane) => lane.flush()));
  }

  close(): Promise<void> {
    this.closing ??= this.leave();
    return this.closing;
  }

  private async leave(): Promise<void> {
    const { steps, tabs, worker } = this.browser;
    // What is still on its way would be taken for the person's once the tab is handed back.
    const driven = tabs.all().filter((tab) => tab.drivers.has(this));
    await within(LAST_STEPS_MS, Promise.all(driven.map((tab) => tab.caughtUp())));
    await within(LAST_STEPS_MS, this.flush());
    const allAsk = () => this.openSteps().every((step) => step.waitingSince !== undefined);
    await steps.changes.until(allAsk, LAST_STEPS_MS);
    this.isClosed = true;
    await worker.call({ type: 'close-session', session: this.id });
    await steps.expectEnd(this.openSteps());
    steps.sessions.delete(this.id);
    await tabs.leave(this);
    this.lanes.clear();
  }
}
