// With the extension alone, an action has no effect until it is allowed.
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Alone } from './alone';
import type { PageCase } from './page-cases';
import { until } from './person';

export const REASON = 'Not this one, ask Ada first';

const fields = (alone: Alone) =>
  alone.page.$$eval('input,select,textarea,[contenteditable]', (all) =>
    all.map((field) => {
      const { value, checked, innerHTML } = field as HTMLInputElement;
      return [value ?? innerHTML, checked];
    }),
  );

export type Expected = Pick<PageCase, 'kind' | 'html' | 'shows' | 'body'>;

/** Refuses the action, then allows it in a fresh copy of the page. */
export async function refuseThenAllow(
  alone: Alone,
  { kind, html, shows, body }: Expected,
  act: () => Promise<unknown>,
) {
  for (const decision of ['refused', 'allowed']) {
    await alone.open(html);
    const before = await fields(alone);
    await act();
    const { action } = await alone.approvals.next(shows[0]);
    expect(action.kind).toBe(kind);
    for (const text of shows) expect(JSON.stringify(action)).toContain(text);
    await alone.notice('waiting');
    expect(await alone.effects()).toEqual([]);
    expect(await fields(alone)).toEqual(before);
    if (decision === 'allowed') break;

    await alone.approvals.refuse(REASON);
    await alone.notice(`Refused by the user. Reason: ${REASON}`);
    expect(await alone.effects()).toEqual([]);
    expect(await fields(alone)).toEqual(before);
  }
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['done']);
  if (body) expect(alone.site.hits[0]?.body).toBe(body);
  expect(await alone.approvals.open()).toEqual([]);
  expect(await alone.records()).toMatchObject([
    { outcome: 'refused', reason: REASON },
    { outcome: 'allowed' },
  ]);
}

/** For the enclosing `describe`. Playwright drives the tab that Puppeteer opened. */
export function waitsForPlaywright(alone: Alone, cases: PageCase[]): void {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.connectOverCDP(alone.chrome.endpoint);
  });
  afterAll(() => browser.close());

  test.each(cases)('$name waits for the decision', async (pageCase) => {
    await refuseThenAllow(alone, pageCase, async () => {
      const page = await until('the tab', async () =>
        browser
          .contexts()[0]
          ?.pages()
          .find((candidate) => candidate.url() === alone.page.url()),
      );
      const session = await page.context().newCDPSession(page);
      return (
        pageCase.playwright?.(page) ??
        pageCase.both?.(page as never, session.send.bind(session) as never)
      );
    });
  });
}
