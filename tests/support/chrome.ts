import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import puppeteer, { type Browser, type Page } from 'puppeteer';
import { findBrowser } from '../../lib/host/find-browser';
import { ADDRESS_BAR_FEATURES } from '../../lib/host/launch';
import { EXTENSION_ID } from '../../lib/model/names';

export const EXTENSION_DIR = path.resolve(import.meta.dirname, '../../dist/chrome-mv3');
export const CLI = path.resolve(import.meta.dirname, '../../dist/cli.js');

export const extensionUrl = (page: string) => `chrome-extension://${EXTENSION_ID}/${page}`;

/** Each starts a process ahead of need, which a test seldom uses. */
const UNUSED_FEATURES = [...ADDRESS_BAR_FEATURES, 'SpareRendererForSitePerProcess'];

export interface ChromeOptions {
  /** False leaves the loading to `--connect`, or gives a browser with no gate. */
  extension?: boolean;
  /** False gives a browser that looks like a person's own. */
  webdriver?: boolean;
  /** An X display, for a browser with real windows. */
  display?: string;
  /** Kept at exit, so that the browser can be restarted. */
  profile?: string;
  showScrollbars?: boolean;
  args?: string[];
}

export interface Chrome {
  /** The test's own connection. */
  browser: Browser;
  endpoint: string;
  close(): Promise<void>;
}

export async function loadExtension(browser: Browser, dir: string): Promise<string> {
  const session = await browser.target().createCDPSession();
  const { id } = await session.send('Extensions.loadUnpacked', {
    path: dir,
    enableInIncognito: true,
  });
  await browser.waitForTarget((t) => t.type() === 'service_worker' && t.url().includes(id));
  await session.detach();
  return id;
}

/** Chrome forgets a request to close a tab if a navigation commits just then. */
export async function closeTab(page: Page): Promise<void> {
  while (!page.isClosed() && page.browser().connected)
    await Promise.race([page.close().catch(() => setTimeout(25)), setTimeout(1000)]);
}

export async function launchChrome(options: ChromeOptions = {}): Promise<Chrome> {
  const { extension = true, webdriver = true, display, args = [] } = options;
  const profile = options.profile ?? (await mkdtemp(path.join(tmpdir(), 'countersign-test-')));
  const browser = await puppeteer.launch({
    executablePath: findBrowser(),
    userDataDir: profile,
    headless: !display,
    enableExtensions: true,
    defaultViewport: null,
    // See `onSharedWorkers` in the relay.
    targetFilter: (target) => target.type() !== 'shared_worker',
    ignoreDefaultArgs: options.showScrollbars ? ['--hide-scrollbars'] : [],
    env: { ...process.env, ...(display && { DISPLAY: display }) },
    args: [
      '--enable-unsafe-extension-debugging',
      '--window-size=1280,900',
      `--disable-features=${UNUSED_FEATURES}`,
      '--disable-gpu',
      // With no GPU, the processor draws each frame of Chrome's own animations.
      '--force-prefers-reduced-motion',
      '--wm-window-animations-disabled',
      '--animation-duration-scale=0',
      '--disable-quic',
      '--disable-component-update',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...(webdriver ? [] : ['--disable-blink-features=AutomationControlled']),
      ...args,
    ],
  });
  if (extension) await loadExtension(browser, EXTENSION_DIR);
  return {
    browser,
    endpoint: browser.wsEndpoint(),
    async close() {
      await browser.close();
      if (!options.profile) await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
