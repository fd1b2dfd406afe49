import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer';
import { within } from '../../../lib/relay/cdp/waiting';
import type { Site } from '../site';
import type { Random } from './random';
import type { Stage } from './stage';
import { type Task, tokenFor, WAYS, wayOf } from './tasks';

/** The person answers within a second, and the clients' own time-outs are off. */
const HANG_MS = 25_000;
const TASKS_PER_PAGE = 4;
/** In a row, each with a new connection. */
const TRIES_TO_OPEN = 10;

export interface Attempt extends Task {
  agent: string;
  /** "done", or the error's message. */
  told: string;
  /** The relay was killed during the call. */
  lostRelay: boolean;
}

interface Client {
  goto(url: string): Promise<unknown>;
  perform(task: Task): Promise<unknown>;
}

/** `leave` is given the way to disconnect as soon as there is one. */
type Connect = (endpoint: string, leave: (how: () => Promise<void>) => void) => Promise<Client>;

const CLIENTS = {
  async playwright(endpoint, leave) {
    const browser = await chromium.connectOverCDP(endpoint, { timeout: 0 });
    leave(() => browser.close());
    const page = await (browser.contexts()[0] ?? (await browser.newContext())).newPage();
    page.setDefaultTimeout(0);
    return { goto: (url) => page.goto(url), perform: (t) => wayOf(t).playwright(page, t.token) };
  },
  async puppeteer(browserWSEndpoint, leave) {
    const browser = await puppeteer.connect({ browserWSEndpoint, defaultViewport: null });
    leave(() => browser.disconnect());
    const page = await browser.newPage({ type: 'window' });
    page.setDefaultTimeout(0);
    return { goto: (url) => page.goto(url), perform: (t) => wayOf(t).puppeteer(page, t.token) };
  },
} satisfies Record<string, Connect>;

/** A real client that tries each of its tasks once, and connects again whenever it has to. */
export class Agent {
  readonly attempts: Attempt[] = [];
  readonly hangs: string[] = [];
  /** The page that it is working in. */
  url: string | undefined;
  private client: Client | undefined;
  private leave: (() => Promise<void>) | undefined;

  constructor(
    readonly name: string,
    private readonly kind: keyof typeof CLIENTS,
    private readonly stage: Stage,
    private readonly site: Site,
    private readonly random: Random,
  ) {}

  /** `mayStart` gives the run its count of actions, and ends the work by saying no. */
  async work(mayStart: () => boolean): Promise<void> {
    for (let index = 0; ; index += TASKS_PER_PAGE) {
      const tasks = this.plan(index);
      const url = this.site.page(tasks.map((task) => wayOf(task).markup(task.token)).join('<p>'));
      // Rules cover the other site.
      await this.open(this.random.below(2) ? url : this.site.otherUrl(url.split('/').pop() ?? ''));
      for (const task of tasks) {
        const { client } = this;
        if (!client) break;
        if (!mayStart()) return void (await this.disconnect());
        const relay = this.stage.relay.process;
        const told = await this.outcomeOf(`${task.way} ${task.token}`, client.perform(task));
        this.attempts.push({ ...task, agent: this.name, told, lostRelay: relay.killed });
        if (!/^done$|Refused by the user|Expired:|Interrupted:/.test(told)) break;
      }
    }
  }

  /** Resolves to whether it was connected. */
  async disconnect(): Promise<boolean> {
    const { leave } = this;
    this.client = this.leave = undefined;
    if (leave) await this.outcomeOf('disconnect', leave());
    return leave !== undefined;
  }

  private plan(index: number): Task[] {
    const ways = Object.keys(WAYS) as Task['way'][];
    const tasks = Array.from({ length: TASKS_PER_PAGE }, (_, offset) => ({
      token: tokenFor(this.name, index + offset),
      way: this.random.pick(ways),
    }));
    return tasks.slice(0, tasks.findIndex((task) => wayOf(task).leavesPage) + 1 || undefined);
  }

  private async open(url: string): Promise<void> {
    const left = this.url;
    this.url = undefined;
    let told = '';
    for (let tries = 0; tries < TRIES_TO_OPEN; tries++) {
      await this.stage.ready;
      if (!this.client) {
        void this.stage.closeTarget('page', left).catch(() => {});
        await this.outcomeOf('connect', this.connect());
      }
      if (this.client) told = await this.outcomeOf(`open ${url}`, this.client.goto(url));
      if (told === 'done') {
        this.url = url;
        return;
      }
      // Another navigation was under way, and a try at once would cross this one in its turn.
      if (/interrupted by another|ERR_ABORTED/.test(told)) await delay(100 * (tries + 1));
      else await this.disconnect();
    }
    throw new Error(`${this.name} cannot get back to work: ${told}`);
  }

  private async connect(): Promise<void> {
    await this.disconnect();
    const connecting = CLIENTS[this.kind](this.stage.endpointOf(this.name), (how) => {
      this.leave = how;
    });
    // With its time-out off, Playwright can go on connecting to a process that has exited.
    const relayGone = this.stage.relay.exited.then(() => undefined);
    this.client = await Promise.race([connecting, relayGone]);
  }

  private async outcomeOf(what: string, call: Promise<unknown>): Promise<string> {
    const settled = call.then(
      () => 'done',
      (error: Error) => error.message,
    );
    const told = await within(HANG_MS, settled);
    if (process.env.TRACE)
      console.log(
        'TRACE',
        new Date().toISOString().slice(14),
        this.name,
        what,
        told?.slice(0, 130).replace(/\n/g, ' '),
      );
    if (told === undefined) this.hangs.push(`${this.name} (${this.kind}): ${what}`);
    return told ?? 'nothing';
  }
}
