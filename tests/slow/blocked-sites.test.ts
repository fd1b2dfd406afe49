import { afterEach, expect, onTestFinished, test } from 'vitest';
import { pageElsewhere } from '../support/private-pages';
import { connectPlaywright, playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';
import { startSite } from '../support/site';

const scene = throughRelay();
const block = (...blockedSites: string[]) => scene.extension.changeSettings({ blockedSites });
afterEach(() => block());

const BLOCKED = 'localhost is a blocked site';

async function personOpens(url: string) {
  const page = await scene.chrome.browser.newPage();
  await page.goto(url);
  return page;
}

/** Gives the addresses of the web pages that a new agent sees. */
async function agentsView() {
  const browser = await connectPlaywright(scene);
  onTestFinished(() => browser.close());
  const pages = () => browser.contexts().flatMap((context) => context.pages());
  return { pages, seen: () => pages().flatMap((page) => page.url().match(/^http.*/) ?? []) };
}

test('it does not open: by its address, in a new tab, by a redirect or by a script', async () => {
  await block('localhost');
  const bank = scene.site.otherUrl('effect/bank');
  const page = await puppeteerOn(scene, '');
  await expect(page.goto(bank)).rejects.toThrow(BLOCKED);
  const session = await page.createCDPSession();
  await expect(session.send('Target.createTarget', { url: bank })).rejects.toThrow(BLOCKED);
  await expect(page.goto(scene.site.url(`redirect?to=${bank}?again`))).rejects.toThrow(BLOCKED);
  await page.evaluate(`void (location.href = '${bank}?script')`).catch(() => {});
  const denied = { outcome: 'denied', action: { kind: 'navigate' } };
  await expect.poll(scene.records).toMatchObject([denied, denied, denied, denied]);
  expect(await scene.settledEffects()).toEqual([]);
});

test('its frame stays empty, and the page around it works', async () => {
  await block('localhost');
  const page = await playwrightOn(
    scene,
    `<h1>News</h1><iframe src="${scene.site.otherUrl('effect/bank')}"></iframe>`,
  );
  expect(await page.textContent('h1')).toBe('News');
  await page.reload();
  expect(await scene.settledEffects()).toEqual([]);
});

test("the person's tab is hidden for as long as it shows the site", async () => {
  await block('localhost');
  const bank = pageElsewhere(scene.site, '<h1>Balance</h1>');
  const persons = await personOpens(bank);
  const { seen, pages } = await agentsView();
  expect(seen()).toEqual([]);

  const news = scene.site.page('<h1>News</h1>');
  await persons.goto(news);
  await expect.poll(seen).toEqual([news]);
  const responses: string[] = [];
  for (const page of pages()) page.on('response', (response) => responses.push(response.url()));
  await persons.goto(bank);
  expect(await persons.$eval('h1', ({ textContent }) => textContent)).toBe('Balance');
  await expect.poll(seen).toEqual([]);
  expect(responses).toEqual([]);

  await block();
  await expect.poll(seen).toEqual([bank]);
  await block('localhost');
  await expect.poll(seen).toEqual([]);
});

test.each(['another process', 'its own process'])(
  "the person's tab is hidden while a frame in %s shows the site",
  async (where) => {
    const neighbour = await startSite();
    onTestFinished(() => neighbour.close());
    const bank = where === 'its own process' ? neighbour.page('') : pageElsewhere(neighbour, '');
    await block(new URL(bank).host);
    const portal = scene.site.page(`<iframe src="${bank}"></iframe>`);
    const persons = await personOpens(portal);
    const { seen } = await agentsView();
    expect(seen()).toEqual([]);
    await persons.$eval('iframe', (frame) => frame.remove());
    await expect.poll(seen).toEqual([portal]);
  },
);

test('its stored data is out of reach', async () => {
  await block('localhost');
  const session = await (await puppeteerOn(scene, '')).createCDPSession();
  const securityOrigin = new URL(scene.site.otherUrl('')).origin;
  await expect(session.send('IndexedDB.requestDatabaseNames', { securityOrigin })).rejects.toThrow(
    'blocked site',
  );
});

test('a deny rule still lets it be read', async () => {
  await scene.extension.addRule({ verdict: 'deny', site: 'localhost' });
  const page = await playwrightOn(scene, '');
  await page.goto(pageElsewhere(scene.site, '<h1>Balance</h1>'));
  expect(await page.textContent('h1')).toBe('Balance');
});
