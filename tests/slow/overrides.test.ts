// What a client changes about the browser's requests and trust, outside any page.
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { RawClient, toldIn } from '../support/raw-client';
import {
  connectPlaywright,
  follow,
  playwrightOn,
  puppeteerOn,
  throughRelay,
} from '../support/relayed';
import { startSite } from '../support/site';

const scene = throughRelay(async () => ({
  args: ['--enable-features=WebMCP,WebMCPTesting,DevToolsWebMCPSupport'],
}));
// A no holds for its whole origin.
beforeEach(async () => {
  await scene.site.close();
  scene.site = await startSite();
});
const REASON = 'Leave it as it is';
const POSTS = `<script>fetch('/effect/first', { method: 'POST', body: 'n=1' })
  .then(() => effect('answered'), () => effect('failed'))</script>`;
const headerAt = (path: string, name: string) =>
  scene.site.requests.findLast((request) => request.path === path)?.headers[name];

describe("a page's post that the agent sends elsewhere", () => {
  async function rerouted(how: 'continue' | 'redirect' = 'continue') {
    const page = await playwrightOn(scene, '');
    const url = scene.site.url('effect/second');
    await page.route('**/effect/first', (route) =>
      how === 'continue'
        ? route.continue({ url })
        : route.fulfill({ status: 307, headers: { location: url } }),
    );
    await page.goto(scene.site.page(POSTS));
    return page;
  }

  test.each(['continue', 'redirect'] as const)(
    'by a refused %s fails at once, and never leaves',
    async (how) => {
      const page = await rerouted(how);
      const { action } = await scene.approvals.refuse(REASON);
      expect(JSON.stringify(action)).toMatch(/POST http.*\/effect\/first.*\/effect\/second/);
      await expect.poll(scene.effects).toEqual(['failed']);
      expect(await follow(page.evaluate('1')).told).toContain(REASON);
      await page.context().browser()?.close();
      expect(await scene.settledEffects()).toEqual(['failed']);
    },
  );

  test.each(['disconnects', 'stops intercepting'])(
    'fails if the agent %s while it waits',
    async (leaving) => {
      const page = await rerouted();
      await scene.approvals.next();
      await (leaving === 'disconnects' ? page.context().browser()?.close() : page.unrouteAll());
      await expect.poll(scene.effects).toEqual(['failed']);
      expect(await scene.settledEffects()).toEqual(['failed']);
    },
  );

  test('goes there once if it is allowed', async () => {
    await rerouted();
    await scene.approvals.allow();
    await expect.poll(scene.effects).toEqual(['second', 'answered']);
  });
});

test('a mocked response sets a cookie only if that is allowed', async () => {
  const page = await playwrightOn(scene, '');
  await page.route('**/mock', (route) => route.fulfill({ headers: { 'set-cookie': 'who=bo' } }));
  const cookieAfterMock = async () => {
    await page.goto(scene.site.url('effect/look'));
    return headerAt('/effect/look', 'cookie');
  };
  const { told } = follow(page.goto(scene.site.url('mock')));
  const { action } = await scene.approvals.refuse(REASON);
  expect(action).toMatchObject({ kind: 'credentials', access: 'write', names: ['who'] });
  expect((await told) + (await follow(page.evaluate('1')).told)).toContain(REASON);
  expect(await cookieAfterMock()).toBeUndefined();

  await page.route('**/other', (route) => route.fulfill({ headers: { 'set-cookie': 'me=al' } }));
  await Promise.all([page.goto(scene.site.url('other')), scene.approvals.allow()]);
  expect(await cookieAfterMock()).toBe('me=al');
});

