import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import puppeteer, { type Browser } from 'puppeteer';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Approvals } from '../support/approvals';
import { extensionUrl } from '../support/chrome';
import { openPage, press, shows } from '../support/controls';
import { type Desktop, skipsDesktop, startDesktop } from '../support/desktop';
import { Extension } from '../support/extension';
import { startHost } from '../support/mcp';
import { SERVERS } from '../support/mcp-servers';
import { homeIn, type OwnChrome, startOwnChrome } from '../support/own-chrome';
import { runCli, spawnCli, startCountersign } from '../support/relay';
import { scratchFolder } from '../support/scratch';
import { type Site, startSite } from '../support/site';

vi.setConfig({ testTimeout: 150_000 });

let desktop: Desktop;
let site: Site;

async function ownChrome(folder: string, url?: string): Promise<OwnChrome> {
  const chrome = await startOwnChrome(desktop, folder, url);
  onTestFinished(chrome.close);
  return chrome;
}

async function attachTo(chrome: OwnChrome, folder: string) {
  const starting = startCountersign(['--attach', '--agent', 'Mailer'], { env: homeIn(folder) });
  const relay = await chrome.answer('allow', starting);
  onTestFinished(async () => void (await relay.stop()));
  return relay;
}

/** The tabs of the first window, each as "group: address". */
const tabStrip = ({ page }: Extension) =>
  page.evaluate(async () => {
    const [first] = await chrome.windows.getAll({ populate: true });
    const groups = await chrome.tabGroups.query({});
    return first?.tabs?.map(({ url, groupId, pinned }) =>
      [groups.find(({ id }) => id === groupId)?.title ?? (pinned ? 'pinned' : ''), url].join(': '),
    );
  });

const pageAt = async (browser: Browser, url: string) =>
  (await browser.waitForTarget((target) => target.url() === url)).asPage();

