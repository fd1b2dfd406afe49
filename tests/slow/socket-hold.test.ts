// lib/sockets against a real Chromium and a real server. The test is the judge.
import type { Page } from 'puppeteer';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { HeldRequest } from '../../lib/model/request';
import { SocketHold } from '../../lib/sockets/socket-hold';
import { attachAsClient, attachAsExtension, type TestCdpSession } from '../support/cdp-sessions';
import { type Chrome, launchChrome } from '../support/chrome';
import { type Site, startSite } from '../support/site';

let chrome: Chrome;
let site: Site;
beforeAll(async () => {
  // In an automated browser the extension would hold these tabs itself.
  [chrome, site] = await Promise.all([launchChrome({ webdriver: false }), startSite()]);
});
afterAll(() => Promise.all([chrome.close(), site.close()]));

interface Asked {
  request: HeldRequest;
  signal: AbortSignal;
  answer(isAllowed: boolean): void;
}

/** Script that opens `ws`, which counts its errors. */
const opening = (then = '') => `globalThis.errors = 0;
  globalThis.ws = new WebSocket('${site.socketUrl('chat?EIO=4')}');
  ws.onerror = () => errors++;
  new Promise((open) => ws.onopen = () => { ${then}; open(); })`;

const HOLDERS = [
  { holder: 'a CDP client', attach: attachAsClient },
  { holder: 'chrome.debugger', attach: attachAsExtension },
];

const arrived = () => site.messages.map(({ data }) => data);

/** A page with an open socket, and then a holder. What starts with "ok" is allowed at once. */
async function heldPage(attach = attachAsClient) {
  site.forget();
  const page = await chrome.browser.newPage();
  onTestFinished(() => page.close());
  const faults: unknown[] = [];
  page.on('pageerror', (error) => void faults.push(error));
  await page.goto(site.page(''));
  await page.evaluate(opening());

  const asked: Asked[] = [];
  const leaving = new AbortController();
  function holdIn(session: TestCdpSession, of: 'documents' | 'worker'): SocketHold {
    const hold = new SocketHold({
      of,
      signal: leaving.signal,
      send: session.send,
      judge: async (request, signal) =>
        request.body?.startsWith('ok') ||
        new Promise((answer) => asked.push({ request, signal, answer })),
    });
    session.onEvent((method, params) => hold.onEvent(method, params));
    return hold;
  }

  const session = await attach(page);
  const hold = holdIn(session, 'documents');
  session.onChild((worker) => {
    holdIn(worker, 'worker');
    const resume = () => void worker.send('Runtime.runIfWaitingForDebugger').catch(() => {});
    worker.onEvent((method) => method === 'Inspector.targetReloadedAfterCrash' && resume());
    resume();
  });
  const filter = [{ type: 'worker' }, { type: 'service_worker' }];
  const children = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter };
  await Promise.all([hold.ready, session.send('Target.setAutoAttach', children)]);

  async function askedAbout(body: string): Promise<Asked> {
    const find = () => asked.find(({ request }) => request.body === body);
    await expect.poll(find).toBeDefined();
    return find() as Asked;
  }
  return { page, session, hold, leaving, askedAbout, faults };
}

/** Messages keep their order, so whatever had left before has arrived when this one has. */
async function arrivedBy(page: Page, last = 'ok last'): Promise<string[]> {
  await page.evaluate(`ws.send('${last}')`);
  await expect.poll(arrived).toContain(last);
  return arrived().slice(0, -1);
}

test.for(HOLDERS)(
  'messages on an open socket wait, keep their order and are sent as they were: $holder',
  async ({ attach }) => {
    const { page, askedAbout } = await heldPage(attach);
    await page.evaluate(`const bytes = new TextEncoder().encode('..ok é..');
    ws.send('first'); ws.send(new Blob(['ok blob'])); ws.send(bytes.subarray(2, 7)); ws.send('last');
    bytes.fill(0); ws.send('2')`);
    const first = await askedAbout('first');
    expect(first.request).toEqual({
      method: 'WEBSOCKET',
      url: site.socketUrl('chat?EIO=4'),
      via: 'socket',
      body: 'first',
    });
    (await askedAbout('last')).answer(true);
    (await askedAbout('2')).answer(true);
    await expect.poll(arrived).toEqual(['2']);
    expect(await page.evaluate('ws.bufferedAmount')).toBe(21);

    first.answer(true);
    expect(await arrivedBy(page)).toEqual(['2', 'first', 'ok blob', 'ok é', 'last']);
  },
);

test('a message that is not allowed is dropped, and the socket raises an error and goes on', async () => {
  const { page, askedAbout } = await heldPage();
  await page.evaluate(`ws.send('delete'); ws.send('ok behind')`);
  (await askedAbout('delete')).answer(false);
  expect(await arrivedBy(page)).toEqual(['ok behind']);
  expect(await page.evaluate('errors')).toBe(1);
});

test('closing waits behind a held message, and the errors of send and close stay', async () => {
  const { page, askedAbout } = await heldPage();
  const seen =
    await page.evaluate(`const thrown = (call) => { try { call() } catch (e) { return e.name } };
    globalThis.closing = new Promise((done) => ws.onclose = ({ code }) => done(code));
    ws.send('bye');
    [thrown(() => new WebSocket(ws.url).send('early')), thrown(() => ws.send()), thrown(() => ws.close(1)),
      (ws.close(4000), ws.send('ok too late'), ws.readyState)]`);
  expect(seen).toEqual(['InvalidStateError', 'TypeError', 'InvalidAccessError', 2]);
  (await askedAbout('bye')).answer(true);
  expect(await page.evaluate('closing')).toBe(4000);
  expect(arrived()).toEqual(['bye']);
});

