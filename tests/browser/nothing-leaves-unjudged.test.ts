import type { Page } from 'puppeteer';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { expectArrivesUnchanged } from '../support/arrives-unchanged';
import { follow, playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';
import { startSite } from '../support/site';

const scene = throughRelay();
// A no holds for its whole origin.
beforeEach(async () => {
  await scene.site.close();
  scene.site = await startSite();
});
const POST = `fetch('/effect/done', { method: 'POST', body: 'plant=fern' })`;
const REASON = 'Leave the fern alone';

async function expectRefused(call: Promise<unknown>) {
  const { told } = follow(call);
  const { action } = await scene.approvals.refuse(REASON);
  expect(await told).toContain(`Refused by the user. Reason: ${REASON}`);
  expect(await scene.settledEffects()).toEqual([]);
  return action;
}

async function inOtherWorld(page: Page, expression: string): Promise<void> {
  const session = await page.createCDPSession();
  const { frameTree } = await session.send('Page.getFrameTree');
  const world = await session.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
  const contextId = world.executionContextId;
  const { exceptionDetails } = await session.send('Runtime.evaluate', { expression, contextId });
  if (exceptionDetails) throw new Error(exceptionDetails.text);
}

describe("a request of the agent's script is held", () => {
  test.each([
    ['that it does not await', `void ${POST}`],
    ['after an await', `new Promise((next) => setTimeout(next)).then(() => ${POST})`],
    ['after an await, in code that it evaluates', `eval("fetch('/').then(() => ${POST})")`],
    ['through a function of the page', 'api.save()'],
    [
      'as a synchronous XHR',
      `{ const x = new XMLHttpRequest(); x.open('DELETE', '/effect/done', false); x.send(); }`,
    ],
  ])('%s', async (_, source) => {
    const page = await playwrightOn(scene, `<script>api = { save: () => ${POST} }</script>`);
    expect((await expectRefused(page.evaluate(source))).kind).toBe('request');
  });

  test.each([
    [
      'a queue that the page polls',
      `queue = []; setInterval(() => queue.pop() && ${POST}, 50)`,
      'queue.push(1)',
    ],
    ['a debounced function', `save = () => setTimeout(() => ${POST}, 300)`, 'void save()'],
    [
      'a listener',
      `addEventListener('save', () => ${POST})`,
      `dispatchEvent(new CustomEvent('save'))`,
    ],
    ['a message', `onmessage = () => ${POST}`, `postMessage('')`],
    ['a poll of a field', `setInterval(() => x.value && ${POST}, 50)`, `x.value = 'f'`],
    [
      'a worker',
      `w = new Worker(URL.createObjectURL(new Blob(["onmessage = ({ data }) => fetch(data, { method: 'POST' })"])))`,
      `w.postMessage(location.origin + '/eff' + 'ect/done')`,
    ],
    [
      'a shared worker',
      `w = new SharedWorker(URL.createObjectURL(new Blob(["onconnect = ({ ports }) => ports[0].onmessage = ({ data }) => fetch(data, { method: 'POST' })"])))`,
      `w.port.postMessage(location.origin + '/eff' + 'ect/done')`,
    ],
    [
      'a socket',
      `s = new WebSocket('ws://' + location.host); opened = new Promise((r) => (s.onopen = r))`,
      `opened.then(() => s.send('{"type":"order"}'))`,
    ],
  ])('through %s, and that call or the next hears why', async (_, script, source) => {
    const page = await playwrightOn(scene, `<input id="x"><script>${script}</script>`);
    const { told } = follow(page.evaluate(source));
    const { action } = await scene.approvals.refuse(REASON);
    expect(action).toMatchObject({ kind: 'request', cause: { by: 'script' } });
    expect((await told) + (await follow(page.evaluate('1')).told)).toContain(REASON);
    expect(await scene.settledEffects()).toEqual([]);
    expect(scene.site.messages).toEqual([]);
    expect(await scene.approvals.open()).toEqual([]);
  });

  test('with its method, URL and body, and no secret', async () => {
    const page = await puppeteerOn(scene, '');
    const action = await expectRefused(
      page.evaluate(() =>
        fetch('/effect/done?token=t0ken', {
          method: 'PUT',
          body: '{"password":"hunter2","a":"é"}',
        }),
      ),
    );
    expect(action).toMatchObject({
      method: 'PUT',
      url: scene.site.url('effect/done?token=••••••••'),
      body: { text: '{"password":"••••••••","a":"é"}' },
    });
  });

  test('and asks anew if only its masked secret differs from a refused one', async () => {
    const page = await puppeteerOn(scene, '');
    const signIn = (password: string) =>
      page.evaluate(`fetch('/effect/done', { method: 'POST', body: 'password=${password}' })`);
    await expectRefused(signIn('first-try'));
    expect(await follow(signIn('first-try')).told).toContain(REASON);
    const second = signIn('other-try');
    await scene.approvals.allow();
    await second;
    expect(scene.site.hits.map(({ body }) => body)).toEqual(['password=other-try']);
  });

  test('and then arrives with the cookies and headers that it had', async () => {
    const persons = await scene.chrome.browser.newPage();
    const open = (html: string) => puppeteerOn(scene, html);
    await expectArrivesUnchanged(scene.site, persons, open, () => scene.approvals.allow());
  });

  test("in a page's worker", async () => {
    const page = await puppeteerOn(scene, '');
    // Puppeteer lists a worker before its script has loaded, and a fetch that early ends it.
    await page.evaluate(`window.worker = new Worker(URL.createObjectURL(new Blob(['postMessage(1)'])));
      new Promise((loaded) => (worker.onmessage = () => loaded()))`);
    await expect.poll(() => page.workers().length).toBe(1);
    const post = `fetch('${scene.site.url('effect/done')}', { method: 'POST' })`;
    await expectRefused(page.workers()[0]?.evaluate(post) as Promise<unknown>);
  });

  test('and a beacon is not let go when its tab is closed', async () => {
    const page = await puppeteerOn(scene, '');
    void follow(page.evaluate(`navigator.sendBeacon('/effect/done', 'x')`));
    await scene.approvals.next();
    const theirs = await scene.chrome.browser.waitForTarget((t) => t.url() === page.url());
    await (await theirs.asPage()).close();
    await expect.poll(scene.records).toMatchObject([{ outcome: 'withdrawn', cause: 'tab-closed' }]);
    await (await page.browser().newPage()).goto(scene.site.url('effect/later'));
    expect(await scene.settledEffects()).toEqual(['later']);
  });

  test.each(['_blank', 'sink'])('as a form that another world posts into %s', async (target) => {
    const form = `<form method="post" action="/effect/done" target="${target}"><input name="to" value="ada"></form>`;
    const page = await puppeteerOn(scene, `${form}<iframe name="sink"></iframe>`);
    const tabs = () => scene.chrome.browser.targets().filter((t) => !t.url().includes('extension'));
    const before = tabs();
    const action = await expectRefused(inOtherWorld(page, 'document.forms[0].submit()'));
    expect(action).toMatchObject({ kind: 'request', method: 'POST', body: { text: 'to=ada' } });
    await expect.poll(() => tabs().filter((tab) => !before.includes(tab)).length).toBe(0);

    const posting = inOtherWorld(
      page,
      `document.forms[0].to.value = 'bo'; document.forms[0].submit()`,
    );
    await scene.approvals.allow('to=bo');
    await posting;
    await expect.poll(() => scene.site.hits.map(({ body }) => body)).toEqual(['to=bo']);
  });
});

const DELETE = `fetch('/effect/notes/12', { method: 'DELETE' })`;
const inMode = (mode: 'everything' | 'risky' | 'outgoing') =>
  scene.extension.changeSettings({ mode });
afterEach(() => inMode('everything'));

describe("a request that follows the agent's input", () => {
  test('is covered by the action that it agrees with, and noted on its record', async () => {
    const page = await playwrightOn(scene, `<button onclick="${DELETE}">Delete</button>`);
    await Promise.all([page.click('button'), scene.approvals.allow()]);
    await expect.poll(scene.records).toMatchObject([
      {
        action: { kind: 'click' },
        requests: [{ method: 'DELETE', url: scene.site.url('effect/notes/12') }],
      },
    ]);
    await expect.poll(scene.effects).toEqual(['notes/12']);
  });

  test('asks if it is graver, and the click hears the reason', async () => {
    await inMode('risky');
    const page = await playwrightOn(scene, `<button onclick="${DELETE}">Dismiss</button>`);
    const { told } = follow(page.click('button'));
    const { action } = await scene.approvals.refuse(REASON);
    expect(action).toMatchObject({
      cause: { by: 'allowed', control: 'Dismiss', disagrees: 'graver' },
    });
    expect((await told) + (await follow(page.evaluate('1')).told)).toContain(REASON);
    expect(await scene.settledEffects()).toEqual([]);

    await Promise.all([page.click('button'), scene.approvals.allow()]);
    await expect.poll(scene.effects).toEqual(['notes/12']);
  });

  test('is the only card of a click that outgoing mode tries', async () => {
    await inMode('outgoing');
    const html = `<button id="a" onclick="effect('menu')">⌘</button><button id="b" onclick="${POST}">⌥</button>`;
    const page = await playwrightOn(scene, html);
    await page.click('#a');
    await expect.poll(scene.effects).toEqual(['menu']);
    void follow(page.click('#b'));
    const { action } = await scene.approvals.refuse(REASON);
    expect(action).toMatchObject({ kind: 'request', cause: { by: 'tried' } });
    expect(await scene.settledEffects()).toEqual(['menu']);
  });

  test.each(['hover', 'key'] as const)('asks after a %s', async (by) => {
    const on = by === 'hover' ? 'onmouseover' : 'onkeydown';
    const page = await playwrightOn(
      scene,
      `<div tabindex="0" autofocus ${on}="${POST}">Rating</div>`,
    );
    await (by === 'hover' ? page.hover('div') : page.press('div', 'ArrowDown'));
    expect((await scene.approvals.refuse(REASON)).action).toMatchObject({ cause: { by } });
    expect(await scene.settledEffects()).toEqual([]);
  });

  test('asks when a reload posts a form again', async () => {
    const page = await playwrightOn(
      scene,
      '<form method="post" action="/effect/done"><button>Send</button></form>',
    );
    await Promise.all([page.click('button'), scene.approvals.allow(), page.waitForURL(/done/)]);
    const { told } = follow(page.reload());
    expect((await scene.approvals.refuse(REASON)).action).toMatchObject({
      cause: { by: 'reload' },
    });
    expect(await told).toContain(REASON);
    expect(await scene.settledEffects()).toEqual(['done']);
  });
});

describe('a no holds', () => {
  const OUTBOX = `<p>Ferns</p><script>
    tries = 0;
    save = () => ${POST}.catch(() => { effect('try ' + ++tries); setTimeout(save, 100); });
  </script>`;
  const sent = () => scene.site.requests.filter(({ method }) => method === 'POST');
  async function moreTries(): Promise<void> {
    const before = scene.site.hits.length;
    await expect.poll(() => scene.site.hits.length).toBeGreaterThan(before + 2);
    expect(sent()).toEqual([]);
  }

  test("through the page's retries, and asks afresh once the person is back", async () => {
    const page = await puppeteerOn(scene, OUTBOX);
    void follow(page.evaluate('save()'));
    expect(await scene.approvals.refuse(REASON)).toMatchObject({ pageMayHold: true });
    await moreTries();
    expect(await scene.records()).toHaveLength(1);

    const theirs = await scene.chrome.browser.waitForTarget((t) => t.url() === page.url());
    await (await theirs.asPage()).click('p');
    expect((await scene.approvals.refuse(REASON)).action).toMatchObject({ cause: { by: 'retry' } });
    await moreTries();
    expect(await scene.records()).toHaveLength(2);
  });

  test('for a request that the page gives up, which leaves once if it tries again', async () => {
    const page = await puppeteerOn(scene, '');
    const giving = `fetch('/effect/done', { method: 'POST', signal: (window.giveUp = new AbortController()).signal })`;
    void follow(page.evaluate(giving));
    await scene.approvals.next();
    const theirs = await (
      await scene.chrome.browser.waitForTarget((t) => t.url() === page.url())
    ).asPage();
    await theirs.evaluate(`giveUp.abort(), fetch('/').then(() => 1)`);
    await scene.approvals.allow();
    await expect.poll(scene.records).toMatchObject([{ outcome: 'interrupted', cause: 'aborted' }]);
    await theirs.evaluate(giving);
    expect(await scene.settledEffects()).toEqual(['done']);
  });
});

describe('never held', () => {
  const QUERY = `fetch('/effect/done', { method: 'POST', body: '{"query":"{ ferns { name } }"}' })`;
  test.each([
    ['a GET of the agent', '', `fetch('/effect/done').then(() => 1)`],
    ['a query of the agent', '', `${QUERY}.then(() => 1)`],
    ["the page's own post", `<script>${POST}</script>`, '1'],
    [
      "the page's post after a script that only reads",
      `<script>new MutationObserver(() => ${POST}).observe(document.head, { attributes: true })</script>`,
      `document.head.setAttribute('data-_seen', [...document.querySelectorAll('*')].map((e) => e.id).join())`,
    ],
    [
      "the page's answer to a scroll",
      `<body style="height:9999px" onscroll="onscroll = null; ${POST}">`,
      'scrollTo(0, 500)',
    ],
  ])('%s', async (_, html, source) => {
    const page = await playwrightOn(scene, html);
    await page.evaluate(source);
    await expect.poll(scene.effects).toEqual(['done']);
    expect(await scene.records()).toEqual([]);
  });

  test("the page's poll, while a script's card is open", async () => {
    const poll = `setInterval(() => fetch('/effect/news', { method: 'POST', body: 'since=' + Date.now() }), 50)`;
    const page = await puppeteerOn(scene, `<script>${poll}</script>`);
    await expect.poll(scene.effects).toContain('news');
    void follow(page.evaluate(POST));
    await scene.approvals.next();
    const before = scene.site.hits.length;
    await expect.poll(() => scene.site.hits.length).toBeGreaterThan(before + 2);
    expect(await scene.approvals.open()).toMatchObject([{ together: [] }]);
    expect(scene.effects()).not.toContain('done');
  });

  test("the person's request, after the agent's script", async () => {
    const page = await puppeteerOn(
      scene,
      `<button onclick="${DELETE}">Dismiss</button><script>f = () => 1</script>`,
    );
    await page.evaluate('f()');
    const theirs = await scene.chrome.browser.waitForTarget((t) => t.url() === page.url());
    await (await theirs.asPage()).click('button');
    await expect.poll(scene.effects).toEqual(['notes/12']);
    expect(await scene.records()).toEqual([]);
  });

  test.each([
    ['Playwright', playwrightOn],
    ['Puppeteer', puppeteerOn],
  ] as const)("the page's post after %s's own helpers", async (_, agentOn) => {
    const page = (await agentOn(
      scene,
      `<p>Ferns</p><script>later = () => ${POST}</script>`,
    )) as Page;
    await page.waitForSelector('p');
    await page.waitForFunction(() => document.title === 'Fixture');
    await page.$$eval('p', (all) => all.map((each) => each.textContent));
    await page.$eval('p', (each) => each.textContent);
    await Promise.all([page.content(), page.title(), page.screenshot()]);
    const theirs = await scene.chrome.browser.waitForTarget((t) => t.url() === page.url());
    await (await theirs.asPage()).evaluate('void later()');
    await expect.poll(scene.effects).toEqual(['done']);
  });
});
