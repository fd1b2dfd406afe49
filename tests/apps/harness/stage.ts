import type { Page } from 'puppeteer';
import { afterAll, beforeAll } from 'vitest';
import { Approvals } from '../../support/approvals';
import { type Chrome, launchChrome } from '../../support/chrome';
import { Extension } from '../../support/extension';
import { type StartedRelay, startCountersign } from '../../support/relay';

export type Way = 'without the gate' | 'with the extension alone' | 'through the relay';

export interface Stage {
  way: Way;
  chrome: Chrome;
  /** Where an agent connects. */
  endpoint: string;
  /** Absent without the gate, as is `approvals`. */
  extension: Extension;
  approvals: Approvals;
  /** Opens a tab through an agent, and gives the test's own view of it too. */
  watch<T>(open: () => Promise<T>): Promise<[T, Page]>;
}

/** One browser for the enclosing `describe`. */
export function stageFor(way: Way): Stage {
  let relay: StartedRelay | undefined;
  const stage = {
    way,
    async watch(open) {
      const { browser } = stage.chrome;
      const known = new Set(browser.targets());
      const opened = await open();
      const tab = await browser.waitForTarget(
        (target) =>
          target.type() === 'page' && target.url().startsWith('http') && !known.has(target),
      );
      return [opened, await tab.asPage()];
    },
  } as Stage;

  beforeAll(async () => {
    stage.chrome = await launchChrome({ extension: way === 'with the extension alone' });
    if (way === 'through the relay')
      relay = await startCountersign(['--connect', stage.chrome.endpoint]);
    stage.endpoint = relay?.endpoint ?? stage.chrome.endpoint;
    if (way === 'without the gate') return;
    stage.extension = await Extension.open(stage.chrome.browser);
    stage.approvals = new Approvals(stage.extension);
  });
  afterAll(async () => {
    await relay?.stop();
    await stage.chrome.close();
  });
  return stage;
}
