import type { Page } from 'puppeteer';
import { expect } from 'vitest';
import type { Alone } from './alone';
import { passBarrier } from './barrier';

/** What tests of the request gate share, in a browser where the person supervises tabs by hand. */
export function heldRequests(alone: Alone) {
  const status = (page = alone.page) => alone.extension.tab(page.url());
  const changes = () =>
    alone.site.requests
      .filter(({ method }) => !/^(GET|OPTIONS)$/.test(method))
      .map(({ method, path, body }) => `${method} ${path} ${body}`.trim())
      .concat(alone.site.messages.map(({ data }) => `WEBSOCKET ${data}`));

  async function supervise(on = true, page: Page = alone.page): Promise<void> {
    const { tabId } = await status(page);
    await alone.extension.request({ type: 'supervise', tabId, reach: 'tab', on });
  }

  /** The changes that the server has seen, once all that is under way has arrived. */
  async function sent(options?: { pageIsBlocked: boolean }): Promise<string[]> {
    await passBarrier(alone.chrome.browser, alone.site, options);
    return changes();
  }

  return {
    status,
    supervise,
    sent,
    changes,
    async open(html: string): Promise<Page> {
      await alone.open(`<script>
        const post = (path, body = 'x') => fetch(path, { method: 'POST', body })
          .then((response) => (window.outcome = response.status), () => (window.outcome = 'failed'));
      </script>${html}`);
      await supervise();
      return alone.page;
    },
    /** The request has a card, the server has nothing, and after Allow it has just this. */
    async expectHeldThenSent(change: string, options?: { pageIsBlocked: boolean }): Promise<void> {
      await alone.approvals.next('"kind":"request"');
      expect(await sent(options)).toEqual([]);
      await alone.approvals.allow('"kind":"request"');
      await expect.poll(changes).toEqual([change]);
      expect(await alone.approvals.open()).toEqual([]);
    },
  };
}
