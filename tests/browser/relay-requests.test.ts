import type { Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { follow, playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';

const scene = throughRelay();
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

  test("in a page's worker", async () => {
    const page = await puppeteerOn(scene, '');
    await page.evaluate(`void (window.worker = new Worker(URL.createObjectURL(new Blob(['']))))`);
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

describe('never held', () => {
  test.each([
    ['a GET of the agent', '', `fetch('/effect/done').then(() => 1)`],
    ["the page's own post", `<script>${POST}</script>`, '1'],
    ["the page's own evaluated code", `<script>setTimeout("${POST}")</script>`, '1'],
    ["the page's answer to a focus", `<input id="x" onfocus="${POST}">`, 'x.focus()'],
    [
      "code that the page evaluates while the agent's does",
      `<script>load = () => eval("fetch('/').then(() => ${POST})")</script>`,
      `eval('void load()')`,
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

  test("the page's own post while a script of the agent waits", async () => {
    const page = await puppeteerOn(
      scene,
      `<script>onmessage = () => ${POST}.then(() => (window.saved = true))</script>`,
    );
    await page.evaluate(`postMessage('')`);
    await page.waitForFunction('window.saved');
    expect(await scene.records()).toEqual([]);
  });
});
