import path from 'node:path';
import type { Browser } from 'puppeteer';

export const DEBUGGER_AGENT = path.resolve(import.meta.dirname, '../fixtures/debugger-agent');

/** Gives orders to the fixture extension, which carries them out with `chrome.debugger`. */
export async function debuggerAgent(browser: Browser, extensionId: string) {
  const target = await browser.waitForTarget(
    (t) => t.type() === 'service_worker' && t.url().includes(extensionId),
  );
  const worker = await target.worker();
  const order =
    (name: string) =>
    async (...args: string[]) =>
      worker?.evaluate(`agent.${name}(...${JSON.stringify(args)})`);
  return { click: order('click'), type: order('type') };
}
