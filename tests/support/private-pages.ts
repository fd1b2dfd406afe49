import { randomInt } from 'node:crypto';
import type { Site } from './site';

/** A page on 127.0.0.1 that sets a cookie, and shows text that no earlier test has shown. */
export function privatePage(site: Site, more = '') {
  const unique = randomInt(10_000_000, 99_999_999);
  const email = `ada.${unique}@example.org`;
  const account = `${unique}71`;
  const words = `the biopsy${unique % 1000} results were discussed with doctor Okafor`;
  const url = site.page(
    `<script>document.cookie = 'session=1; path=/'</script>
    <p>Signed in as ${email}</p><p>Account ${account}</p><p>On Monday ${words}.</p>${more}`,
  );
  return { url, email, account, words };
}

/** The same server as another site, which has no cookie. */
export const pageElsewhere = (site: Site, html: string): string =>
  site.page(html).replace('127.0.0.1', 'localhost');
