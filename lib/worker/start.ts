import browser, { type Runtime } from 'webextension-polyfill';
import { FRAME_PORT, UI_PORT, WORKER_GLOBAL } from '../model/names';
import { KnownSecret } from '../model/value';
import { addressOf, siteRestricts } from '../policy/site';
import { unawaited } from './core/background-work';
import { FrameLink } from './frames/frame-link';
import { FramePort } from './frames/frame-ports';
import { Parts } from './parts';
import { tellRelay } from './relay/tell-relay';
import { restore } from './restore';
import { isContentScript, isOwnPage, type Sender } from './senders';
import { listenToTabs } from './tabs/tab-events';
import { answerUi } from './ui/ui-requests';
import { forgetOldRecords, welcomeAndEnter } from './upkeep';

function serveFrame(port: Runtime.Port, ready: Promise<Parts>): void {
  const frame = new FramePort(port);
  const link = ready.then((parts) => new FrameLink(parts, frame));
  // A frame that loses its port runs nothing, and tells its agent.
  link.catch(() => port.disconnect());
  port.onMessage.addListener((message) => unawaited(link.then((it) => it.hear(message))));
  port.onDisconnect.addListener(() => {
    // Reading it keeps Chrome from logging a page's move into the back/forward cache.
    void chrome.runtime.lastError;
    frame.closed = true;
    unawaited(link.then((it) => it.closed()));
  });
}

function servePage(port: Runtime.Port, ready: Promise<Parts>): void {
  ready.then(
    ({ overviews }) => overviews.add(port),
    () => port.disconnect(),
  );
  port.onDisconnect.addListener(() =>
    unawaited(ready.then(({ overviews }) => overviews.remove(port))),
  );
}

/** What went into a secret field. An agent could test guesses against a mask, so a blocked site's is not kept. */
function learnSecret({ gate }: Parts, message: unknown, sender: Sender): void {
  const { data } = KnownSecret.safeParse(message);
  if (!data) return;
  const secret = { ...data, source: sender.origin ?? '' };
  const address = addressOf(secret.source);
  const { blockedSites } = gate.preferences.settings;
  if (address && blockedSites.some((site) => siteRestricts(site, address))) return;
  gate.secrets.learn(secret);
  if (secret.isPersons) tellRelay({ type: 'secret', secret });
}

/** Listens at once, since the event that woke the worker is not kept, and acts only when ready. */
export function startWorker(): void {
  let loading: Promise<Parts> | undefined;
  const ready = () => {
    loading ??= restore().then(
      (restored) => new Parts(restored, switchTabEvents),
      (error) => {
        loading = undefined;
        throw error;
      },
    );
    return loading;
  };
  const whenReady = (work: (parts: Parts) => unknown) => unawaited(ready().then(work));
  const switchTabEvents = listenToTabs((work) => whenReady(({ tabs }) => work(tabs)));

  browser.runtime.onConnect.addListener((port) => {
    if (port.name === FRAME_PORT && isContentScript(port.sender)) serveFrame(port, ready());
    else if (port.name === UI_PORT && isOwnPage(port.sender)) servePage(port, ready());
    else port.disconnect();
  });
  browser.runtime.onMessage.addListener((request: unknown, sender: Runtime.MessageSender) => {
    if (isContentScript(sender)) whenReady((parts) => learnSecret(parts, request, sender));
    return isOwnPage(sender) ? answerUi(ready(), request) : undefined;
  });
  Reflect.set(globalThis, WORKER_GLOBAL, (call: unknown) =>
    ready().then(({ relay }) => relay.take(call)),
  );

  browser.runtime.onInstalled.addListener(({ reason }) => unawaited(welcomeAndEnter(reason)));
  // So that the badge shows a Stop from before the browser closed.
  browser.runtime.onStartup.addListener(() => unawaited(ready()));
  browser.alarms.onAlarm.addListener(() => whenReady(forgetOldRecords));
  browser.notifications.onClicked.addListener(() => whenReady(({ window }) => window.bringUp()));
  chrome.debugger.onEvent.addListener((source, method, params) =>
    whenReady(({ debuggers }) => debuggers.hear(source, method, params)),
  );
  chrome.debugger.onDetach.addListener((target, reason) =>
    whenReady(({ debuggers }) => debuggers.detached(target, reason)),
  );
  unawaited(ready());
}
