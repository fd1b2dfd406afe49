import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { startHost } from '../support/mcp';
import { SERVERS } from '../support/mcp-servers';
import { follow, playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';
import { scratchFolder } from '../support/scratch';
import { startSite } from '../support/site';

const scene = throughRelay();
// An earlier no on the same origin would raise a card by itself.
beforeEach(async () => {
  await scene.site.close();
  scene.site = await startSite();
});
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