describe.skipIf(skipsDesktop)("in the person's own Chrome", () => {
  beforeAll(async () => {
    [desktop, site] = await Promise.all([startDesktop(), startSite()]);
  });
  afterAll(() => Promise.all([desktop.close(), site.close()]));

  test('with debugging off, the command says how to turn it on', async () => {
    const { code, stderr } = await runCli(['start', '--attach'], { env: homeIn(scratchFolder()) });
    expect(code).toBe(1);
    expect(stderr).toContain('chrome://inspect/#remote-debugging');
  });

  test("the command outwaits 10 s of Chrome's question, and takes a no", async () => {
    const folder = scratchFolder();
    const chrome = await ownChrome(folder);
    const command = await spawnCli(['start', '--attach'], { env: homeIn(folder) });
    await expect.poll(() => command.output.stderr).toContain('Waiting for your answer');
    expect(await Promise.race([command.exited, setTimeout(12_000, 'waiting')])).toBe('waiting');
    expect((await chrome.answer('cancel', command.exited)).stderr).toContain('answered with no');
  });

  test('an agent sees its own tabs and the shared ones, and leaves the browser as it was', async () => {
    const folder = scratchFolder();
    const frame = `<iframe src="${site.otherUrl('effect/framed')}"></iframe>`;
    const [bank, mail, notes] = [
      site.page(`<h1>Bank</h1>${frame}<script>document.cookie = 'bank=9f3a1c'</script>`),
      site.page(
        `<h1>Mail</h1><a id="out" target="_blank" href="/effect/link">Link</a><button onclick="effect('send')">Send</button>${frame}`,
      ),
      site.page('<h1>Notes</h1>'),
    ] as const;
    const chrome = await ownChrome(folder, bank);
    const relay = await attachTo(chrome, folder);
    const person = await chrome.connect();
    for (const url of [mail, notes]) await (await person.newPage()).goto(url);
    const extension = await Extension.open(person);
    const [mailTab, notesTab] = await Promise.all([extension.tab(mail), extension.tab(notes)]);
    await extension.page.evaluate(async (tabId) => {
      const { windowId } = await globalThis.chrome.tabs.get(tabId);
      const id = await globalThis.chrome.tabs.group({
        tabIds: tabId,
        createProperties: { windowId },
      });
      await globalThis.chrome.tabGroups.update(id, { title: 'Home' });
    }, mailTab.tabId);
    const before = await tabStrip(extension);

    const agent = await chromium.connectOverCDP(relay.endpoint);
    const [context] = agent.contexts();
    if (!context) throw new Error('No context');
    const seen = () => context.pages().map((page) => page.url());
    const raw = await agent.newBrowserCDPSession();
    expect(seen()).toEqual([]);
    expect((await raw.send('Target.getTargets')).targetInfos).toEqual([]);

    await (await pageAt(person, notes)).bringToFront();
    const own = site.page(`<a target="_blank" href="/effect/popup">More</a>`);
    const ownPage = await context.newPage();
    await ownPage.goto(own);
    const approvals = new Approvals(extension);
    await Promise.all([ownPage.click('a'), approvals.allow('More')]);
    const popupUrl = site.url('effect/popup');
    await expect.poll(seen).toEqual([own, popupUrl]);

    const popup = await openPage(person, 'popup.html');
    const row = `[data-tab="${mailTab.tabId}"]`;
    await press(popup, 'Share with Mailer', row);
    await expect.poll(seen).toEqual([own, popupUrl, mail]);
    await expect
      .poll(() => tabStrip(extension))
      .toEqual([
        `: ${bank}`,
        `: ${notes}`,
        `Mailer: ${mail}`,
        `Mailer: ${own}`,
        `Mailer: ${popupUrl}`,
      ]);
    await shows(popup, 'Stop sharing with Mailer', row);
    const mailPage = context.pages()[2] ?? ownPage;
    await Promise.all([mailPage.click('button'), approvals.allow('Send')]);
    await expect.poll(() => site.hits.map(({ name }) => name)).toContain('send');
    expect(await mailPage.frameLocator('iframe').locator('h1').innerText()).toBe('Done');

    // What the person opens from a shared tab is theirs, and so are their cookies.
    await desktop.click(await pageAt(person, mail), '#out');
    const link = await pageAt(person, site.url('effect/link'));
    await expect.poll(() => tabStrip(extension)).toContain(`: ${link.url()}`);
    await link.close();
    const reading = expect(context.cookies()).rejects.toThrow('Not your cookies');
    await Promise.all([reading, approvals.refuse('Not your cookies', 'bank')]);
    expect(seen()).toEqual([own, popupUrl, mail]);

    await popup.bringToFront();
    await press(popup, 'Share with Mailer', `[data-tab="${notesTab.tabId}"]`);
    await expect.poll(seen).toContain(notes);
    await press(popup, 'Stop sharing with Mailer', `[data-tab="${notesTab.tabId}"]`);
    await expect.poll(seen).not.toContain(notes);
    await shows(popup, 'Not shared', `[data-tab="${notesTab.tabId}"]`);

    await relay.stop();
    expect((await tabStrip(extension))?.toSorted()).toEqual(before?.toSorted());
    expect(await tabStrip(extension)).toEqual(before);
  });

  test('the extension goes with the command, and has its rules and history at the next start', async () => {
    const folder = scratchFolder();
    const first = await ownChrome(folder);
    const flags = ['--attach', '--unattended'];
    const relay = await first.answer('allow', startCountersign(flags, { env: homeIn(folder) }));
    const page = await (await puppeteer.connect({ browserWSEndpoint: relay.endpoint })).newPage();
    await page.goto(site.page('<button>Send</button>'));
    await expect(page.click('button')).rejects.toThrow('Parked:');
    const person = await first.connect();
    const extension = await Extension.open(person);
    await extension.addRule({ verdict: 'deny', site: 'example.com' });
    await extension.page.close();
    await person.disconnect();
    expect((await relay.stop()).code).toBe(0);

    const after = await first.connect();
    expect(
      after
        .targets()
        .map((target) => target.url())
        .join(),
    ).not.toContain(extensionUrl(''));
    expect((await after.pages()).map((each) => each.url())).toEqual(['about:blank']);
    await after.disconnect();
    await (await attachTo(first, folder)).stop();
    await first.close();

    const second = await ownChrome(folder);
    await attachTo(second, folder);
    const again = await Extension.open(await second.connect());
    expect((await again.overview()).rules).toHaveLength(1);
    expect((await again.records()).map(({ outcome }) => outcome)).toContain('parked');
  });

  test("the person's download goes to their folder beside Playwright, and the agent's to the agent", async () => {
    const folder = scratchFolder();
    const file = (name: string) =>
      `<a id="${name}" download="${name}.txt" href="data:,${name}">Get ${name}</a> `;
    const url = site.page(`${file('mine')}${file('theirs')}<p onclick="effect('used')">Files</p>`);
    const chrome = await ownChrome(folder, url);
    const relay = await attachTo(chrome, folder);
    const person = await chrome.connect();
    const extension = await Extension.open(person);
    const agent = await chromium.connectOverCDP(relay.endpoint);
    const page = await (agent.contexts()[0] ?? agent).newPage();
    await page.goto(`${url}#agent`);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.click('#theirs'),
      new Approvals(extension).allow('theirs'),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toBe('theirs');

    await desktop.click(await pageAt(person, url), '#mine');
    const options = await openPage(person, 'options.html#rules');
    await extension.addRule({ verdict: 'deny', site: 'example.com' });
    await press(options, 'Export');
    const downloads = path.join(folder, 'Downloads');
    const saved = () => (existsSync(downloads) ? readdirSync(downloads).sort() : []);
    const expected = [expect.stringMatching(/^countersign-rules.*json$/), 'mine.txt'];
    await expect.poll(saved).toEqual(expected);
    await desktop.click(await pageAt(person, page.url()), 'p');
    await expect.poll(() => site.hits.map(({ name }) => name)).toContain('used');
    await agent.close();
    await relay.stop();
    expect(saved()).toEqual(expected);
    // The person has used the agent's tab, so it stays.
    const left = await extension.page.evaluate(() => globalThis.chrome.tabs.query({}));
    expect(left).toContainEqual(expect.objectContaining({ url: `${url}#agent`, groupId: -1 }));
  });

  test.for(SERVERS)(
    '$title works with no tab shared, and sees none of the person’s',
    async (server) => {
      const folder = scratchFolder();
      const bank = site.page('<h1>Bank</h1>');
      const chrome = await ownChrome(folder, bank);
      const host = await startHost(['--attach', '--wait', '2', ...server.words], {
        folder,
        env: homeIn(folder),
      });
      onTestFinished(host.close);
      const url = site.page('<h1>Shop</h1>');
      const opens = server.words.length ? 'new_page' : 'browser_navigate';
      let told = await host.call(opens, { url });
      expect(told.text).toContain('Allow remote debugging?');
      const id = /call-\w+/.exec(told.text)?.[0];
      const waiting = async () => {
        while (told.text.startsWith('Still waiting'))
          told = await host.call('wait_for_approval', { id });
      };
      await chrome.answer('allow', waiting());
      expect(told).toMatchObject({ isError: false, text: expect.stringContaining(url) });
      expect(told.text).not.toContain(bank);
    },
  );
});
