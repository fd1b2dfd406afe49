import { spawn } from 'node:child_process';
import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { pipeTransport, type Transport } from '../relay/cdp/transport';
import { codeOf, Failure } from './failure';
import { findBrowser } from './find-browser';

const EXIT_GRACE_MS = 10_000;
const PROFILE_IN_USE_CODE = 21;

const SWITCHES = [
  '--remote-debugging-pipe',
  '--enable-unsafe-extension-debugging',
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-search-engine-choice-screen',
  '--hide-crash-restore-bubble',
  // The approval window covers the agent's tab, which must keep running behind it.
  '--disable-backgrounding-occluded-windows',
  '--disable-background-timer-throttling',
  '--disable-renderer-backgrounding',
  // Clients count on these, since they pass them when they launch Chrome themselves.
  '--allow-pre-commit-input',
  '--disable-back-forward-cache',
  '--disable-dev-shm-usage',
  // No traffic but that of the pages.
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-domain-reliability',
  '--disable-sync',
];

const FEATURES_WITH_TRAFFIC = [
  'AutofillServerCommunication',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'Translate',
];

/** Chrome loads its address bar's popups as web pages for each window, even one that nobody sees. */
export const ADDRESS_BAR_FEATURES = [
  'PreloadTopChromeWebUI',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIOmniboxPopup',
];

export interface Launch {
  profile: string;
  headless: boolean;
}

export interface Launched {
  transport: Transport;
  /** Resolves once the browser's process has gone, with the cause unless it ended normally. */
  exited: Promise<Failure | undefined>;
  /** Closes the pipe, which makes Chrome exit, and resolves when none of its processes is left. */
  stop(): Promise<void>;
}

export const hasDisplay = (): boolean =>
  ['darwin', 'win32'].includes(process.platform) ||
  Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

export const switchesFor = ({ profile, headless }: Launch, asRoot: boolean): string[] => [
  ...SWITCHES,
  // Chrome heeds only the last such switch.
  `--disable-features=${[...FEATURES_WITH_TRAFFIC, ...(headless ? ADDRESS_BAR_FEATURES : [])]}`,
  `--user-data-dir=${profile}`,
  ...(headless ? ['--headless', '--window-size=1280,900'] : []),
  // Chrome does not run as root with its sandbox.
  ...(asRoot ? ['--no-sandbox'] : []),
  'about:blank',
];

const profileInUse = (profile: string, by = 'another browser') =>
  new Failure(
    `The profile ${profile} is locked: it is in use by ${by}. Close that, or choose another with --profile.`,
  );

/** The live process of this machine that Chrome's lock names, if there is one. */
function lockHolder(profile: string): number | undefined {
  let pid: number | undefined;
  try {
    const [, host, id] =
      /^(.*)-(\d+)$/.exec(readlinkSync(path.join(profile, 'SingletonLock'))) ?? [];
    if (host !== hostname()) return undefined;
    pid = Number(id);
    process.kill(pid, 0);
    return pid;
  } catch (error) {
    return codeOf(error) === 'EPERM' ? pid : undefined;
  }
}

/** Finds what would stop a launch. A second Chrome on a profile would open a window in the first. */
export function checkLaunch({ profile, headless }: Launch): void {
  findBrowser();
  const holder = lockHolder(profile);
  if (holder) throw profileInUse(profile, `another browser (process ${holder})`);
  if (!headless && !hasDisplay()) {
    throw new Failure(
      'There is no display (DISPLAY is not set), so nobody could see the browser or approve anything. Add --headless to run unattended: what would ask is then parked.',
    );
  }
}

export function launchBrowser(launch: Launch): Launched {
  const executable = findBrowser();
  const ownGroup = process.platform !== 'win32';
  const child = spawn(executable, switchesFor(launch, process.getuid?.() === 0), {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    // Ctrl-C then reaches only us, and the run ends in order before the browser does.
    detached: ownGroup,
  });
  const transport = pipeTransport(child.stdio[3] as Writable, child.stdio[4] as Readable);

  let lastWords = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    lastWords = (lastWords + text).slice(-1_500);
  });

  const killAll = () => {
    try {
      if (child.pid) process.kill(ownGroup ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // None is left.
    }
  };

  const exited = new Promise<Failure | undefined>((resolve) => {
    child.on('error', (error) =>
      resolve(new Failure(`Cannot run ${executable}: ${error.message}`)),
    );
    child.on('exit', () => {
      killAll();
      // Chrome's crash handler leaves the group, but holds this stream until it exits too.
      setTimeout(() => child.stderr?.destroy(), 2_000).unref();
    });
    child.on('close', (code, signal) => {
      const how = signal ? `on ${signal}` : `with code ${code}`;
      if (code === 0) resolve(undefined);
      else if (code === PROFILE_IN_USE_CODE) resolve(profileInUse(launch.profile));
      else resolve(new Failure(`The browser ${executable} exited ${how}.\n${lastWords}`.trim()));
    });
  });

  return {
    transport,
    exited,
    async stop() {
      transport.close();
      const overdue = setTimeout(killAll, EXIT_GRACE_MS);
      await exited;
      clearTimeout(overdue);
    },
  };
}
