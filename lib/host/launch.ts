import { type StdioOptions, spawn } from 'node:child_process';
import { cpSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { pipeTransport, type Transport } from '../relay/cdp/transport';
import { type Installation, installationOf } from './confinement';
import { DISPLAY_ADVICE, hasDisplay } from './desktop';
import { Failure, messageOf } from './failure';
import { findBrowser } from './find-browser';
import { extensionFolder } from './folders';
import { checkLock, profileInUse } from './profile-lock';
import { forgetOpenTabs, KEEP_SESSION_COOKIES } from './session-cookies';

const EXIT_GRACE_MS = 10_000;
const PROFILE_IN_USE_CODE = 21;

const FOR_AGENTS = [
  '--remote-debugging-pipe',
  '--enable-unsafe-extension-debugging',
  // The approval window covers the agent's tab, which must keep running behind it.
  '--disable-backgrounding-occluded-windows',
  '--disable-background-timer-throttling',
  '--disable-renderer-backgrounding',
  // Clients count on these, since they pass them when they launch Chrome themselves.
  '--allow-pre-commit-input',
  '--disable-back-forward-cache',
];

const SWITCHES = [
  KEEP_SESSION_COOKIES,
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-search-engine-choice-screen',
  '--hide-crash-restore-bubble',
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
  /** Opens this for a person, with nothing that an agent needs. */
  signInAt?: string;
}

export interface Launched {
  transport: Transport;
  /** The extension's folder, where this browser can read it. */
  extension: string;
  /** Resolves once the browser's process has gone, with the cause unless it ended normally. */
  exited: Promise<Failure | undefined>;
  /** Closes the pipe, which makes Chrome exit, and resolves when none of its processes is left. */
  stop(): Promise<void>;
}

export const switchesFor = ({ profile, headless, signInAt }: Launch, asRoot: boolean): string[] => [
  ...(signInAt ? [] : FOR_AGENTS),
  ...SWITCHES,
  // Chrome heeds only the last such switch.
  `--disable-features=${[...FEATURES_WITH_TRAFFIC, ...(headless ? ADDRESS_BAR_FEATURES : [])]}`,
  `--user-data-dir=${profile}`,
  ...(headless ? ['--headless', '--window-size=1280,900'] : []),
  // Chrome does not run as root with its sandbox.
  ...(asRoot ? ['--no-sandbox'] : []),
  signInAt ?? 'about:blank',
];

/** Finds what would stop a launch. */
export async function checkLaunch({ profile, headless }: Launch): Promise<void> {
  await checkLock(installationOf(findBrowser(), profile, extensionFolder()).profile);
  if (!headless && !hasDisplay()) {
    throw new Failure(
      `There is no display (DISPLAY is not set), so nobody could see the browser or approve anything. Add --headless to run unattended: what would ask is then parked.\n${DISPLAY_ADVICE}`,
    );
  }
}

function exitFailure(browser: Installation, how: string, lastWords: string): Failure {
  // Chrome has one exit code for a lock that is taken and for one that it may not write.
  const unwritable = /Failed to create .*SingletonLock: (?!File exists)(.*)/.exec(lastWords);
  if (unwritable) {
    return new Failure(
      `The browser cannot write to the profile ${browser.profile}: ${unwritable[1]}. Choose a folder that it can, with --profile.`,
    );
  }
  if (how === `with code ${PROFILE_IN_USE_CODE}`) return profileInUse(browser.profile);
  const advice = /Missing X server|Failed to connect to Wayland/.test(lastWords)
    ? DISPLAY_ADVICE
    : '';
  return new Failure(
    `The browser ${browser.command.at(-1)} exited ${how}.\n${lastWords}${advice}`.trim(),
  );
}

function spawnBrowser(browser: Installation, launch: Launch, stdio: StdioOptions) {
  const {
    command: [executable, ...args],
    profile,
  } = browser;
  try {
    forgetOpenTabs(profile);
  } catch (error) {
    throw new Failure(`Cannot use ${profile} as a profile: ${messageOf(error)}`);
  }
  const switches = switchesFor({ ...launch, profile }, process.getuid?.() === 0);
  const ownGroup = process.platform !== 'win32';
  // In a group of its own, Ctrl-C reaches only us, and the run ends in order before the browser does.
  const child = spawn(executable, [...args, ...switches], { stdio, detached: ownGroup });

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
      resolve(code === 0 ? undefined : exitFailure(browser, how, lastWords));
    });
  });

  async function awaitExit(): Promise<void> {
    const overdue = setTimeout(killAll, EXIT_GRACE_MS);
    await exited;
    clearTimeout(overdue);
  }
  return { child, exited, awaitExit };
}

export function launchBrowser(launch: Launch): Launched {
  const browser = installationOf(findBrowser(), launch.profile, extensionFolder());
  const { extension } = browser;
  if (extension !== extensionFolder()) cpSync(extensionFolder(), extension, { recursive: true });
  const { child, exited, awaitExit } = spawnBrowser(browser, launch, [
    'ignore',
    'ignore',
    'pipe',
    'pipe',
    'pipe',
  ]);
  const transport = pipeTransport(child.stdio[3] as Writable, child.stdio[4] as Readable);
  return {
    transport,
    extension,
    exited,
    stop() {
      transport.close();
      return awaitExit();
    },
  };
}

/** The same profile with no debugging and no extension, so that sites see an ordinary browser. */
export function launchForPerson(
  profile: string,
  signInAt: string,
): Pick<Launched, 'exited' | 'stop'> {
  const browser = installationOf(findBrowser(), profile, extensionFolder());
  const { child, exited, awaitExit } = spawnBrowser(
    browser,
    { profile, headless: false, signInAt },
    ['ignore', 'ignore', 'pipe'],
  );
  return {
    exited,
    stop() {
      // On SIGINT Chrome quits in order, and writes its cookies. On Windows it has had the Ctrl-C too.
      if (process.platform !== 'win32') child.kill('SIGINT');
      return awaitExit();
    },
  };
}
