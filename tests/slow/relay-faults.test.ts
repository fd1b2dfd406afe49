import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../lib/model/limits';
import { RawClient, toldIn } from '../support/raw-client';
import { follow, playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';

const scene = throughRelay();
const button = (name: string) => `<button id="x" onclick="effect('${name}')">${name}</button>`;

describe('the door', () => {
  async function knock(path: string, headers: Record<string, string>): Promise<string> {
    const { port } = new URL(scene.relay.endpoint);
    const upgrade = {
      connection: 'Upgrade',
      upgrade: 'websocket',
      'sec-websocket-version': '13',
      'sec-websocket-key': Buffer.alloc(16).toString('base64'),
    };
    const answers = [headers, { ...upgrade, ...headers }].map(async (all) => {
      const asking = request({ host: '127.0.0.1', port, path, headers: all }).end();
      const [response] = await once(asking, 'response');
      return `${response.statusCode} ${await text(response)}`;
    });
    const [overHttp, overSocket] = await Promise.all(answers);
    expect(overSocket).toBe(overHttp);
    return overHttp ?? '';
  }
  const path = () => `${new URL(scene.relay.endpoint).pathname}/json/version`;

  test('refuses a wrong token, or none', async () => {
    for (const wrong of ['/', '/json/version', path().replace('/json', 'x/json')]) {
      expect(await knock(wrong, {})).toMatch(/^401 The token is wrong/);
    }
  });

  test('refuses a foreign Host', async () => {
    const host = `rebound.test:${new URL(scene.relay.endpoint).port}`;
    expect(await knock(path(), { host })).toMatch(/^403 The Host/);
  });

  test("refuses a web page's Origin", async () => {
    for (const origin of [new URL(scene.site.url('')).origin, 'null']) {
      expect(await knock(path(), { origin })).toMatch(/^403 A web page/);
    }
  });

  test('lets in a client that takes an http URL', async () => {
    const browser = await chromium.connectOverCDP(scene.relay.endpoint.replace('ws:', 'http:'));
    expect(browser.version()).toMatch(/^\d+\./);
    await browser.close();
  });
});

describe('bad frames', () => {
  test('each get an error, and the connection carries on', async () => {
    const agent = await RawClient.connect(scene.relay.endpoint);
    const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
    const frames = [
      '',
      '{"id":',
      'null',
      '[1]',
      Buffer.from([0xff, 0x00, 0xfe]),
      '{"method":"Browser.getVersion"}',
      '{"id":"1","method":"Browser.getVersion"}',
      '{"id":901,"method":7}',
      '{"id":902,"method":"Browser.getVersion","params":[]}',
      '{"id":903,"method":"Page.enable","sessionId":"nobody"}',
      `{"id":904,"method":"Browser.getVersion","params":{"a":${deep}}}`,
      '{"id":905,"method":"Target.createTarget","params":{"url":{"toString":1}}}',
      '{"id":906,"method":"Target.closeTarget","params":{"targetId":null}}',
      '{"id":907,"method":"Input.dispatchMouseEvent","params":{}}',
      '{"id":908,"method":"Target.attachToTarget","params":{"targetId":"\\u0000\\ud800"}}',
    ];
    for (const frame of frames) agent.socket.send(frame);
    await expect.poll(() => agent.messages.filter(({ error }) => error).length).toBe(frames.length);
    expect((await agent.send('Browser.getVersion')).result.product).toMatch(/Chrom/);
    expect(await scene.records()).toEqual([]);
  });

  test('that break the WebSocket protocol close only their own connection', async () => {
    const [bad, good] = await Promise.all(
      [1, 2].map(() => RawClient.connect(scene.relay.endpoint)),
    );
    bad?.socket.send(Buffer.from([0xff]), { binary: false });
    expect((await once(bad?.socket as never, 'close'))[0]).toBe(1007);
    expect(toldIn((await good?.send('Browser.getVersion')) ?? { error: undefined })).toBe('done');
  });

  test('past the size limit are refused by name, before Chrome would hang up', async () => {
    const agent = await RawClient.connect(scene.relay.endpoint);
    const padding = 'x'.repeat(LIMITS.relayMessageBytes);
    expect(toldIn(await agent.send('Browser.getVersion', { padding }))).toContain(
      `limit of ${LIMITS.relayMessageBytes} bytes`,
    );
    expect(toldIn(await agent.send('Browser.getVersion'))).toBe('done');
  });
});

describe('several agents', () => {
  test('are sessions of their own, each named on its card and told its own outcome', async () => {
    const first = await playwrightOn(scene, button('Water'));
    const watering = follow(first.click('#x'));
    await scene.person.card('Playwright');
    const second = await puppeteerOn(scene, button('Prune'));
    const pruning = follow(second.click('#x'));

    const pruned = await scene.approvals.refuse('Too early', 'Prune');
    expect(await pruning.told).toContain('Too early');
    expect(watering.isOver).toBe(false);
    const watered = await scene.approvals.allow('Water');
    expect(await watering.told).toBe('done');
    await expect.poll(scene.effects).toEqual(['Water']);
    expect([watered, pruned].map(({ session }) => session.client)).toEqual([
      'Playwright',
      'Puppeteer',
    ]);
    expect(watered.session.id).not.toBe(pruned.session.id);
  });

  test('in one tab each answer for their own input', async () => {
    const one = await RawClient.connect(scene.relay.endpoint);
    const other = await RawClient.connect(scene.relay.endpoint);
    const style = '<style>button{display:block;width:200px;height:100px}</style>';
    const { targetId, session } = await one.open(
      scene.site.page(style + button('Water') + button('Prune')),
    );
    const attached = await other.send('Target.attachToTarget', { targetId, flatten: true });
    const watering = one.click(50, 50, session);
    await scene.approvals.next('Water');
    const pruning = other.click(50, 150, attached.result.sessionId);
    await scene.approvals.allow('Prune');
    await scene.approvals.refuse('Wet enough', 'Water');
    expect(toldIn(await pruning)).toBe('done');
    expect(toldIn(await watering)).toContain('Wet enough');
    await expect.poll(scene.effects).toEqual(['Prune']);
  });
});

test("a refusal of typing outlasts Playwright's title(), which would swallow it", async () => {
  const page = await playwrightOn(scene, `<input id="x" oninput="effect('typed')">`);
  await page.focus('#x');
  await page.keyboard.type('hi');
  const title = page.title();
  await scene.approvals.refuse('Not there');
  expect(await title).toBe('Fixture');
  await expect(page.evaluate(() => document.title)).rejects.toThrow('Reason: Not there');
  expect(await scene.settledEffects()).toEqual([]);
});

test('Playwright does not choose again when an allowed choice ends its document', async () => {
  // The page stays busy, so that the end of the document is known before the end of the step.
  const renew = `top.effect(id); const { performance } = top; frameElement.replaceWith(frameElement.cloneNode());
    for (const end = performance.now() + 200; performance.now() < end; );`;
  const select = `<select id=size aria-label=Size onchange='${renew}'><option>S<option>L</select>`;
  const page = await playwrightOn(scene, `<iframe srcdoc="${select}"></iframe>`);
  const size = page.frameLocator('iframe').locator('select');
  const { told } = follow(size.selectOption('L', { timeout: 10_000 }));
  await scene.approvals.allow();
  expect(await told).toBe('done');
  expect(await scene.approvals.open()).toEqual([]);
  await expect.poll(scene.effects).toEqual(['size']);
});

test("an agent can connect after another's shared worker has ended", async () => {
  const source = 'onconnect = ({ ports }) => (ports[0].onmessage = () => close())';
  const page = await puppeteerOn(
    scene,
    `<script>w = new SharedWorker(URL.createObjectURL(new Blob(['${source}'])))</script>`,
  );
  const workers = () =>
    page
      .browser()
      .targets()
      .filter((each) => each.type() === 'shared_worker');
  await expect.poll(workers).toHaveLength(1);
  await page.evaluate('w.port.postMessage(1)');
  await expect.poll(workers).toEqual([]);
  expect(await (await playwrightOn(scene, '<h1>Here</h1>')).innerText('h1')).toBe('Here');
});

test('reads pass while a click waits', async () => {
  const page = await playwrightOn(scene, button('Water'));
  const clicking = follow(page.click('#x'));
  await scene.approvals.next();
  expect(await page.innerText('#x')).toBe('Water');
  await page.screenshot();
  await page.mouse.wheel(0, 10);
  expect(clicking.isOver).toBe(false);
});

test('Enter is not pressed after the typing before it was refused', async () => {
  const page = await puppeteerOn(scene, '<form action="/effect/done"><input id="x"></form>');
  await page.type('#x', 'fern');
  await scene.approvals.refuse('Wrong plant');
  expect(await follow(page.keyboard.press('Enter')).told).toContain('Wrong plant');
  expect(await page.evaluate('x.value')).toBe('');
  expect((await scene.records()).map(({ action }) => action.kind)).toEqual(['type']);
});

test("a Puppeteer locator's retries meet the same refusal, with no new card and no halt", async () => {
  const page = await puppeteerOn(scene, button('Water'));
  const stop = new AbortController();
  const clicking = follow(page.locator('#x').click({ signal: stop.signal }));
  await scene.approvals.refuse('Wet enough');
  await expect
    .poll(
      () =>
        scene.relay.outcomes().filter((o) => o.reason === 'Wet enough' && o.client === 'Puppeteer')
          .length,
    )
    .toBeGreaterThan(6);
  stop.abort();
  await clicking.told;
  expect(await scene.extension.overview()).toMatchObject({ approvals: [], halts: [] });
  expect(await scene.settledEffects()).toEqual([]);
});

test('an agent that disconnects has its approvals withdrawn', async () => {
  const page = await puppeteerOn(scene, button('Water'));
  void follow(page.click('#x'));
  void follow(page.browser().cookies());
  await expect.poll(async () => (await scene.approvals.open()).length).toBe(2);
  await page.browser().disconnect();
  const withdrawn = { outcome: 'withdrawn', cause: 'agent-left' };
  await expect.poll(scene.records).toMatchObject([withdrawn, withdrawn]);
  expect(await scene.settledEffects()).toEqual([]);
});

test.each([
  ['its context', 'context'],
  ['the browser', 'browser'],
])('closing %s is held', async (_, closes) => {
  const agent = await RawClient.connect(scene.relay.endpoint);
  const context = (await agent.send('Target.createBrowserContext')).result;
  await agent.send('Target.createTarget', { url: scene.site.page(''), ...context });
  const closing = agent.send(
    closes === 'context' ? 'Target.disposeBrowserContext' : 'Browser.close',
    context,
  );
  expect((await scene.approvals.refuse('Still in use')).action).toMatchObject({ closes });
  expect(toldIn(await closing)).toContain('Still in use');
  const { browserContextIds } = (await agent.send('Target.getBrowserContexts')).result;
  expect(browserContextIds).toContain(context.browserContextId);
});

test('Page.close is held like any other closing', async () => {
  const page = await puppeteerOn(scene, '');
  const closing = follow(page.close({ runBeforeUnload: true }));
  expect((await scene.approvals.refuse('Still in use')).action.kind).toBe('close-tab');
  expect(await closing.told).toContain('Still in use');
  expect(await page.title()).toBe('Fixture');
});

test("a prompt's answer is on the card, and reaches the page once allowed", async () => {
  const page = await puppeteerOn(scene, '');
  page.once('dialog', (dialog) => dialog.accept('fern'));
  const answer = page.evaluate(`prompt('Which plant?')`);
  expect((await scene.approvals.allow()).action).toMatchObject({ answer: { text: 'fern' } });
  expect(await answer).toBe('fern');
});

test("reading every cookie is denied if a blocked site's is among them, and clearing them asks", async () => {
  const browser = (await puppeteerOn(scene, '')).browser();
  await scene.chrome.browser.setCookie({ name: 'visit', value: '1', domain: 'bank.example' });
  await scene.extension.changeSettings({ blockedSites: ['bank.example'] });
  expect(await follow(browser.cookies()).told).toMatch(/Denied: .*bank\.example is a blocked site/);

  // Not `browser.target()`, which can be the target of an earlier client that is leaving.
  const clearing = (await RawClient.connect(scene.relay.endpoint)).send('Storage.clearCookies');
  await scene.approvals.allow('"delete"');
  expect(await clearing).toEqual({ id: 1, result: {} });
  expect(await scene.chrome.browser.cookies()).toEqual([]);
});

test('when the worker dies, what waited is interrupted, and the gate comes back', async () => {
  const page = await puppeteerOn(scene, button('Water'));
  const waiting = [
    follow(page.click('#x')),
    follow(page.evaluate(`fetch('/effect/post', { method: 'POST' })`)),
  ];
  await expect.poll(async () => (await scene.approvals.open()).length).toBe(2);
  const session = await scene.extension.page.createCDPSession();
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  for (const { told } of waiting) expect(await told).toMatch(/Interrupted: /);

  const again = follow(page.click('#x'));
  const { session: who } = await scene.approvals.allow('Water');
  expect(await again.told).toBe('done');
  expect(who.client).toBe('Puppeteer');
  await expect.poll(scene.effects).toEqual(['Water']);
});
