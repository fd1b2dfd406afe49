import { afterAll, beforeAll } from 'vitest';
import { type Site, startSite } from '../../support/site';
import type { App } from './flow';
import { BUILT_PAGES } from './set-up';

/**
 * To the extension alone, a call from outside is an agent's script, so the test only reads a property. Requests
 * that the page has started reach the server before this later one.
 */
const STATE = `Object.defineProperty(window, 'shownState', { get: () => fetch('/idle').then(() => readState()) })`;

/** A page of tests/fixtures/apps/pages. `saved` is what its server has been sent. */
export function builtPage<Shown extends object>(
  name: string,
  begins: Shown,
): App<Shown & { saved: string[] }> {
  let site: Site;
  beforeAll(async () => {
    site = await startSite(BUILT_PAGES);
  });
  afterAll(() => site.close());
  return {
    begins: { ...begins, saved: [] },
    async visit() {
      const { hits } = site;
      hits.length = 0;
      return {
        url: site.page(
          `<link rel="stylesheet" href="/${name}.css"><main id="app"></main><script src="/${name}.js"></script><script>${STATE}</script>`,
        ),
        async read(page) {
          const shown = (await page.evaluate('shownState')) as Shown;
          return { ...shown, saved: hits.map(({ body }) => body) };
        },
      };
    },
  };
}
