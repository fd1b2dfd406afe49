import type * as Playwright from 'playwright-core';
import type * as Puppeteer from 'puppeteer';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { conformance } from '../support/conformance';
import {
  connectPlaywright,
  connectPuppeteer,
  follow,
  playwrightOn,
  puppeteerOn,
  throughRelay,
} from '../support/relayed';

const scene = throughRelay();

describe('Playwright', () => {
  let browser: Playwright.Browser;
  let page: Playwright.Page;
  beforeAll(async () => {
    browser = await connectPlaywright(scene);
  });
  afterAll(() => browser.close());
  conformance('Playwright', scene, () => ({
    async open(url) {
      page = await (browser.contexts()[0] as Playwright.BrowserContext).newPage();
      await page.goto(url);
    },
    act: (entry) => entry.Playwright(page),
    evaluate: (source) => page.evaluate(source),
    click: (selector) => page.click(selector),
  }));
});

describe('Puppeteer', () => {
  let browser: Puppeteer.Browser;
  let page: Puppeteer.Page;
  beforeAll(async () => {
    browser = await connectPuppeteer(scene);
  });
  afterAll(() => browser.disconnect());
  conformance('Puppeteer', scene, () => ({
    async open(url) {
      page = await browser.newPage();
      await page.goto(url);
    },
    act: (entry) => entry.Puppeteer(page),
    evaluate: (source) => page.evaluate(source),
    click: (selector) => page.click(selector),
  }));
});

describe.each([
  {
    client: 'Playwright',
    async clicker(html: string) {
      const page = await playwrightOn(scene, html);
      return (timeout = 30_000) => page.click('#x', { timeout });
    },
  },
  {
    client: 'Puppeteer',
    async clicker(html: string) {
      const page = await puppeteerOn(scene, html);
      return (timeout = 30_000) => page.locator('#x').setTimeout(timeout).click();
    },
  },
])('$client, past its time-out', ({ clicker }) => {
  const html = `<button id="x" onclick="effect('done')">Water</button>`;

  test('a retry joins the open approval, and the click runs once', async () => {
    const click = await clicker(html);
    expect(await follow(click(2000)).told).toMatch(/Time(d )?out/i);
    const { id, action } = await scene.approvals.next();
    // The page sees the hover that comes with the retry's click.
    const tab = await scene.chrome.browser.waitForTarget((t) => t.url() === action.place.url);
    await (await tab.asPage()).evaluate(
      `addEventListener('mousemove', () => effect('hover'), { once: true })`,
    );
    const retry = follow(click());
    await expect.poll(scene.effects).toEqual(['hover']);
    await scene.person.allow();
    expect(await retry.told).toBe('done');
    await expect.poll(scene.effects).toEqual(['hover', 'done']);
    expect((await scene.records()).map((record) => record.id)).toEqual([id]);
  });

  test('a repeat of a click that was allowed too late says that it already ran', async () => {
    const click = await clicker(html);
    expect(await follow(click(2000)).told).toMatch(/Time(d )?out/i);
    await scene.approvals.allow();
    await expect.poll(scene.effects).toEqual(['done']);
    void follow(click(2000));
    await scene.person.card('already ran');
    expect(await scene.settledEffects()).toEqual(['done']);
  });
});
