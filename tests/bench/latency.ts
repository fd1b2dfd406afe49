import path from 'node:path';
import type { Page } from 'puppeteer';
import { launchChrome, loadExtension } from '../support/chrome';
import { startDesktop } from '../support/desktop';
import { Person, until } from '../support/person';
import type { Site } from '../support/site';
import { againstPlain, type Figure, interleaved, median } from './measure';

const EMPTY_WINDOW = path.resolve(import.meta.dirname, '../fixtures/empty-window');
const ROUNDS = 40;
/** One clock for every page. */
const NOW = 'performance.timeOrigin + performance.now()';

const read = (page: Page, expression: string) => page.evaluate(expression) as Promise<number>;

/** The approval page draws nothing before its card, and the card does not wait for its picture. */
const firstPaint = (page: Page) =>
  read(
    page,
    `new Promise((resolve) => new PerformanceObserver((list) => {
      const [paint] = list.getEntriesByName('first-contentful-paint');
      if (paint) resolve(performance.timeOrigin + paint.startTime);
    }).observe({ type: 'paint', buffered: true }))`,
  );

/** On a virtual screen, since these depend on real windows. */
export async function latency(site: Site): Promise<Figure[]> {
  const desktop = await startDesktop();
  const chrome = await launchChrome({ display: desktop.display });
  const { browser } = chrome;
  const person = new Person(browser);
  const emptyId = await loadExtension(browser, EMPTY_WINDOW);
  const opener = await (await browser.waitForTarget((t) => t.url().includes(emptyId))).worker();
  const page = await browser.newPage();
  let clicks = 0;

  async function agentClicks(): Promise<number> {
    // Each is another action, or the fifth that expires would halt the session.
    await page.goto(site.page(`<button onclick="window.ranAt = ${NOW}">Go ${++clicks}</button>`));
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');
    await page.mouse.move(20, 18);
    await page.mouse.down();
    const at = performance.timeOrigin + performance.now();
    await page.mouse.up();
    return at;
  }

  async function emptyWindow(): Promise<number> {
    const at = performance.timeOrigin + performance.now();
    await opener?.evaluate('openWindow()');
    const window = await (
      await browser.waitForTarget((t) => t.url().endsWith('/empty.html'))
    ).asPage();
    await window.waitForSelector('p');
    const paintedAt = await firstPaint(window);
    await window.close();
    return paintedAt - at;
  }

  async function firstCard(): Promise<number> {
    const at = await agentClicks();
    const window = await person.window();
    await window.waitForSelector('[data-approval]');
    const paintedAt = await firstPaint(window);
    await window.close();
    await page.waitForSelector('::-p-text(Expired)');
    return paintedAt - at;
  }

  const cold = await interleaved(ROUNDS, [firstCard, emptyWindow, emptyWindow]);

  const [toCard, toEffect]: [number[], number[]] = [[], []];
  await agentClicks();
  await person.allow();
  const window = await person.window();
  await window.evaluate(`
    addEventListener('click', () => { window.pressedAt = ${NOW} }, true);
    new MutationObserver(() => {
      const id = document.querySelector('[data-approval]')?.dataset.approval;
      if (id && id !== window.shownId) requestAnimationFrame(() => setTimeout(() => { window.shownAt = ${NOW} }));
      window.shownId = id;
    }).observe(document, { subtree: true, childList: true })`);
  for (let round = 0; round < ROUNDS; round++) {
    const at = await agentClicks();
    await person.allow();
    const ranAt = await until('the effect', () => read(page, 'window.ranAt'));
    toCard.push((await read(window, 'shownAt')) - at);
    toEffect.push(ranAt - (await read(window, 'pressedAt')));
  }
  await chrome.close();
  await desktop.close();
  return [
    againstPlain("From the agent's click to the card, against opening an empty window", 1.2, cold),
    { what: 'The same, with the window open', value: median(toCard), target: 100, unit: 'ms' },
    {
      what: 'From Allow to the effect in the page',
      value: median(toEffect),
      target: 50,
      unit: 'ms',
    },
  ];
}
