import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer';
import { afterAll, afterEach, beforeAll, beforeEach, onTestFinished } from 'vitest';
import type { ActionRecord } from '../../lib/model/record';
import { Approvals } from './approvals';
import { type BarrierOptions, settledEffects } from './barrier';
import { type Chrome, type ChromeOptions, launchChrome } from './chrome';
import { Extension } from './extension';
import { Person, until } from './person';
import { type StartedRelay, startCountersign } from './relay';
import { type Site, startSite } from './site';

export interface Relayed {
  /** Its connection is the person's. */
  chrome: Chrome;
  relay: StartedRelay;
  site: Site;
  extension: Extension;
  approvals: Approvals;
  person: Person;
  /** What was recorded in this test. */
  records(): Promise<ActionRecord[]>;
  /** The names of the effects that the server has seen in this test. For polling. */
  effects(): string[];
  /** The same after a barrier. For saying that something did not happen. */
  settledEffects(options?: BarrierOptions): Promise<string[]>;
}

/** One browser for the file, which the test starts and passes to `countersign start --connect`. */
export function throughRelay(options: () => Promise<ChromeOptions> = async () => ({})): Relayed {
  let since = 0;
  const scene = {
    records: async () =>
      (await scene.extension.records()).filter(({ proposedAt }) => proposedAt >= since),
    effects: () => scene.site.hits.map(({ name }) => name),
    settledEffects: (options) => settledEffects(scene.chrome.browser, scene.site, options),
  } as Relayed;

  beforeAll(async () => {
    scene.site = await startSite();
    scene.chrome = await launchChrome({ ...(await options()), extension: false });
    scene.relay = await startCountersign(['--connect', scene.chrome.endpoint]);
    scene.extension = await Extension.open(scene.chrome.browser);
    scene.approvals = new Approvals(scene.extension);
    scene.person = new Person(scene.chrome.browser);
  });
  beforeEach(() => {
    scene.site.forget();
    since = Date.now();
  });
  afterEach(async () => {
    for (const { id, revision } of await scene.approvals.open()) {
      const decision = { type: 'refuse', reason: 'The test is over' } as const;
      await scene.extension.request({ type: 'decide', id, revision, decision });
    }
    const session = await scene.chrome.browser.target().createCDPSession();
    const { targetInfos } = await session.send('Target.getTargets');
    for (const { type, url, targetId } of targetInfos) {
      if (type !== 'page' || !/^(http|data)/.test(url)) continue;
      await session.send('Target.closeTarget', { targetId }).catch(() => {});
    }
    await session.detach();
    await until('an empty queue', async () =>
      (await scene.approvals.open()).length ? undefined : true,
    );
  });
  afterAll(async () => {
    await scene.relay?.stop();
    await Promise.all([scene.chrome?.close(), scene.site.close()]);
  });
  return scene;
}

export const connectPuppeteer = ({ relay }: Relayed, protocolTimeout?: number) =>
  puppeteer.connect({ browserWSEndpoint: relay.endpoint, defaultViewport: null, protocolTimeout });

export const connectPlaywright = ({ relay }: Relayed) => chromium.connectOverCDP(relay.endpoint);

/** A Puppeteer agent on a page with this markup, for one test. */
export async function puppeteerOn(scene: Relayed, html: string, protocolTimeout?: number) {
  const browser = await connectPuppeteer(scene, protocolTimeout);
  onTestFinished(() => browser.disconnect());
  const page = await browser.newPage();
  await page.goto(scene.site.page(html));
  return page;
}

/** A Playwright agent on a page with this markup, for one test. */
export async function playwrightOn(scene: Relayed, html: string) {
  const browser = await connectPlaywright(scene);
  onTestFinished(() => browser.close());
  const page = await (browser.contexts()[0] ?? (await browser.newContext())).newPage();
  await page.goto(scene.site.page(html));
  return page;
}

export interface FollowedCall {
  isOver: boolean;
  /** The error's message, or "done". */
  told: Promise<string>;
}

/** Follows an agent's call without waiting for it. */
export function follow(call: Promise<unknown>): FollowedCall {
  const followed: FollowedCall = {
    isOver: false,
    told: call
      .then(
        () => 'done',
        (error: Error) => error.message,
      )
      .finally(() => {
        followed.isOver = true;
      }),
  };
  return followed;
}
