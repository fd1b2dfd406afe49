// Shows that whatever was going to reach the test's site has reached it.
import type { Browser, CDPSession, Protocol } from 'puppeteer';
import { until } from './person';
import type { Site } from './site';

export interface BarrierOptions {
  /**
   * The page can run nothing, since it waits for a dialog, a synchronous request or a held
   * navigation. The barrier then takes the browser's network alone, behind what the page sent.
   */
  pageIsBlocked?: boolean;
}

type Target = Protocol.Target.TargetInfo;

/** A bare GET, which no gate holds. The timer puts it behind the tasks that the page has queued. */
// It is named as a client's own helper, so that the gate takes it for no cause of a request.
export const fetchAfterTasks = (url: string) =>
  `new Promise((next) => setTimeout(next)).then(() => fetch('${url}', { mode: 'no-cors' })).then(() => {})
//# sourceURL=pptr:internal`;

async function fromPage(session: CDPSession, url: string): Promise<void> {
  const { exceptionDetails } = await session.send('Runtime.evaluate', {
    expression: fetchAfterTasks(url),
    awaitPromise: true,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
}

async function fromBrowser(session: CDPSession, { targetId }: Target, url: string): Promise<void> {
  const { resource } = await session.send('Network.loadNetworkResource', {
    frameId: targetId,
    url,
    options: { disableCache: true, includeCredentials: false },
  });
  if (!resource.success) throw new Error(resource.netErrorName);
}

/** Sends a GET from each tab and cross-site frame of the site, over the test's own connection. */
export async function passBarrier(browser: Browser, site: Site, options: BarrierOptions = {}) {
  const url = site.url('effect.js');
  const origins = [site.url(''), site.otherUrl('')];
  const root = await browser.target().createCDPSession();
  const passIn = async (target: Target) => {
    const session = await root.connection()?.createSession(target);
    if (!session) throw new Error('The browser has gone');
    try {
      await (options.pageIsBlocked ? fromBrowser(session, target, url) : fromPage(session, url));
    } finally {
      await session.detach().catch(() => {});
    }
  };
  let cause: unknown;
  // A page that navigates or closes meanwhile cuts its request off, so all are asked again.
  await until('the barrier', async () => {
    const { targetInfos } = await root.send('Target.getTargets');
    const documents = targetInfos.filter(
      ({ type, url }) => /^(page|iframe)$/.test(type) && origins.some((own) => url.startsWith(own)),
    );
    try {
      return await Promise.all(documents.map(passIn));
    } catch (error) {
      cause = error;
      return undefined;
    }
  }).catch((error) => Promise.reject(new Error(error.message, { cause })));
  await root.detach();
  // With no tab left, this still lets the server read what is on its sockets.
  await (await fetch(url)).arrayBuffer();
}

/** The names of the effects that the site has seen, once every request under way has arrived. */
export async function settledEffects(browser: Browser, site: Site, options?: BarrierOptions) {
  await passBarrier(browser, site, options);
  return site.hits.map(({ name }) => name);
}
