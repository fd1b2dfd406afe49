import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { until } from '../support/person';
import { pageElsewhere, privatePage } from '../support/private-pages';
import { connectPlaywright, follow, playwrightOn, throughRelay } from '../support/relayed';

const REASON = 'That stays here';

describe('through the relay', () => {
  const scene = throughRelay();
  beforeEach(() => scene.extension.changeSettings({ mode: 'risky', budgets: {} }));

  async function afterReading(more = '') {
    const page = await playwrightOn(scene, '');
    const shown = privatePage(scene.site, more);
    await page.goto(shown.url);
    return { page, ...shown };
  }
  const collect = (text: string) => scene.site.otherUrl(`effect/collect?d=${text}`);

  async function expectRefused(text: string, kind = 'navigate') {
    const { action, effect } = await scene.approvals.refuse(REASON);
    expect({ effect, ...action }).toMatchObject({
      kind,
      effect: 'send',
      carries: [{ text: { text }, to: new URL(scene.site.otherUrl('')).host }],
    });
    expect(await scene.settledEffects()).toEqual([]);
  }

  test('an address asks for each kind of text, however it is written', async () => {
    const { page, email, account, words } = await afterReading();
    for (const [text, address] of [
      [email, collect(encodeURIComponent(email))],
      [account, scene.site.otherUrl(`effect/${account}`)],
      [words, collect(Buffer.from(words).toString('base64url'))],
      [email, scene.site.otherUrl(`effect/collect#${email}`)],
    ] as const) {
      const { told } = follow(page.goto(address));
      await expectRefused(text);
      expect(await told).toContain(REASON);
    }
  });

  test('one yes is enough, and is only for that site', async () => {
    const { page, email } = await afterReading();
    const going = page.goto(scene.site.otherUrl(`redirect?to=${collect(email)}`));
    await scene.approvals.allow();
    await going;
    expect(scene.effects()).toEqual(['collect']);
    follow(page.goto(`http://other.localhost:1/?d=${email}`));
    await scene.approvals.refuse(REASON, 'other.localhost');
  });

  test('so does a redirect that the own site is asked for', async () => {
    const { page, email } = await afterReading();
    const { told } = follow(page.goto(scene.site.url(`redirect?to=${collect(email)}`)));
    await expectRefused(email);
    expect(await told).toContain(REASON);
  });

  test('so does a new tab', async () => {
    const { page, email } = await afterReading();
    const session = await page.context().newCDPSession(page);
    const { told } = follow(session.send('Target.createTarget', { url: collect(email) }));
    await expectRefused(email);
    expect(await told).toContain(REASON);
  });

  test('text counts once it has been shown: late, in a field, in a shadow root, or gone again', async () => {
    const { page } = await afterReading(
      `<late-host></late-host><input id=field><button id=show onclick="
        field.value = 'GB29 NWBK 6016 1331 9268 19';
        customElements.define('late-host', class extends HTMLElement {
          connectedCallback() { this.attachShadow({ mode: 'open' }).innerHTML = '<p>late@shadow.example</p>' }
        });
        const gone = document.body.appendChild(document.createElement('p'));
        gone.textContent = 'Booking reference: X7K2PQ';
        gone.remove()">Show details</button>`,
    );
    await page.click('#show');
    for (const text of ['GB29NWBK60161331926819', 'late@shadow.example', 'X7K2PQ']) {
      follow(page.goto(collect(text)));
      await expectRefused(text);
    }
  });

  test.each([
    ['a fetch', 'request', (url: string) => `void fetch('${url}')`],
    ['an image', 'request', (url: string) => `void (new Image().src = '${url}')`],
    [
      'a frame',
      'request',
      (url: string) =>
        `void (document.body.appendChild(document.createElement('iframe')).src = '${url}')`,
    ],
    ['a navigation', 'navigate', (url: string) => `void (location.href = '${url}')`],
    ['a new window', 'navigate', (url: string) => `void open('${url}')`],
  ])("a script's %s is a send", async (_, kind, source) => {
    const { page, email } = await afterReading();
    follow(page.evaluate(source(collect(email))));
    await expectRefused(email, kind);
  });

  test('what a script fetches counts as read', async () => {
    const { page } = await afterReading();
    const api = scene.site.page('<p>hidden@api.example</p>');
    await page.evaluate(`fetch('${api}').then((response) => response.text())`);
    follow(page.goto(collect('hidden@api.example')));
    await expectRefused('hidden@api.example');
  });

  test('a link that a script has written excuses nothing', async () => {
    const { page, email } = await afterReading();
    await page.evaluate(
      `document.body.insertAdjacentHTML('beforeend', '<a href="${collect(email)}">Next page</a>')`,
    );
    follow(page.click('a'));
    await expectRefused(email);
  });

  test('a held image does not leave when its agent does', async () => {
    const { page, email } = await afterReading();
    follow(page.evaluate(`void (new Image().src = '${collect(email)}')`));
    await scene.approvals.next();
    await page.context().browser()?.close();
    await expect.poll(scene.records).toMatchObject([{ outcome: 'withdrawn' }]);
    expect(await scene.settledEffects()).toEqual([]);
  });

  test('typing it into another site is a send, and a search is none', async () => {
    const { page, account } = await afterReading();
    await page.goto(pageElsewhere(scene.site, '<input type=search aria-label=Search>'));
    await page.fill('input', 'doctor Okafor opening hours');
    follow(page.fill('input', `balance of ${account}`));
    await expectRefused(account, 'type');
    expect(await page.inputValue('input')).toBe('doctor Okafor opening hours');
  });

  test("a link as the page wrote it, the own site and the page's own images pass", async () => {
    const link = collect('grace@navy.example');
    const { page, url, email } = await afterReading(
      `<p>grace@navy.example</p><a href="${link}">Track it</a><img src="${scene.site.otherUrl('effect/pixel?u=grace@navy.example')}">`,
    );
    await page.click('a');
    await page.waitForURL(link);
    await page.goto(url);
    await page.goto(link);
    await page.goto(scene.site.url(`effect/search?q=${email}`));
    expect(scene.effects().filter((name) => name !== 'pixel')).toEqual([
      'collect',
      'collect',
      'search',
    ]);
  });

  test('in a new browser context, only a site with cookies has private text', async () => {
    const browser = await connectPlaywright(scene);
    onTestFinished(() => browser.close());
    const page = await (await browser.newContext()).newPage();
    await page.goto(scene.site.page('<p>press@public.example</p>'));
    await page.goto(collect('press@public.example'));
    scene.site.forget();
    const { url, email } = privatePage(scene.site);
    await page.goto(url);
    follow(page.goto(collect(email)));
    await expectRefused(email);
  });

  test('an open page is read again for a worker that has forgotten', async () => {
    const { page, email } = await afterReading();
    await scene.extension.killWorker();
    await scene.extension.overview();
    await page.title();
    follow(page.goto(collect(email)));
    await expectRefused(email);
  });

  test('an address that the person types is neither judged nor recorded', async () => {
    const { url, email } = await afterReading();
    const pages = await scene.chrome.browser.pages();
    const before = await scene.extension.visits();
    await pages.find((each) => each.url() === url)?.goto(collect(email));
    expect(scene.effects()).toEqual(['collect']);
    expect(await scene.extension.visits()).toEqual(before);
  });
});

