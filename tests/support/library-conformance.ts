import type * as Playwright from 'playwright-core';
import type * as Puppeteer from 'puppeteer';
import { afterAll, beforeAll, describe } from 'vitest';
import { type Cell, conformance } from './conformance';
import { CASES, deliveryOf } from './conformance-cases';
import { connectPlaywright, connectPuppeteer, type Relayed } from './relayed';

/**
 * The part of the matrix that `npm test` runs. Each case is allowed with Playwright or refused with
 * Puppeteer, and refused wherever a client hears of that in a way of its own.
 */
export function isEssential({ entry, client, decision }: Cell): boolean {
  const isAllowed = CASES.indexOf(entry) % 2 === 0;
  if (decision === 'allow') return isAllowed && client === 'Playwright';
  return (!isAllowed && client === 'Puppeteer') || deliveryOf(entry, client) !== 'same call';
}

/** The chosen cells of the matrix, with Playwright and Puppeteer. */
export function libraryConformance(scene: Relayed, chosen: (cell: Cell) => boolean): void {
  describe('Playwright', () => {
    let browser: Playwright.Browser;
    let page: Playwright.Page;
    beforeAll(async () => {
      browser = await connectPlaywright(scene);
    });
    afterAll(() => browser.close());
    conformance(
      'Playwright',
      scene,
      () => ({
        async open(url) {
          page = await (browser.contexts()[0] as Playwright.BrowserContext).newPage();
          await page.goto(url);
        },
        act: (entry) => entry.Playwright(page),
        evaluate: (source) => page.evaluate(source),
        click: (selector) => page.click(selector),
      }),
      chosen,
    );
  });

  describe('Puppeteer', () => {
    let browser: Puppeteer.Browser;
    let page: Puppeteer.Page;
    beforeAll(async () => {
      browser = await connectPuppeteer(scene);
    });
    afterAll(() => browser.disconnect());
    conformance(
      'Puppeteer',
      scene,
      () => ({
        async open(url) {
          page = await browser.newPage();
          await page.goto(url);
        },
        act: (entry) => entry.Puppeteer(page),
        evaluate: (source) => page.evaluate(source),
        click: (selector) => page.click(selector),
      }),
      chosen,
    );
  });
}
