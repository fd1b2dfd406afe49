import type { Page } from 'puppeteer';
import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';
import type { ActionRecord } from '../../lib/model/record';
import { Approvals } from './approvals';
import { fetchAfterTasks, passBarrier } from './barrier';
import { type Chrome, type ChromeOptions, closeTab, launchChrome } from './chrome';
import { Extension } from './extension';
import { Person, until } from './person';
import { type Site, startSite } from './site';

export interface Alone {
  chrome: Chrome;
  site: Site;
  extension: Extension;
  approvals: Approvals;
  person: Person;
  /** The agent's tab, new for each test unless the file keeps it. */
  page: Page;
  open(html: string): Promise<Page>;
  /** The names of the effects that the server has seen in this test, after a barrier. */
  effects(): Promise<string[]>;
  /** What was recorded in this test. */
  records(): Promise<ActionRecord[]>;
  /** Waits for the notice in the page to hold this text. */
  notice(holding: string): Promise<string>;
}

export interface AloneOptions extends ChromeOptions {
  /**
   * Spares each test a new window, which is a third of a short test's work. For files whose tests
   * begin with `open`, and leave nothing on the tab: no listener, emulation or key that is down.
   */
  keepsTab?: boolean;
}

/** One browser for the file, with the extension and no relay. Automation makes every tab supervised. */
export function extensionAlone(options?: AloneOptions): Alone {
  let since = 0;
  const alone = {
    async open(html) {
      await alone.page.goto(alone.site.page(html));
      return alone.page;
    },
    async effects() {
      const { page, chrome, site } = alone;
      const inEveryTab = () => passBarrier(chrome.browser, site);
      // A lone document needs only its own request, unless it is navigating or has closed.
      if (page.frames().length > 1) await inEveryTab();
      else await page.evaluate(fetchAfterTasks(site.url('effect.js'))).catch(inEveryTab);
      return site.hits.map(({ name }) => name);
    },
    records: async () =>
      (await alone.extension.records()).filter(({ proposedAt }) => proposedAt >= since),
    notice: (holding) =>
      until(`a notice with "${holding}"`, async () => {
        const text = await alone.page.evaluate(
          () => document.querySelector('[role=alert]')?.textContent,
        );
        return text?.includes(holding) ? text : undefined;
      }),
  } as Alone;

  beforeAll(async () => {
    [alone.chrome, alone.site] = await Promise.all([launchChrome(options), startSite()]);
    alone.extension = await Extension.open(alone.chrome.browser);
    alone.approvals = new Approvals(alone.extension);
    alone.person = new Person(alone.chrome.browser);
  });
  beforeEach(async () => {
    if (!alone.page || alone.page.isClosed())
      alone.page = await alone.chrome.browser.newPage({ type: 'window' });
    alone.site.forget();
    since = Date.now();
  });
  afterEach(async ({ task }) => {
    if (!options?.keepsTab || task.result?.state === 'fail') await closeTab(alone.page);
    // A navigation withdraws what the test left waiting.
    else if ((await alone.approvals.open()).length) await alone.open('');
    await until('an empty queue', async () =>
      (await alone.approvals.open()).length ? undefined : true,
    );
  });
  afterAll(() => Promise.all([alone.chrome.close(), alone.site.close()]));
  return alone;
}
