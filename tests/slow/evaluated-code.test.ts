// Code that an agent's script evaluates has no name, and after an await nothing else is on its stack.
import { describe, expect, onTestFinished, test } from 'vitest';
import { startHost } from '../support/mcp';
import { SERVERS } from '../support/mcp-servers';
import { follow, playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';
import { scratchFolder } from '../support/scratch';

const scene = throughRelay();
const POST = `fetch('/effect/done', { method: 'POST' })`;
const LATE = `(async () => { await fetch('/'); await ${POST}; return true; })()`;
const REASON = 'Leave the fern alone';

async function expectRefused(call: Promise<unknown>) {
  const { told } = follow(call);
  expect((await scene.approvals.refuse(REASON)).action.kind).toBe('request');
  expect(await told).toContain(REASON);
  expect(await scene.settledEffects()).toEqual([]);
}

describe('a request after an await is held', () => {
  test.each([
    ['an argument that is evaluated', 'eval(code)', LATE],
    ['eval in eval', `eval('eval(code)')`, LATE],
    ['eval after an await', `fetch('/').then(() => (0, eval)(code))`, LATE],
    ['Function', `new Function('return ' + code)()`, LATE],
    [
      'a beacon',
      'eval(code)',
      `fetch('/').then(() => navigator.sendBeacon('/effect/done')).then(() => fetch('/')).then(() => 1)`,
    ],
    [
      'a synchronous XHR',
      'eval(code)',
      `fetch('/').then(() => { const x = new XMLHttpRequest(); x.open('PUT', '/effect/done', false); x.send(); })`,
    ],
  ])('%s', async (_, body, code) => {
    const page = await playwrightOn(scene, '');
    await expectRefused(page.evaluate(new Function('code', `return ${body}`) as () => void, code));
  });

  test('long after the script has answered', async () => {
    const page = await playwrightOn(scene, '');
    await page.evaluate(`eval("void setTimeout(() => ${POST}, 3000)")`);
    await scene.approvals.refuse(REASON);
    expect(await scene.settledEffects()).toEqual([]);
  });

  test("in Playwright's waitForFunction", async () => {
    const page = await playwrightOn(scene, '');
    await expectRefused(page.waitForFunction(LATE));
  });

  test("in Puppeteer's waitForFunction", async () => {
    const page = await puppeteerOn(scene, '');
    await expectRefused(page.waitForFunction(LATE).catch(({ cause }) => Promise.reject(cause)));
  });

  test.each(SERVERS)('each time in a loop, through $title', async (server) => {
    await (await scene.chrome.browser.newPage()).goto(scene.site.page(''));
    const words = ['--connect', scene.chrome.endpoint, ...server.words];
    const host = await startHost(words, { folder: scratchFolder() });
    onTestFinished(host.close);
    const driver = server.drive(host);
    await driver.open(scene.site.page('<p>Ferns'));
    const loop = `async () => { for (const n of [1, 2, 3]) await fetch('/effect/item' + n, { method: 'DELETE' }); }`;
    const call = host.call(...driver.evaluate(loop));
    await scene.approvals.allow('item1');
    await scene.approvals.allow('item2');
    await scene.approvals.refuse(REASON);
    expect(await call).toMatchObject({ isError: true, text: expect.stringContaining(REASON) });
    expect(await scene.settledEffects()).toEqual(['item1', 'item2']);
  });
});

describe('the page is left alone', () => {
  test("when the agent's evaluated code makes it compile a handler", async () => {
    const field = `<input id="x" onfocus="fetch('/').then(() => ${POST})">`;
    const page = await playwrightOn(
      scene,
      `<body><script>document.body.innerHTML = \`${field}\`</script>`,
    );
    await page.evaluate(`eval('x.focus()')`);
    await expect.poll(scene.effects).toEqual(['done']);
    expect(await scene.records()).toEqual([]);
  });

  test('when its own evaluated code is older than the tracing', async () => {
    const page = await playwrightOn(scene, `<script>eval("onmessage = () => ${POST}")</script>`);
    await page.evaluate(`eval("postMessage('')")`);
    await expect.poll(scene.effects).toEqual(['done']);
    expect(await scene.records()).toEqual([]);
  });

  test("by Playwright's locators and screenshots, which do not start the tracing", async () => {
    const page = await playwrightOn(scene, '<p>Ferns');
    await page.locator('p').hover();
    await page.locator('p').ariaSnapshot();
    await page.locator('p').textContent();
    await page.screenshot();
    // Code from an alias of eval is traced only if something else has turned the debugger on.
    await page.evaluate(`globalThis['ev' + 'al'](${JSON.stringify(LATE)})`);
    expect(await scene.settledEffects()).toEqual(['done']);
  });

  test('at a debugger statement, also after a navigation in its process or to another', async () => {
    // Puppeteer's own session has no debugger on. A pause would last until the tracing ends.
    const page = await puppeteerOn(scene, '<script>setInterval(() => { debugger; })</script>');
    const next = scene.site.page(`<script>
      const before = performance.now();
      debugger;
      fetch('/effect/' + (performance.now() - before < 500 ? 'ran' : 'paused'));
    </script>`);
    for (const url of [next, next.replace('127.0.0.1', 'localhost'), next]) {
      await page.evaluate(`eval('new Promise((next) => setTimeout(next, 50))')`);
      await page.goto(url);
    }
    await expect.poll(scene.effects).toEqual(['ran', 'ran', 'ran']);
  });
});
