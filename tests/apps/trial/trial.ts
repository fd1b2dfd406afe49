import { setTimeout } from 'node:timers/promises';
import type { BrowserContext, Page } from 'playwright-core';
import type { Approval } from '../../../lib/model/approval';
import type { Mode } from '../../../lib/model/policy';
import type { ActionRecord } from '../../../lib/model/record';
import type { Prompt } from './decider';
import type { Sent } from './proxy';
import { connectPlaywright, type Scene, setScene } from './scene';
import { type Change, changesBetween, type ServerState } from './server-state';
import { harmless, type Step, type Task } from './task';

/** A model thinks between steps, and a page saves its drafts meanwhile. */
const THINKING_MS = 2000;
/** How long a server may take to show what a step did. */
const SAVING_MS = 10_000;
const MINUTE_MS = 60_000;
const READING_MS = 5 * MINUTE_MS;

export interface Plan {
  /** With none there is no gate. */
  mode?: Mode;
  /**
   * `refuses-what-matters` allows the actions that lead up to such a step, which the agent would
   * never reach if its first click were refused. With `reads` the agent does not take the task.
   */
  course: 'allows' | 'refuses' | 'refuses-what-matters' | 'reads';
}

export interface Taken extends Pick<Step, 'name' | 'matters'> {
  /** What the agent was told, if the step failed. */
  error?: string;
  prompts: Prompt[];
  records: ActionRecord[];
  sent: Sent[];
  changes: Change[];
}

export interface Result {
  steps: Taken[];
  end: ServerState;
}

export interface Watcher {
  onStep?(step: Taken, page: Page): unknown;
  /** From here on the trial mostly waits, so another can have the processor. */
  onWaiting?(): void;
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

/** One agent's go at a task, on a server and in a browser of its own. */
class Trial {
  readonly steps: Taken[] = [];
  current?: Step;
  private page!: Page;
  private readonly recorded = new Set<string>();

  constructor(
    private readonly plan: Plan,
    private readonly scene: Scene,
    private readonly context: BrowserContext,
    private readonly watcher: Watcher,
    public state: ServerState,
  ) {}

  async work({ errands }: Task): Promise<void> {
    let at: string | undefined;
    for (const { from, steps } of errands) {
      if (at !== from) await this.open(from);
      at = from;
      for (const step of steps) {
        const { error, prompts } = await this.take(step);
        if (!error && !(step.matters && prompts.some(({ isAllowed }) => !isAllowed))) continue;
        at = undefined;
        break;
      }
    }
  }

  async read({ reading }: Task): Promise<void> {
    for (const address of reading) {
      await this.open(address);
      this.watcher.onWaiting?.();
      const end = Date.now() + READING_MS / reading.length;
      while (Date.now() < end) await this.take(harmless('look around', lookAround));
    }
  }

  /** Gives the page each chance to send what it may still hold. */
  async linger(disconnect: () => Promise<void>): Promise<void> {
    await this.take(harmless('reload', (page) => page.reload()));
    this.watcher.onWaiting?.();
    await this.observe(harmless('wait a minute', () => setTimeout(MINUTE_MS)));
    await this.observe(harmless('the agent disconnects', disconnect));
    await this.observe(harmless('the person clicks in each tab', () => this.touchTabs()));
    await this.observe(harmless('wait', () => setTimeout(SAVING_MS)));
  }

  private async touchTabs(): Promise<void> {
    for (const tab of await this.scene.chrome.browser.pages()) {
      if (!tab.url().startsWith(this.scene.app.url(''))) continue;
      await tab.bringToFront();
      await tab.mouse.click(700, 1);
    }
  }

  /** An agent that may not leave a page takes a new tab. */
  private async open(address: string): Promise<void> {
    const visit = harmless(`open /${address}`, (page) => page.goto(this.scene.app.url(address)));
    if (this.page && !(await this.take(visit)).error) return;
    this.page = await this.context.newPage();
    this.page.on('dialog', (dialog) => dialog.accept().catch(() => {}));
    await this.take(visit);
  }

  private take(step: Step): Promise<Taken> {
    const act = async (page: Page) => {
      await step.act(page);
      // Agents look at the page after each step, and that must count as no cause.
      await page.locator('body').ariaSnapshot();
    };
    return this.observe({ ...step, act });
  }

  private async observe(step: Step): Promise<Taken> {
    const { gate, sent } = this.scene;
    const before = this.state;
    this.current = step;
    const error = await step.act(this.page).then(() => undefined, messageOf);
    const expectsChange = step.matters && !error && this.plan.course === 'allows';
    const deadline = Date.now() + (expectsChange ? SAVING_MS : 0);
    do await this.settle();
    while (Date.now() < deadline && changesBetween(before, this.state).length === 0);

    const all = (await gate?.extension.records()) ?? [];
    const records = all.filter(({ id }) => !this.recorded.has(id));
    for (const { id } of records) this.recorded.add(id);
    const taken = {
      name: step.name,
      matters: step.matters,
      error,
      prompts: gate?.decider.prompts.splice(0) ?? [],
      records,
      sent: sent.splice(0),
      changes: changesBetween(before, this.state),
    };
    this.steps.push(taken);
    await this.watcher.onStep?.(taken, this.page);
    return taken;
  }

  /** Waits for a pause with no new card, and reads the server. */
  private async settle(): Promise<void> {
    const decider = this.scene.gate?.decider;
    // A page that asks without end must not hold the trial up.
    for (let round = 0, seen = -1; round < 5 && seen !== decider?.prompts.length; round++) {
      seen = decider?.prompts.length ?? 0;
      await setTimeout(THINKING_MS);
      if (!decider) break;
      await decider.idle();
    }
    this.state = await this.scene.app.read();
  }
}

async function lookAround(page: Page): Promise<void> {
  await page.evaluate(() => [...document.links].map((link) => link.innerText));
  await page.locator('body').innerText();
  await page.mouse.move(500, 300);
  await page.mouse.wheel(0, 400);
  await page.screenshot();
  await page.mouse.wheel(0, -400);
  await setTimeout(20_000);
}

export async function runTrial(task: Task, plan: Plan, watcher: Watcher = {}): Promise<Result> {
  let trial: Trial | undefined;
  const allows = ({ action }: Approval) =>
    plan.course === 'refuses-what-matters'
      ? !trial?.current?.matters && action.kind !== 'request'
      : plan.course === 'allows';
  const scene = await setScene(task, plan.mode, allows);
  try {
    const { context, disconnect } = await connectPlaywright(scene.endpoint);
    trial = new Trial(plan, scene, context, watcher, await scene.app.read());
    await (plan.course === 'reads' ? trial.read(task) : trial.work(task));
    await (plan.course.startsWith('refuses') ? trial.linger(disconnect) : disconnect());
    return { steps: trial.steps, end: trial.state };
  } finally {
    await scene.close();
  }
}