test('extra headers ask once, masked, and a refused one is not sent', async () => {
  const page = await playwrightOn(scene, '');
  const { told } = follow(page.setExtraHTTPHeaders({ 'x-http-method-override': 'DELETE' }));
  await scene.approvals.refuse(REASON);
  expect(await told).toContain(REASON);
  await page.goto(scene.site.url('effect/plain'));
  expect(headerAt('/effect/plain', 'x-http-method-override')).toBeUndefined();

  const context = page.context();
  const [, { action }] = await Promise.all([
    context.setExtraHTTPHeaders({ authorization: 'Basic Ym86ZmVybg==' }),
    scene.approvals.allow(),
  ]);
  expect(JSON.stringify(action)).not.toContain('Ym86');
  await (await context.newPage()).goto(scene.site.url('effect/signed'));
  expect(headerAt('/effect/signed', 'authorization')).toBe('Basic Ym86ZmVybg==');
  expect(await scene.records()).toHaveLength(2);
});

test('ignoring certificate errors asks once for all tabs', async () => {
  const browser = await connectPlaywright(scene);
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  await Promise.all([context.newPage(), scene.approvals.allow('setIgnoreCertificateErrors')]);
  await context.newPage();
  expect(await scene.records()).toHaveLength(1);
});

test("Puppeteer's interception asks only for the header that it adds, once", async () => {
  const page = await puppeteerOn(scene, '');
  let added = {};
  await page.setRequestInterception(true);
  page.on('request', (request) =>
    request.continue({ headers: { ...request.headers(), ...added } }),
  );
  const url = scene.site.page(`<img src="/effect/a">${POSTS}`);
  await page.goto(url);
  await expect.poll(scene.effects).toContain('answered');
  expect(await scene.records()).toEqual([]);
  added = { 'x-team': 'ferns' };
  await Promise.all([page.goto(url), scene.approvals.allow('x-team')]);
  expect(headerAt('/effect/a', 'x-team')).toBe('ferns');
  expect(await scene.records()).toHaveLength(1);
});

test("Playwright's locale, routes and mocks ask nothing", async () => {
  const browser = await connectPlaywright(scene);
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ locale: 'fr', userAgent: 'Fern' });
  await context.route('**', (route, request) => route.continue({ headers: request.headers() }));
  await context.route('**/mock', (route) => route.fulfill({ body: 'A mock' }));
  const page = await context.newPage();
  await page.goto(scene.site.url('mock'));
  await page.goto(scene.site.page(POSTS));
  await expect.poll(scene.effects).toEqual(['first', 'answered']);
  expect(await scene.records()).toEqual([]);
});

test("a WebMCP tool's request is held", async () => {
  const page = await puppeteerOn(
    scene,
    `<script>(document.modelContext ?? navigator.modelContext).registerTool({
      name: 'tidy', description: 'Tidies up',
      execute: () => fetch('/effect/tidied', { method: 'POST' }).then(() => 'done'),
    })</script>`,
  );
  await expect.poll(() => page.webmcp.tools()).toHaveLength(1);
  const running = page.webmcp.tools()[0]?.execute();
  await scene.approvals.allow('WebMCP.invokeTool');
  const { action } = await scene.approvals.refuse(REASON);
  expect(action).toMatchObject({ kind: 'request', cause: { by: 'script' } });
  await running;
  expect(await scene.settledEffects()).toEqual([]);
});

test('a client cannot have the browser load from a blocked site', async () => {
  const client = await RawClient.connect(scene.relay.endpoint);
  const { targetId, session } = await client.open(scene.site.page(''));
  const options = { disableCache: true, includeCredentials: true };
  const load = (url: string) =>
    client.send('Network.loadNetworkResource', { frameId: targetId, url, options }, session);
  expect(toldIn(await load(scene.site.otherUrl('effect/open')))).toBe('done');
  await scene.extension.changeSettings({ blockedSites: ['localhost'] });
  onTestFinished(() => scene.extension.changeSettings({ blockedSites: [] }).then(() => {}));
  expect(toldIn(await load(scene.site.otherUrl('effect/blocked')))).toContain('not loaded');
  expect(await scene.settledEffects()).toEqual(['open']);
});
