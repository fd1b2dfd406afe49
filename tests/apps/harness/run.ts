import type { Page } from 'puppeteer';
import { expect } from 'vitest';
import { closeTab } from '../../support/chrome';
import type { Agent, Connection } from './agents';
import type { App, Step, Visit } from './flow';
import type { Stage } from './stage';

const REASON = 'Not in this app';

/** One agent's visit to an app, and the state that the app must be in by now. */
export class Run<State> {
  private readonly since = Date.now();

  private constructor(
    private readonly stage: Stage,
    private readonly visit: Visit<State>,
    private readonly agent: Agent,
    private readonly page: Page,
    private expected: State,
  ) {}

  static async start<State>(stage: Stage, connection: Connection, app: App<State>) {
    const visit = await app.visit(stage.chrome.browser);
    const [agent, page] = await stage.watch(() => connection.open(visit.url));
    const run = new Run(stage, visit, agent, page, app.begins);
    await run.settle('at the start');
    return run;
  }

  /** Takes each step without a look at the last, as a script does. */
  async hurry(steps: Step<State>[]): Promise<void> {
    for (const { act } of steps) await act(this.agent);
    await this.settle('at the end', ...steps);
  }

  async take(step: Step<State>): Promise<void> {
    await step.act(this.agent);
    await this.settle(`after ${step.act}`, step);
  }

  async allow(step: Step<State>): Promise<void> {
    if (!step.asks) return this.take(step);
    const { told } = await this.propose(step);
    expect(await this.stage.approvals.allow(), `${step.act}`).toMatchObject({ outcome: 'allowed' });
    expect(await told, `what ${step.act} threw`).toBeUndefined();
    await this.settle(`after ${step.act}`, step);
  }

  async refuse(step: Step<State>): Promise<void> {
    await this.propose(step);
    await this.stage.approvals.refuse(REASON);
    await this.expectUnchanged(`after refusing ${step.act}`);
  }

  /** The kind and the outcome of everything that the gate has recorded, once nothing waits. */
  async outcomes(): Promise<string[]> {
    expect((await this.stage.approvals.open()).map(({ action }) => action)).toEqual([]);
    return (await this.records()).map(({ action, outcome }) => `${action.kind} ${outcome}`);
  }

  /** Prints what the gate made of the visit, which usually explains a failure. */
  async explain(): Promise<void> {
    if (this.stage.way === 'without the gate') return;
    const open = (await this.stage.approvals.open()).map((each) => ({ ...each, outcome: 'waits' }));
    const lines = [...(await this.records()), ...open].map(
      ({ outcome, action: { place, ...deed } }) => `${outcome} ${JSON.stringify(deed)}`,
    );
    console.error(lines.join('\n'));
  }

  close(): Promise<void> {
    return closeTab(this.page);
  }

  private async records() {
    const records = await this.stage.extension.records();
    return records.filter(({ proposedAt }) => proposedAt >= this.since);
  }

  private async propose(step: Step<State>) {
    // Through the relay the call lasts until the decision.
    const told = step.act(this.agent).then(
      () => undefined,
      (error: Error) => error.message,
    );
    const { action } = await this.stage.approvals.next();
    expect(action, `${step.act}`).toMatchObject({ kind: step.asks });
    await this.expectUnchanged(`while ${step.act} waits`, step.hovering);
    return { told };
  }

  private async expectUnchanged(when: string, but?: Partial<State>): Promise<void> {
    // Editors and React draw what they have heard by the next frame.
    await this.page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
    expect(await this.visit.read(this.page), when).toEqual({ ...this.expected, ...but });
  }

  private async settle(when: string, ...steps: Step<State>[]): Promise<void> {
    this.expected = Object.assign({}, this.expected, ...steps.map(({ changes }) => changes));
    await expect
      .poll(() => this.visit.read(this.page), {
        message: when,
      })
      .toEqual(this.expected);
  }
}
