import { chromium } from 'playwright-core';
import type { Approval } from '../../../lib/model/approval';
import type { Mode } from '../../../lib/model/policy';
import { launchChrome } from '../../support/chrome';
import { Extension } from '../../support/extension';
import { startCountersign } from '../../support/relay';
import { Teardown } from '../../support/servers';
import { Decider } from './decider';
import { startProxy } from './proxy';
import type { Task } from './task';

export async function connectPlaywright(endpoint: string) {
  const browser = await chromium.connectOverCDP(endpoint);
  const [context = await browser.newContext()] = browser.contexts();
  return { context, disconnect: () => browser.close() };
}

export type Scene = Awaited<ReturnType<typeof setScene>>;

/** A new app, and a browser that is signed in to it. With no mode there is no gate. */
export function setScene(task: Task, mode: Mode | undefined, allows: (a: Approval) => boolean) {
  return Teardown.around(async (teardown) => {
    const app = await task.start();
    teardown.add(app.close);
    const proxy = await startProxy(new URL(app.url('')).origin);
    teardown.add(proxy.close);
    const chrome = await launchChrome({ extension: false, args: proxy.chromeFlags });
    teardown.add(chrome.close);
    const person = await connectPlaywright(chrome.endpoint);
    // Trials share the machine, and an app's first start in a browser is its slowest.
    person.context.setDefaultTimeout(120_000);
    await app.signIn?.(person.context);
    await person.disconnect();
    proxy.sent.length = 0;
    const scene = { app, chrome, sent: proxy.sent };
    if (!mode) return { ...scene, endpoint: chrome.endpoint, gate: undefined };

    const relay = await startCountersign(['--connect', chrome.endpoint]);
    teardown.add(() => relay.stop());
    const extension = await Extension.open(chrome.browser);
    await extension.changeSettings({ mode });
    const decider = new Decider(extension, allows);
    teardown.add(async () => decider.stop());
    return { ...scene, endpoint: relay.endpoint, gate: { extension, decider } };
  });
}