test.for(HOLDERS)(
  'a new document, frame or worker is held from its first instant: $holder',
  async ({ attach }) => {
    const { page, askedAbout, faults } = await heldPage(attach);
    // Each takes `send` in its first line, so a wrapper that came any later would be passed by.
    const script = (name: string) =>
      `{ const { send } = WebSocket.prototype; ${opening(`send.call(ws, '${name}'); send.call(ws, 'ok ${name} ' + typeof WebSocketStream)`)} }`;
    await page.goto(
      site.page(`<iframe src="${site.page(`<script>${script('frame')}</script>`)}"></iframe>
      <script>frames[0].WebSocket; ${script('page')}
      new Worker(URL.createObjectURL(new Blob([${JSON.stringify(script('worker'))}])))</script>`),
    );
    for (const name of ['page', 'frame', 'worker']) (await askedAbout(name)).answer(false);
    await expect
      .poll(() => arrived().sort())
      .toEqual(['frame', 'page', 'worker'].map((name) => `ok ${name} undefined`));

    await page.evaluate(`document.body.appendChild(document.createElement('iframe'))
    .contentWindow.WebSocket.prototype.send.call(ws, 'borrowed')`);
    const borrowed = await askedAbout('borrowed');
    await page.goto(site.otherUrl('effect/away'));
    await expect.poll(() => borrowed.signal.aborted).toBe(true);
    expect(faults).toEqual([]);
  },
);

test.for(HOLDERS)(
  'a service worker is held, also when it starts again: $holder',
  async ({ attach }) => {
    const { page, askedAbout } = await heldPage(attach);
    const send = (body: string) =>
      page.evaluate(`navigator.serviceWorker.register('/socket-worker.js')
      .then(() => navigator.serviceWorker.ready)
      .then(({ active }) => active.postMessage([ws.url, '${body}', 'ok after ${body}']))`);
    await send('first');
    (await askedAbout('first')).answer(false);
    await expect.poll(arrived).toEqual(['ok after first']);

    const session = await page.createCDPSession();
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await send('again');
    (await askedAbout('again')).answer(false);
    await expect.poll(arrived).toEqual(['ok after first', 'ok after again']);
    await page.evaluate('navigator.serviceWorker.ready.then((worker) => worker.unregister())');
  },
);

test('a script that replaces built-ins neither releases a message nor changes it', async () => {
  const { page, askedAbout } = await heldPage();
  const found = await page.evaluate(`const found = [];
    const spy = (owner, name) => { owner[name] = () => { found.push(name); return 'ok'; }; };
    Error.prepareStackTrace = (_, sites) => sites.slice(1).map((site) => site.getFunction()?.name);
    for (const name of ['toJSON', 'get', 'apply']) spy(Object.prototype, name);
    spy(JSON, 'stringify'); spy(Reflect, 'apply'); spy(Promise.prototype, 'then'); spy(Array.prototype, 'unshift');
    spy(WeakMap.prototype, 'get'); spy(WeakMap.prototype, 'set'); spy(String.prototype, 'slice');
    let calls = 0;
    ws.send({ toString() { found.push(...new Error().stack); return calls++ ? 'changed' : 'shown'; } });
    ws.send.name;
    [...found.filter(Boolean), typeof WebSocketStream].join()`);
  expect(found).toBe('undefined');
  (await askedAbout('shown')).answer(true);
  expect(await arrivedBy(page)).toEqual(['shown']);
});

async function pageInCache() {
  const held = await heldPage();
  const { page } = held;
  await page.goto(site.page('<script>onpageshow = (e) => (window.cached = e.persisted)</script>'));
  await page.goto(site.page('Elsewhere'));
  await (await page.createCDPSession()).send('HeapProfiler.collectGarbage');
  return held;
}

test('a page that comes back from the back/forward cache is held as before', async () => {
  const { page, askedAbout } = await pageInCache();
  await page.goBack();
  expect(await page.evaluate('cached')).toBe(true);
  await page.evaluate(opening(`ws.send('held')`));
  (await askedAbout('held')).answer(true);
  expect(await arrivedBy(page)).toEqual(['held']);
});

test('a cached page whose holder has left loads afresh once it needs a socket', async () => {
  const { page, hold, leaving } = await pageInCache();
  leaving.abort();
  await hold.left;
  await page.goBack();
  await Promise.all([page.waitForNavigation(), page.evaluate(opening(`ws.send('held')`))]);
  await page.evaluate(opening());
  expect(await arrivedBy(page, 'later')).toEqual([]);
});

test('when the holder leaves, what is held is dropped and later messages pass', async () => {
  const { page, hold, leaving, askedAbout } = await heldPage();
  await page.evaluate(`ws.send('held')`);
  const held = await askedAbout('held');
  leaving.abort();
  held.answer(true);
  await hold.left;
  expect(held.signal.aborted).toBe(true);
  expect(await arrivedBy(page, 'later')).toEqual([]);
  expect(await page.evaluate('[errors, typeof WebSocketStream]')).toEqual([1, 'function']);

  await page.reload();
  await page.evaluate(opening());
  expect(await arrivedBy(page, 'reloaded')).toEqual(['later']);
});

test.for(HOLDERS)(
  'when the holder dies, what is held never leaves and the page recovers: $holder',
  async ({ attach }) => {
    const { page, session, askedAbout } = await heldPage(attach);
    await page.evaluate(`ws.send('held')`);
    await askedAbout('held');
    await (await page.createCDPSession()).send('HeapProfiler.collectGarbage');
    await page.evaluate(`ws.send('held too')`);
    await askedAbout('held too');

    await session.detach();
    await expect.poll(() => page.evaluate('errors')).toBe(1);
    expect(await arrivedBy(page, 'later')).toEqual([]);
  },
);
