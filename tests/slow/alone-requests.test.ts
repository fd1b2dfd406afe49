import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { heldRequests } from '../support/held-requests';

const alone = extensionAlone({ webdriver: false });
const { open, sent, changes, supervise, status, expectHeldThenSent } = heldRequests(alone);

const JQUERY = readFileSync(createRequire(import.meta.url).resolve('jquery'), 'utf8');
const WORKER = `URL.createObjectURL(new Blob([
  'onmessage = () => fetch("' + location.origin + '/orders", { method: "POST", body: "x" })']))`;
const SOCKET = `<script>
  const socket = new WebSocket('ws://' + location.host);
  const opened = new Promise((resolve) => (socket.onopen = resolve));
</script>`;
const BLOCKED = { pageIsBlocked: true };

const openedTab = async (path: string) => {
  const target = await alone.chrome.browser.waitForTarget((each) => each.url().endsWith(path));
  const page = await target.asPage();
  onTestFinished(() => page.close());
  return page;
};

describe('what a script sets in motion waits for a card', () => {
  test.each([
    ['a fetch', '', `fetch('/orders', { method: 'POST', body: 'x' })`],
    ['a beacon', '', `navigator.sendBeacon('/orders', 'x')`],
    ['a debounced function', `const buy = () => setTimeout(post, 100, '/orders')`, 'buy()'],
    [
      'a CustomEvent',
      `addEventListener('buy', () => post('/orders'))`,
      `dispatchEvent(new CustomEvent('buy'))`,
    ],
    [
      'postMessage',
      `onmessage = ({ data }) => data === 'buy' && post('/orders')`,
      `postMessage('buy')`,
    ],
    [
      'state that a poll saves',
      `const state = {}; setInterval(() => state.dirty && delete state.dirty && post('/orders'), 20)`,
      'state.dirty = true',
    ],
    ['a worker that was running', `const worker = new Worker(${WORKER})`, 'worker.postMessage(1)'],
    ['a new worker', '', `new Worker(${WORKER}).postMessage(1)`],
  ])('%s', async (_, script, code) => {
    const page = await open(`<script>${script}</script>`);
    await page.evaluate(`void (${code})`);
    await expectHeldThenSent('POST /orders x');
  });

  test('a request to another site, whose answer the page can read', async () => {
    const page = await open('');
    await page.evaluate(`void post('${alone.site.otherUrl('orders')}')`);
    await expectHeldThenSent('POST /orders x');
    await expect.poll(() => page.evaluate('window.outcome')).toBe(200);
  });

  test('a post that the server sends on asks once, and never reaches a blocked site', async () => {
    const page = await open('');
    const postAndAllow = async () => {
      await page.evaluate(`void post('/redirect?to=${alone.site.otherUrl('orders')}')`);
      await alone.approvals.allow('redirect');
    };
    await postAndAllow();
    await expect.poll(changes).toEqual(['POST /redirect x', 'POST /orders x']);

    alone.site.forget();
    await alone.extension.changeSettings({ blockedSites: ['localhost'] });
    onTestFinished(() => alone.extension.changeSettings({ blockedSites: [] }));
    await postAndAllow();
    await expect.poll(() => page.evaluate('window.outcome')).toBe('failed');
    expect(await sent()).toEqual(['POST /redirect x']);
  });

  test('a synchronous request, even after an allowed click', async () => {
    const page = await open('<button>Save</button>');
    await page.click('button');
    await alone.approvals.allow();
    const sending = page.evaluate(`{ const request = new XMLHttpRequest();
      request.open('POST', '/orders', false); request.send('x'); request.status }`);
    await expectHeldThenSent('POST /orders x', BLOCKED);
    expect(await sending).toBe(200);
  });

  test('a file, which arrives whole', async () => {
    const page = await open('');
    await page.evaluate(`void post('/files', new File(['é'.repeat(200000)], 'a.txt'))`);
    await expectHeldThenSent(`POST /files ${'é'.repeat(200_000)}`);
  });

  test('a message on a socket that was open', async () => {
    const page = await open(SOCKET);
    await page.evaluate(`opened.then(() => socket.send('{"action":"delete","id":12}'))`);
    await expectHeldThenSent('WEBSOCKET {"action":"delete","id":12}');
  });

  test.each(['before', 'after'])('a cross-site frame from %s supervision began', async (when) => {
    const inner = alone.site
      .page(`<script>onmessage = () => fetch('/orders', { method: 'POST', body: 'x' })</script>`)
      .replace('127.0.0.1', 'localhost');
    const page = await open(`<iframe src="${inner}"></iframe>`);
    if (when === 'after') await page.reload();
    await page.evaluate(`frames[0].postMessage(1, '*')`);
    const { action } = await alone.approvals.next();
    expect(action.place).toMatchObject({ url: inner, topOrigin: new URL(page.url()).origin });
    await expectHeldThenSent('POST /orders x');
  });

  test("jQuery's click pays once, and not before the card", async () => {
    const page = await open(`<button id="buy">Buy</button><script>${JQUERY}</script>
      <script>$('#buy').on('click', () => post('/payments'))</script>`);
    await page.evaluate(`void $('#buy').click()`);
    await alone.approvals.next();
    expect(await sent()).toEqual([]);
    while ((await alone.approvals.open()).length > 0) await alone.approvals.allow();
    await expect.poll(changes).toEqual(['POST /payments x']);
    expect(await sent()).toEqual(['POST /payments x']);
  });

  test("a client's snapshots, reads and waits are no cause, and its scripts are", async () => {
    await open(`<button onclick="window.still = matchMedia('(prefers-reduced-motion)');
      still.onchange = () => post('/notes')">Save</button>`);
    const browser = await chromium.connectOverCDP(alone.chrome.endpoint);
    onTestFinished(() => browser.close());
    const page = browser
      .contexts()[0]
      ?.pages()
      .find((each) => each.url() === alone.page.url());
    if (!page) throw new Error('Playwright has no such page');
    await page.click('button');
    await alone.approvals.allow();
    await page.locator('body').ariaSnapshot();
    await page.locator('button').evaluate((button) => button.textContent);
    await page.evaluate(() => [...document.querySelectorAll('button')].map(({ id }) => id));
    await page.waitForFunction(() => document.body);
    await alone.page.waitForFunction(() => document.body);
    await alone.page.locator('button').wait();
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await expect
      .poll(async () => [...changes(), ...(await alone.approvals.open())])
      .toEqual(['POST /notes x']);
    alone.site.forget();
    await page.waitForFunction(`!void post('/orders')`);
    await expectHeldThenSent('POST /orders x');
  });
});

