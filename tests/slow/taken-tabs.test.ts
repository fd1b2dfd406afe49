import type { Page } from 'puppeteer';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openPage, press, shows } from '../support/controls';
import { startHost } from '../support/mcp';
import { SERVERS } from '../support/mcp-servers';
import {
  connectPuppeteer,
  follow,
  playwrightOn,
  puppeteerOn,
  throughRelay,
} from '../support/relayed';
import { scratchFolder } from '../support/scratch';

const scene = throughRelay();
const PRIVATE = 'quince-orchard';

/** A sign-in that leaves its text in a request, on the console and in a frame, and then leads to the inbox. */
function signInPage(): string {
  const { site } = scene;
  const inbox = site.page(
    `<h1>Inbox</h1><iframe src="${site.otherUrl('effect/framed')}"></iframe>`,
  );
  return `<h1>Sign in</h1><input aria-label="Name"><button id="go">Go</button>
    <button id="help" onclick="window.open('/effect/help')">Help</button>
    <script>go.onclick = async () => {
      const { value } = document.querySelector('input');
      console.log(value);
      await fetch('/effect/signed-in', { method: 'POST', body: value });
      location = '${inbox}';
    }</script>`;
}

const personAt = async (url: string): Promise<Page> =>
  (await scene.chrome.browser.waitForTarget((target) => target.url() === url)).asPage();

async function signIn(url: string): Promise<void> {
  const page = await personAt(url);
  await page.bringToFront();
  await page.type('input', PRIVATE);
  await Promise.all([page.waitForNavigation(), page.click('#go')]);
  expect(scene.site.hits).toContainEqual(expect.objectContaining({ body: PRIVATE }));
}

/** Gives the way to press Done. */
async function takeOver(url: string): Promise<() => Promise<void>> {
  const row = `[data-tab="${(await scene.extension.tab(url)).tabId}"]`;
  const popup = await openPage(scene.chrome.browser, 'popup.html');
  onTestFinished(() => popup.close());
  await press(popup, 'Take over', row);
  await shows(popup, 'This tab is yours', row);
  return () => press(popup, 'Done', row);
}

describe('a tab that the person takes from the popup', () => {
  test("keeps Playwright's call waiting, tells it nothing, and works again after Done", async () => {
    const page = await playwrightOn(scene, signInPage());
    const other = await page.context().newPage();
    await page.route('**/effect/**', (route) => route.continue());
    const heard: unknown[] = [];
    page.on('console', (message) => heard.push(message.text()));
    page.on('request', (request) => heard.push(request.postData()));
    const url = page.url();
    const done = await takeOver(url);

    const heading = page.locator('h1').innerText();
    const reading = follow(heading);
    await (await personAt(url)).click('#help');
    await personAt(scene.site.url('effect/help'));
    await signIn(url);
    await other.goto(scene.site.page('<h1>Elsewhere</h1>'));
    const late = await connectPuppeteer(scene);
    onTestFinished(() => late.disconnect());
    const seenLate = async () =>
      (await late.pages()).map((each) => each.url()).filter((each) => each.startsWith('http'));
    expect(await seenLate()).toEqual([other.url()]);
    expect(
      page
        .context()
        .pages()
        .map((each) => each.url())
        .join(),
    ).not.toContain('help');
    expect([reading.isOver, page.url()]).toEqual([false, url]);

    await done();
    expect(await heading).toBe('Inbox');
    expect(await page.frameLocator('iframe').locator('h1').innerText()).toBe('Done');
    await expect.poll(seenLate).toContain(page.url());
    expect(JSON.stringify(heard)).not.toContain(PRIVATE);
  });

  test('withdraws what waits there, and stays taken when the worker dies', async () => {
    const page = await puppeteerOn(scene, signInPage());
    const url = page.url();
    const clicking = follow(page.click('#help'));
    await scene.approvals.next('Help');
    const done = await takeOver(url);
    await expect.poll(() => scene.approvals.open()).toEqual([]);
    await scene.extension.killWorker();
    const picture = follow(page.screenshot());
    expect((await scene.extension.tab(url)).takenFromRelay).toBe(true);
    await signIn(url);
    expect(picture.isOver).toBe(false);
    await done();
    expect(await clicking.told).toMatch(/Withdrawn: .*took over/);
    expect(await picture.told).toBe('done');
    expect(await page.$eval('h1', (h1) => h1.textContent)).toBe('Inbox');
    expect(scene.effects()).not.toContain('help');
  });

  test('lets no script that the agent left behind act there', async () => {
    const page = await puppeteerOn(scene, `<button onclick="effect('send')">Send</button>`);
    await page.evaluate(`onhashchange = () => document.querySelector('button').click(); 0`);
    const url = page.url();
    await takeOver(url);
    await (await personAt(url)).goto(`${url}#now`);
    await expect
      .poll(scene.records)
      .toContainEqual(expect.objectContaining({ cause: 'taken-over' }));
    expect(await scene.settledEffects()).toEqual([]);
  });
});

describe.for(SERVERS)('request_sign_in with $title', (server) => {
  async function hostAt(url: string) {
    await scene.chrome.browser.newPage();
    const words = ['--connect', scene.chrome.endpoint, '--wait', '3', ...server.words];
    const host = await startHost(words, { folder: scratchFolder() });
    onTestFinished(host.close);
    const driver = server.drive(host);
    const ask = (reason = 'To read your mail') => host.call('request_sign_in', { reason });
    expect((await ask()).text).toContain('open the site’s sign-in page first');
    await driver.open(url);
    const finish = async (text: string) => {
      const id = /call-\w+/.exec(text)?.[0];
      return id ? (await host.call('wait_for_approval', { id })).text : text;
    };
    return { host, driver, ask, finish };
  }

  test('waits for Done on the card, as does every other call', async () => {
    const url = scene.site.page(signInPage());
    const { host, driver, ask, finish } = await hostAt(url);
    const asked = await ask();
    expect(asked.text).toMatch(/^Still waiting .* Done/);
    const card = await scene.person.card('asks you to sign in on 127.0.0.1');
    expect(card.text).toContain('To read your mail');
    await signIn(url);
    const looked = await host.call(...driver.snapshot);
    expect(looked.text).toMatch(/^Still waiting/);
    await scene.person.press('Done');
    expect(await finish(asked.text)).toMatch(/^Done: /);
    expect(await finish(looked.text)).toContain('Inbox');
    const log = server.words.length
      ? await host.call('list_network_requests', {
          ...driver.snapshot[1],
          includePreservedRequests: true,
        })
      : await host.call('browser_network_requests', { static: true });
    expect(log).toMatchObject({ isError: false, text: expect.not.stringContaining('signed-in') });
  });

  test('keeps the tab when the card is closed, and gives it back with a refusal', async () => {
    const url = scene.site.page(signInPage());
    const { ask, finish } = await hostAt(url);
    const { tabId } = await scene.extension.tab(url);
    const [refused] = await Promise.all([
      ask(),
      scene.approvals.refuse('Use the guest account', 'signIn'),
    ]);
    expect(await finish(refused.text)).toContain('Use the guest account');
    expect((await scene.extension.tab(url)).takenFromRelay).toBe(false);

    const [asked] = await Promise.all([
      ask('The guest has no mail'),
      scene.person.card('sign in').then(async () => (await scene.person.window()).close()),
    ]);
    expect(asked.text).toMatch(/^Still waiting/);
    await scene.extension.request({ type: 'take-over', tabId, on: false });
    expect(await finish(asked.text)).toMatch(/^Done: /);
  });
});
