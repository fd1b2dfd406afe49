// A request that waited for the person must reach the server as it would have with no gate.
import type { Page } from 'puppeteer';
import { expect } from 'vitest';
import { launchChrome } from './chrome';
import type { Site } from './site';

/** Each site has cookies, and a request from the other one must go without them. */
const COOKIES = `<script>document.cookie = 'strict=1; samesite=strict'; document.cookie = 'lax=1; samesite=lax'</script>`;
const FORM = `<form method="post" action="/effect/fern"><input name="plant" value="fern"></form>`;

const sendersFor = (site: Site) => [
  `fetch('/effect/moss', { method: 'POST', body: 'moss' })`,
  `fetch('${site.otherUrl('effect/oak')}', { method: 'POST', mode: 'no-cors', credentials: 'include' })`,
  `fetch('${site.otherUrl('effect/elm')}', { method: 'PUT', headers: { authorization: 'Bearer 1' } })`,
  `((xhr) => (xhr.open('PATCH', '/effect/ivy'), xhr.send(new Blob(['ivy']))))(new XMLHttpRequest())`,
  `navigator.sendBeacon('/effect/rose', 'rose')`,
  'document.forms[0].submit()',
];

/** `openGated` gives the agent's page, in the browser whose own tab is `persons`. */
export async function expectArrivesUnchanged(
  site: Site,
  persons: Page,
  openGated: (html: string) => Promise<Page>,
  allow: () => Promise<unknown>,
): Promise<void> {
  const changes = () => site.requests.filter(({ method }) => !/^(GET|OPTIONS)$/.test(method));
  async function sendAll(page: Page, answer?: () => Promise<unknown>) {
    site.forget();
    for (const [index, sender] of sendersFor(site).entries()) {
      await Promise.all([page.evaluate(`void ${sender}`), answer?.()]);
      await expect.poll(changes).toHaveLength(index + 1);
    }
    return changes();
  }

  const otherSite = site.otherUrl(new URL(site.page(COOKIES)).pathname.slice(1));
  await persons.goto(otherSite);
  const gated = await openGated(COOKIES + FORM);
  const url = gated.url();
  const held = await sendAll(gated, allow);

  const bare = await launchChrome({ extension: false });
  try {
    const page = await bare.browser.newPage();
    await page.goto(otherSite);
    await page.goto(url);
    expect(held).toEqual(await sendAll(page));
  } finally {
    await bare.close();
  }
  expect(held[0]?.headers).toMatchObject({ referer: url, cookie: 'strict=1; lax=1' });
}
