import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Relay, RelayOptions } from '../relay/api';
import { socketTransport, type Transport } from '../relay/cdp/transport';
import { startRelay } from '../relay/relay';
import { attach } from './attach';
import { keepDecisions } from './decisions';
import { codeOf, Failure, messageOf } from './failure';
import { extensionFolder } from './folders';
import { checkLaunch, launchBrowser } from './launch';
import { briefly } from './patience';
import { choosePort, portFailure } from './port';
import { createProfile, rememberedPort, rememberPort } from './profile';
import type { StartFlags } from './start-flags';

const START_LIMIT_MS = 60_000;
const LEFT_AT_ONCE =
  'The browser closed before the extension had started. Either it is not Chrome, Chromium or Edge, or another browser has its profile in use.';

/** A browser with the extension in it, and the relay in front of it. */
export interface Host {
  relay: Relay;
  /** Resolves once the browser has gone or been let go, with the cause if it crashed. */
  closed: Promise<Failure | undefined>;
  /** Ends a browser that we launched, and leaves one that we connected to. Safe to call again. */
  close(): Promise<void>;
}

interface Reached {
  transport: Transport;
  extension: string;
  stop(): Promise<void>;
  exited?: Promise<Failure | undefined>;
}

type HostFlags = Pick<StartFlags, 'profile' | 'port' | 'connect' | 'attach' | 'headless'>;

async function connectTo(url: string, signal?: AbortSignal): Promise<Transport> {
  try {
    return await socketTransport(url, { signal });
  } catch (error) {
    signal?.throwIfAborted();
    throw new Failure(
      `Cannot connect to Chrome at ${url}: ${messageOf(error) || codeOf(error)}. --connect needs the webSocketDebuggerUrl of a Chrome that is running; it changes at each of Chrome's starts.`,
    );
  }
}

async function reach(
  flags: HostFlags,
  signal?: AbortSignal,
  onAsking?: () => void,
): Promise<Reached> {
  if (!flags.attach && !flags.connect) return launchBrowser(flags);
  const running = flags.connect
    ? { transport: await connectTo(flags.connect, signal), extension: extensionFolder() }
    : await attach(flags.profile, signal, onAsking);
  return { ...running, stop: async () => running.transport.close() };
}

async function relayTo(
  browser: Reached,
  options: Omit<RelayOptions, 'transport' | 'extensionDir'>,
  signal?: AbortSignal,
): Promise<Relay> {
  let lostFirst = false;
  let timedOut = false;
  const { transport } = browser;
  const giveUp = () => void browser.stop();
  const overdue = setTimeout(() => {
    timedOut = true;
    giveUp();
  }, START_LIMIT_MS);
  signal?.addEventListener('abort', giveUp);
  try {
    signal?.throwIfAborted();
    return await startRelay({
      ...options,
      extensionDir: browser.extension,
      transport: {
        ...transport,
        listen: (onMessage, onClose) =>
          transport.listen(onMessage, () => {
            lostFirst = true;
            onClose();
          }),
      },
    });
  } catch (error) {
    const browserLeft = lostFirst;
    await browser.stop();
    signal?.throwIfAborted();
    if (codeOf(error) === 'EADDRINUSE') throw portFailure(options.port, error);
    if (timedOut) throw new Failure(`The browser did not answer in ${START_LIMIT_MS / 1000} s.`);
    if (browserLeft) throw (await browser.exited) ?? new Failure(LEFT_AT_ONCE);
    throw new Failure(`Cannot start the extension in this browser: ${messageOf(error)}`);
  } finally {
    clearTimeout(overdue);
    signal?.removeEventListener('abort', giveUp);
  }
}

/** Rejects with a `Failure` that names the cause, or with the signal's reason, leaving nothing running. */
export async function openHost(
  flags: HostFlags,
  signal?: AbortSignal,
  onAsking?: () => void,
): Promise<Host> {
  if (!existsSync(path.join(extensionFolder(), 'manifest.json'))) {
    throw new Failure(`The extension is missing from ${extensionFolder()}. Run npm run build.`);
  }
  const launches = !flags.connect && !flags.attach;
  if (launches) await checkLaunch(flags);
  await createProfile(flags.profile);
  const port = await choosePort(flags);
  const firstPort = !flags.port && !(await rememberedPort(flags.profile));

  const browser = await reach(flags, signal, onAsking);
  const relay = await relayTo(
    browser,
    {
      port,
      onlySharedTabs: flags.attach,
      onDecided: (records) => keepDecisions(flags.profile, records),
    },
    signal,
  );

  let closing: Promise<void> | undefined;
  const close = () => {
    closing ??= briefly(launches ? relay.closeBrowser() : relay.close()).then(browser.stop);
    return closing;
  };
  try {
    if (firstPort) await rememberPort(flags.profile, relay.port);
  } catch (error) {
    await close();
    throw error;
  }
  return { relay, close, closed: relay.closed.then(close).then(() => browser.exited) };
}
