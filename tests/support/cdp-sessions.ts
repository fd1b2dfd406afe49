// One shape for a CDP session, whether it is a client's or `chrome.debugger`'s.
import { EventEmitter } from 'node:events';
import type { CDPSession, Page } from 'puppeteer';
import { extensionUrl } from './chrome';

export interface TestCdpSession {
  send(method: string, params?: Record<string, unknown>): Promise<unknown>;
  onEvent(listener: (method: string, params: unknown) => void): void;
  onChild(listener: (child: TestCdpSession) => void): void;
}

export type Attached = TestCdpSession & { detach(): Promise<void> };

const ofClient = (session: CDPSession): Attached => ({
  send: (method, params) => session.send(method as 'Runtime.evaluate', params as never),
  onEvent: (listener) => session.on('*', (method, params) => listener(String(method), params)),
  onChild: (listener) => session.on('sessionattached', (child) => listener(ofClient(child))),
  detach: () => session.detach(),
});

export const attachAsClient = async (page: Page) => ofClient(await page.createCDPSession());

/** Attaches from a page of the extension, which closes with `page`. */
export async function attachAsExtension(page: Page): Promise<Attached> {
  const own = await page.createCDPSession();
  const { targetId } = (await own.send('Target.getTargetInfo')).targetInfo;
  await own.detach();

  const holder = await page.browser().newPage({ background: true });
  page.once('close', () => void holder.close().catch(() => {}));
  await holder.goto(extensionUrl('manifest.json'));
  const events = new EventEmitter();
  await holder.exposeFunction('report', (...event: [string, string, unknown]) =>
    events.emit(...event),
  );
  await holder.evaluate(`chrome.debugger.onEvent.addListener(({ targetId, sessionId = '' }, ...event) =>
    targetId === '${targetId}' && void report(sessionId, ...event));
    chrome.debugger.attach({ targetId: '${targetId}' }, '1.3')`);

  const sessionOf = (sessionId = ''): TestCdpSession => ({
    send: (method, params) =>
      holder.evaluate(
        (...command) => chrome.debugger.sendCommand(...command),
        { targetId, ...(sessionId && { sessionId }) },
        method,
        params ?? {},
      ),
    onEvent: (listener) => events.on(sessionId, listener),
    onChild: (listener) =>
      events.on(sessionId, (method, params) => {
        if (method === 'Target.attachedToTarget') listener(sessionOf(params.sessionId));
      }),
  });
  return {
    ...sessionOf(),
    detach: () => holder.evaluate((targetId) => chrome.debugger.detach({ targetId }), targetId),
  };
}