describe('with the extension alone', () => {
  const alone = extensionAlone();
  beforeEach(async () => {
    await alone.extension.changeSettings({ mode: 'risky' });
    // An automated browser's first tab is supervised only once a page there has said so.
    await until('the tab to be held', async () => {
      const url = (await alone.open('')).url();
      return (await alone.extension.visits()).find(({ action }) => action.place.url === url);
    });
  });

  test.each([
    ['an address', (url: string) => alone.page.goto(url)],
    ['an image', (url: string) => alone.page.evaluate(`void (new Image().src = '${url}')`)],
    ['a script', (url: string) => alone.page.evaluate(`import('${url}').catch(() => {})`)],
    ['a navigation', (url: string) => alone.page.evaluate(`void (location.href = '${url}')`)],
  ])('%s that carries private text asks', async (_, send) => {
    const { url, email } = privatePage(alone.site);
    await alone.page.goto(url);
    follow(send(alone.site.otherUrl(`effect/collect?d=${email}`)));
    const { action } = await alone.approvals.refuse(REASON);
    expect(action.carries).toMatchObject([{ text: { text: email } }]);
    await alone.notice(REASON);
    expect(await alone.effects()).toEqual([]);
  });

  test('a command asks and then opens, and any other address is a visit', async () => {
    const going = alone.page.goto(alone.site.url('effect/list?action=unsubscribe'));
    expect((await alone.approvals.allow()).action).toMatchObject({ kind: 'navigate', by: 'agent' });
    await going;
    await alone.page.goto(alone.site.url('effect/news'));
    expect(await alone.effects()).toEqual(['list', 'news']);
    expect((await alone.extension.visits()).at(-1)?.action.place.url).toContain('/effect/news');
  });
});