describe.each([
  ['passes it on', '/forwarding-worker.js'],
  ['leaves it to the network', '/choosy-worker.js'],
])('with a service worker that %s', (_, url) => {
  test.each(['before', 'after'])('a page from %s supervision began is held', async (when) => {
    const page = await alone.open(`<script>
      const buy = () => void fetch('/orders', { method: 'POST', body: 'x' });
      const controlled = navigator.serviceWorker.controller ??
        new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
      const registered = navigator.serviceWorker.register('${url}');
    </script>`);
    await page.evaluate('controlled.then(() => {})');
    await supervise();
    if (when === 'after') await page.reload();
    try {
      await page.evaluate('buy()');
      await expectHeldThenSent('POST /orders x');
    } finally {
      await page.evaluate('registered.then((registration) => registration.unregister())');
    }
  });
});

describe('what passes as a read covers no change', () => {
  test('a hover', async () => {
    const page = await open(`<p onmouseenter="post('/rating', '5')">Five stars</p>`);
    await page.hover('p');
    await expectHeldThenSent('POST /rating 5');
  });

  test('an arrow key', async () => {
    const page = await open(`<script>onkeydown = () => post('/rating', '5')</script>`);
    await page.keyboard.press('ArrowDown');
    await expectHeldThenSent('POST /rating 5');
  });

  test('a reload of the result of a POST', async () => {
    const page = await open(`<form method="post" action="/orders">
      <input name="item" value="piano"><button>Order</button></form>`);
    await page.click('button');
    await Promise.all([page.waitForNavigation(), alone.approvals.allow()]);
    expect(await sent()).toEqual(['POST /orders item=piano']);
    alone.site.forget();
    const reloading = page.reload();
    await expectHeldThenSent('POST /orders item=piano', BLOCKED);
    await reloading;
  });
});

