import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';
import { scratchFolder } from '../support/scratch';

const scene = throughRelay();

const personAt = async (url: string): Promise<Page> =>
  (await scene.chrome.browser.waitForTarget((target) => target.url() === url)).asPage();

const CONFIRM = `<button onclick="effect('answer', confirm('Go on?'))">Ask</button>`;

/** Playwright dismisses at once each dialog that it hears of, which its next round trip would show. */
async function acceptAsPerson(
  page: Page,
  roundTrip: () => Promise<unknown>,
  open: () => Promise<unknown> = () => page.click('button'),
): Promise<void> {
  await page.bringToFront();
  const opening = new Promise<{ accept(): Promise<void> }>((opened) => page.once('dialog', opened));
  const clicking = open();
  const dialog = await opening;
  for (const _ of [1, 2]) await roundTrip();
  await dialog.accept();
  await clicking;
}

test("the person answers their own confirm(), in their tab and in the agent's", async () => {
  const page = await playwrightOn(scene, CONFIRM);
  const own = await scene.chrome.browser.newPage();
  await own.goto(scene.site.page(CONFIRM));
  const session = await page.context().browser()?.newBrowserCDPSession();
  const roundTrip = async () => session?.send('Browser.getVersion');
  await acceptAsPerson(own, roundTrip);
  await acceptAsPerson(await personAt(page.url()), roundTrip);
  await Promise.all([page.click('button'), scene.approvals.allow('Ask')]);
  await expect
    .poll(() => scene.site.hits.map(({ body }) => `${body}`))
    .toEqual(['true', 'true', 'false']);
});

test('a confirm() after the person has typed an address in the agent’s tab is theirs', async () => {
  const page = await playwrightOn(scene, '<h1>Shop</h1>');
  const person = await personAt(page.url());
  const session = await page.context().browser()?.newBrowserCDPSession();
  const url = scene.site.page(`<script>effect('answer', confirm('Go on?'))</script>`);
  await acceptAsPerson(
    person,
    async () => session?.send('Browser.getVersion'),
    () => person.goto(url),
  );
  await expect.poll(() => scene.site.hits.map(({ body }) => `${body}`)).toEqual(['true']);
});

test("the person's file picker is not the agent's", async () => {
  const page = await playwrightOn(scene, '<input type="file" aria-label="Photo">');
  let heard = 0;
  page.on('filechooser', () => heard++);
  await page.evaluate('0');
  const person = await personAt(page.url());
  await person.click('input', { delay: 200 });
  await Promise.all([
    page.waitForEvent('filechooser'),
    page.click('input'),
    scene.approvals.allow('Photo'),
  ]);
  expect(heard).toBe(1);
});

test("Puppeteer's download lands in the folder that it names", async () => {
  const page = await puppeteerOn(scene, '<a download="figures.csv" href="data:,1">Figures</a>');
  const downloadPath = scratchFolder();
  const session = await page.createCDPSession();
  await session.send('Page.setDownloadBehavior', { behavior: 'allow', downloadPath });
  await session.send('Page.enable');
  const saved = new Promise((done) =>
    session.on('Page.downloadProgress', ({ state }) => state === 'completed' && done(0)),
  );
  await Promise.all([saved, page.click('a'), scene.approvals.allow('Figures')]);
  expect(readdirSync(downloadPath)).toEqual(['figures.csv']);
  expect(readFileSync(path.join(downloadPath, 'figures.csv'), 'utf8')).toBe('1');
});
