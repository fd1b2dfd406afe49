import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import puppeteer, { type Browser } from 'puppeteer';
import { findBrowser } from '../../lib/host/find-browser';
import type { Desktop } from './desktop';
import { until } from './person';

/** Chrome ignores a click that comes soon after its question appears, or after another click. */
const CLICK_GAP_MS = 900;

export interface OwnChrome {
  /** Answers Chrome's question. Nothing shows when it is on screen, so this tries until `asking` ends. */
  answer<T>(choice: 'allow' | 'cancel', asking: Promise<T>): Promise<T>;
  /** The person's own connection, which Chrome asks about like any other. */
  connect(): Promise<Browser>;
  close(): Promise<void>;
}

/** Where a command with these variables looks for the person's browser, and nowhere else. */
export const homeIn = (folder: string) => ({
  HOME: folder,
  XDG_CONFIG_HOME: path.join(folder, 'config'),
});

/** Chrome as a person starts it, with debugging turned on in its settings and by no switch. */
export async function startOwnChrome(
  desktop: Desktop,
  folder: string,
  url = 'about:blank',
): Promise<OwnChrome> {
  const profile = path.join(folder, 'config/chromium');
  const portFile = path.join(profile, 'DevToolsActivePort');
  const settings = { devtools: { remote_debugging: { 'user-enabled': true } } };
  if (mkdirSync(profile, { recursive: true }))
    writeFileSync(path.join(profile, 'Local State'), JSON.stringify(settings));
  rmSync(portFile, { force: true });
  const switches = [
    `--user-data-dir=${profile}`,
    '--no-first-run',
    '--disable-gpu',
    '--disable-background-networking',
    '--disable-component-update',
    '--password-store=basic',
    '--window-size=1100,800',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const env = { ...process.env, ...homeIn(folder), DISPLAY: desktop.display };
  const child = spawn(findBrowser(), [...switches, url], { env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  const endpoint = await until('the debugging port', async () => {
    const [port, route] = readIfThere(portFile).split('\n');
    return route ? `ws://127.0.0.1:${port}${route}` : undefined;
  });
  const answer: OwnChrome['answer'] = async (choice, asking) => {
    const ended = Promise.allSettled([asking]);
    while (!(await Promise.race([ended, setTimeout(CLICK_GAP_MS)])))
      await (choice === 'allow' ? desktop.clickFromTop(159, 306) : desktop.press('Escape')).catch(
        () => {},
      );
    return asking;
  };
  return {
    answer,
    connect: () =>
      answer('allow', puppeteer.connect({ browserWSEndpoint: endpoint, defaultViewport: null })),
    async close() {
      child.kill('SIGINT');
      await exited;
    },
  };
}

function readIfThere(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