test('a click that deletes asks again, though the click was allowed', async () => {
  const page = await open(
    `<button onclick="fetch('/notes/12', { method: 'DELETE' })">Next</button>`,
  );
  await page.click('button');
  await alone.approvals.allow('Next');
  await expectHeldThenSent('DELETE /notes/12');
});

describe('a post into a new tab', () => {
  const form = (action: string) => `<form method="post" action="${action}" target="_blank">
    <input name="item" value="piano"><button>Order</button></form>`;

  test('that was allowed leaves once, with one card', async () => {
    const page = await open(form('/orders'));
    await page.click('button');
    await alone.approvals.allow();
    await openedTab('/orders');
    await expect.poll(changes).toEqual(['POST /orders item=piano']);
    expect(await alone.records()).toHaveLength(1);
  });

  test('that disagrees with its click waits for a card', async () => {
    const page = await open(`${form('/account/delete')}
      <button id="next" onclick="document.forms[0].submit()">Next</button>`);
    await page.click('#next');
    await alone.approvals.allow('Next');
    await alone.approvals.next('/account/delete');
    expect(changes()).toEqual([]);
    await alone.approvals.allow();
    await expect.poll(changes).toEqual(['POST /account/delete item=piano']);
    await openedTab('/account/delete');
  });

  test("by the person, on the agent's site, leaves once with no card", async () => {
    await open('');
    const mine = await alone.chrome.browser.newPage();
    onTestFinished(() => mine.close());
    await mine.goto(alone.site.page(form('/mine')));
    await mine.click('button');
    await openedTab('/mine');
    await expect.poll(changes).toEqual(['POST /mine item=piano']);
    expect(await alone.records()).toEqual([]);
  });
});

describe('a request that waits', () => {
  // A request that repeats one that was not allowed gets no card.
  const kinds = ['orders', 'bookings', 'invoices', 'tickets', 'parcels'];
  const waiting = async () => {
    const page = await open('');
    await page.evaluate(`window.giveUp = new AbortController();
      void fetch('/${kinds.pop()}', { method: 'POST', signal: giveUp.signal }).catch(() => (window.outcome = 'failed'))`);
    await alone.approvals.next();
    return page;
  };
  const expectFailed = async () => {
    await expect.poll(alone.approvals.open.bind(alone.approvals)).toEqual([]);
    await expect.poll(() => alone.page.evaluate('window.outcome')).toBe('failed');
    expect(await sent()).toEqual([]);
  };

  test('fails when the worker dies, and the next worker holds the tab', async () => {
    const page = await waiting();
    await alone.extension.killWorker();
    await expectFailed();
    await supervise();
    await page.evaluate(`void post('/notes')`);
    await expectHeldThenSent('POST /notes x');
  });

  test('fails when supervision ends', async () => {
    await waiting();
    await supervise(false);
    await expectFailed();
  });

  test('fails when the person takes over', async () => {
    await waiting();
    await alone.extension.request({ type: 'take-over', tabId: (await status()).tabId, on: true });
    await expectFailed();
  });

  test('loses its card when the page gives it up', async () => {
    await (await waiting()).evaluate('giveUp.abort()');
    await expectFailed();
  });

  test('does not leave when its tab closes', async () => {
    await (await waiting()).close();
    await expect.poll(alone.approvals.open.bind(alone.approvals)).toEqual([]);
    expect(await sent()).toEqual([]);
  });
});

test('a tab has our debugger only while it is supervised', async () => {
  const isAttached = async () =>
    alone.extension.page.evaluate(
      (tabId) =>
        chrome.debugger.sendCommand({ tabId }, 'Page.getFrameTree').then(
          () => true,
          () => false,
        ),
      (await status()).tabId,
    );
  await alone.open('');
  expect(await isAttached()).toBe(false);
  await supervise();
  expect(await isAttached()).toBe(true);
  await supervise(false);
  expect(await isAttached()).toBe(false);
  const rules = () =>
    alone.extension.page.evaluate(() => chrome.declarativeNetRequest.getSessionRules());
  expect(await rules()).toEqual([]);
});
