import { describe, expect, test } from 'vitest';
import { EXTENSION_ID, EXTENSION_NAME, FRAME_BINDING, FRAME_GLOBAL } from '../../lib/model/names';
import { EXTENSION_DIR, extensionUrl } from '../support/chrome';
import { until } from '../support/person';
import { RawClient, toldIn } from '../support/raw-client';
import { connectPlaywright, follow, puppeteerOn, throughRelay } from '../support/relayed';

const scene = throughRelay();
const ORIGIN = `chrome-extension://${EXTENSION_ID}`;
const BUTTON = `<button id="x" style="position:fixed;inset:0" onclick="effect('done')">Water</button>`;

async function agentOn(html = BUTTON) {
  const agent = await RawClient.connect(scene.relay.endpoint);
  const url = scene.site.page(html);
  return { agent, url, ...(await agent.open(url)) };
}

/** Every target, as the person's own connection sees them. */
async function allTargets() {
  const session = await scene.chrome.browser.target().createCDPSession();
  const { targetInfos } = await session.send('Target.getTargets', { filter: [{}] });
  await session.detach();
  return targetInfos;
}

const personsPage = (url: string) =>
  scene.chrome.browser.waitForTarget((t) => t.url() === url).then((t) => t.asPage());

async function expectDenied(
  agent: RawClient,
  session: string | undefined,
  tries: [string, object][],
) {
  const before = (await scene.records()).length;
  for (const [method, params] of tries) {
    const told = toldIn(await agent.send(method, params, session));
    expect(told, `${method} ${JSON.stringify(params)}`).toMatch(/^Denied: /);
  }
  const records = (await scene.records()).slice(before);
  expect(
    records.map((r) => [r.outcome, r.because.step, 'name' in r.action && r.action.name]),
  ).toEqual(tries.map(([method]) => ['denied', 'floor', method]));
}

describe('our pages and worker', () => {
  test('are in no list or event, also while the approval window opens', async () => {
    const { agent, session } = await agentOn();
    await agent.send('Target.setDiscoverTargets', { discover: true, filter: [{}] });
    await agent.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: [{ type: 'page', exclude: true }, {}],
    });
    for (const domain of ['Runtime', 'Debugger', 'ServiceWorker']) {
      await agent.send(`${domain}.enable`, {}, session);
    }
    const clicking = agent.click(50, 50, session);
    await scene.person.card('Water');
    await agent.send('Target.getTargets', { filter: [{}] });
    await agent.send('Extensions.getExtensions');

    const all = await allTargets();
    const ours = all.filter(({ url }) => url.startsWith(ORIGIN));
    expect(ours.map(({ type }) => type)).toEqual(
      expect.arrayContaining(['service_worker', 'page', 'tab']),
    );
    const heard = JSON.stringify(agent.messages);
    for (const secret of [EXTENSION_ID, ...ours.map(({ targetId }) => targetId)]) {
      expect(heard).not.toContain(secret);
    }
    await scene.person.allow();
    expect(toldIn(await clicking)).toBe('done');
  });

  test('cannot be attached to, closed or moved by an agent that knows their ids', async () => {
    const { agent } = await agentOn();
    const ours = (await allTargets()).filter(({ url }) => url.startsWith(ORIGIN));
    const windowId = Number(await scene.extension.page.windowId());
    await expectDenied(agent, undefined, [
      ...ours.flatMap(({ targetId }): [string, object][] => [
        ['Target.attachToTarget', { targetId, flatten: true }],
        ['Target.closeTarget', { targetId }],
      ]),
      ['Browser.setWindowBounds', { windowId, bounds: { windowState: 'minimized' } }],
    ]);
    expect(scene.extension.page.isClosed()).toBe(false);
  });

  test("do not pass through an agent's request interception", async () => {
    const { agent, session } = await agentOn();
    await agent.send('Fetch.enable', { patterns: [{ urlPattern: '*' }] });
    void agent.click(50, 50, session);
    await scene.person.card('Water');
    expect(JSON.stringify(agent.messages)).not.toContain(EXTENSION_ID);
  });
});

describe('places that are off limits', () => {
  const urls = [
    extensionUrl('options.html'),
    ` CHROME-Extension://${EXTENSION_ID}/approval.html`,
    `view-source:${extensionUrl('gate.js')}`,
    `blob:${ORIGIN}/0`,
    'chrome://extensions',
    'about:settings',
    'devtools://devtools/bundled/inspector.html',
    `file://${EXTENSION_DIR}/manifest.json`,
  ];

  test('cannot be opened or navigated to', async () => {
    const { agent, session, url } = await agentOn();
    await expectDenied(
      agent,
      session,
      urls.flatMap((to): [string, object][] => [
        ['Target.createTarget', { url: to }],
        ['Page.navigate', { url: to }],
      ]),
    );
    expect((await agent.evaluate('location.href', session)).result.result.value).toBe(url);
  });

  test("a script's try is recorded too", async () => {
    const { agent, session } = await agentOn();
    await agent.evaluate(`void open('${extensionUrl('options.html')}')`, session);
    await expect.poll(async () => (await scene.records())[0]?.because.step).toBe('floor');
    // The new tab bears the address until Chrome has refused to load it.
    await expect
      .poll(async () => (await allTargets()).filter(({ url }) => url.includes('options.html')))
      .toEqual([]);
    const ours = await scene.extension.page.evaluate(() => chrome.runtime.getContexts({}));
    expect(JSON.stringify(ours)).not.toContain('options.html');
  });

  test('a tab that the person takes there leaves the agent, and comes back without that history', async () => {
    const page = await puppeteerOn(scene, BUTTON);
    const theirs = await personsPage(page.url());
    await theirs.goto('chrome://version');
    await expect.poll(() => page.isClosed()).toBe(true);
    expect(
      page
        .browser()
        .targets()
        .map((t) => t.url()),
    ).not.toContain('chrome://version/');

    const url = scene.site.page('Back again');
    await theirs.goto(url);
    const back = await (await page.browser().waitForTarget((t) => t.url() === url)).asPage();
    const session = await back.createCDPSession();
    await expect
      .poll(async () => (await session.send('Page.getNavigationHistory')).entries.map((e) => e.url))
      .toEqual([url]);
  });
});

describe("the content script's world", () => {
  /** Its context and one of its objects, as the person's own connection sees them. */
  async function ourWorld(url: string) {
    const session = await (await personsPage(url)).createCDPSession();
    const contexts: { id: number; uniqueId: string; name: string }[] = [];
    session.on('Runtime.executionContextCreated', ({ context }) => contexts.push(context));
    await session.send('Runtime.enable');
    const ours = await until('our world', async () =>
      contexts.find(({ name }) => name === EXTENSION_NAME),
    );
    const { result } = await session.send('Runtime.evaluate', {
      expression: 'chrome',
      contextId: ours.id,
    });
    return { ...ours, objectId: result.objectId };
  }

  test('cannot be entered by id, object or name', async () => {
    const { agent, session, url, targetId } = await agentOn();
    const { id, uniqueId, objectId } = await ourWorld(url);
    const { root } = (await agent.send('DOM.getDocument', {}, session)).result;
    const expression = 'chrome.runtime.id';
    const functionDeclaration = `() => ${expression}`;
    const body = await agent.evaluate('document.body', session, { returnByValue: false });
    await expectDenied(agent, session, [
      ['Runtime.evaluate', { expression, contextId: id }],
      ['Runtime.evaluate', { expression, uniqueContextId: uniqueId }],
      ['Runtime.callFunctionOn', { functionDeclaration, executionContextId: id }],
      ['Runtime.callFunctionOn', { functionDeclaration, objectId }],
      ['Runtime.getProperties', { objectId }],
      ['Runtime.compileScript', { expression, sourceURL: '', executionContextId: id }],
      ['DOM.resolveNode', { nodeId: root.nodeId, executionContextId: id }],
      ['DOMDebugger.getEventListeners', { objectId: body.result.result.objectId, pierce: true }],
      ['Page.createIsolatedWorld', { frameId: targetId, worldName: EXTENSION_NAME }],
      ['Page.addScriptToEvaluateOnNewDocument', { source: '1', worldName: EXTENSION_NAME }],
      ['Runtime.addBinding', { name: FRAME_BINDING }],
      ['Runtime.addBinding', { name: FRAME_GLOBAL }],
      ['HeapProfiler.getObjectByHeapObjectId', { objectId: '1' }],
      ['Debugger.setBreakpointByUrl', { lineNumber: 0, urlRegex: 'gate' }],
      ['Debugger.evaluateOnCallFrame', { callFrameId: '1', expression }],
    ]);
  });

  test('keeps its globals when an agent adds a binding of the same name', async () => {
    const { agent, session } = await agentOn();
    await agent.send('Runtime.enable', {}, session);
    for (const name of ['chrome', 'JSON'])
      await agent.send('Runtime.addBinding', { name }, session);
    const clicking = agent.click(50, 50, session);
    await scene.approvals.refuse('Still in charge');
    expect(toldIn(await clicking)).toContain('Still in charge');
  });
});

test('extensions, our storage and scripts cannot be touched', async () => {
  const { agent, session, targetId } = await agentOn();
  await expectDenied(agent, session, [
    ['Extensions.loadUnpacked', { path: EXTENSION_DIR }],
    ['Extensions.uninstall', { id: EXTENSION_ID }],
    ['Extensions.clearStorageItems', { id: EXTENSION_ID, storageArea: 'local' }],
    ['Storage.clearDataForOrigin', { origin: ORIGIN, storageTypes: 'all' }],
    ['Storage.overrideQuotaForOrigin', { origin: ORIGIN, quotaSize: 1 }],
    ['IndexedDB.deleteDatabase', { storageKey: `${ORIGIN}/`, databaseName: 'countersign' }],
    ['IndexedDB.requestDatabaseNames', { securityOrigin: ORIGIN }],
    ['ServiceWorker.unregister', { scopeURL: `${ORIGIN}/` }],
    ['ServiceWorker.stopAllWorkers', {}],
    ['Emulation.setScriptExecutionDisabled', { value: true }],
    ['Runtime.terminateExecution', {}],
    ['Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: EXTENSION_DIR }],
    ['Target.exposeDevToolsProtocol', { targetId }],
    ['Target.sendMessageToTarget', { targetId, message: '{}' }],
    ['Target.openDevTools', { targetId }],
  ]);
});

test('a method that is not in the table asks, with its secrets masked', async () => {
  const { agent, session } = await agentOn();
  const asking = agent.send('Garden.water', { plant: 'fern', password: 'hunter2' }, session);
  const card = await scene.person.card('Garden.water');
  expect(card).toMatchObject({ kind: 'tool', text: expect.stringContaining('fern') });
  expect(JSON.stringify(await scene.approvals.allow())).not.toContain('hunter2');
  expect(toldIn(await asking)).toContain("'Garden.water' wasn't found");
});

test('network events do not hand out the cookies that it would have to ask for', async () => {
  const { agent, session } = await agentOn(
    `<script>document.cookie = 'visit=' + 6 * 7 + 'x'</script>`,
  );
  await agent.send('Network.enable', {}, session);
  await agent.evaluate(`fetch('/effect/read').then(() => 1)`, session);
  await expect
    .poll(() => agent.messages.map(({ method }) => method))
    .toContain('Network.requestWillBeSentExtraInfo');
  expect(JSON.stringify(agent.messages)).not.toContain('42x');
});

test('nor does a response that the agent intercepts', async () => {
  const { agent, session } = await agentOn();
  await agent.send('Fetch.enable', { patterns: [{ requestStage: 'Response' }] }, session);
  const reading = agent.evaluate(`fetch('/effect/signed-in').then(() => 1)`, session);
  const { params } = await until('the pause', async () =>
    agent.messages.find(({ params }) => params?.request?.url.endsWith('signed-in')),
  );
  expect(JSON.stringify(params.responseHeaders)).toContain('no-store');
  await agent.send('Fetch.disable', {}, session);
  await reading;
  expect(JSON.stringify(agent.messages)).not.toContain('42x');
});

describe('the gate cannot be shed', () => {
  async function expectHeld(told: Promise<string>, holding?: string) {
    const record = await scene.approvals.refuse('Held all the same', holding);
    expect(await told).toContain('Held all the same');
    expect(await scene.settledEffects()).toEqual([]);
    return record;
  }

  test('in a new context', async () => {
    const browser = await connectPlaywright(scene);
    const page = await (await browser.newContext()).newPage();
    await page.goto(scene.site.page(BUTTON));
    await expectHeld(follow(page.click('#x')).told);
    await browser.close();
  });

  test('in a popup that the agent never attaches to', async () => {
    const { agent, session } = await agentOn();
    const script = `const popup = open('${scene.site.page(BUTTON)}');
      new Promise((loaded) => popup.addEventListener('load', loaded))
        .then(() => popup.fetch('/effect/done', { method: 'POST' }))`;
    await expectHeld(agent.evaluate(script, session, { userGesture: true }).then(toldIn));
  });

  test("in another site's frame", async () => {
    const inner = scene.site.page(BUTTON).replace('127.0.0.1', 'localhost');
    const page = await puppeteerOn(scene, `<iframe src="${inner}"></iframe>`);
    const frame = await page.waitForFrame(inner);
    const { action } = await expectHeld(follow(frame.click('#x')).told);
    expect(action.place.url).toBe(inner);
  });

  test('in a nested session, even one that asks not to be flat', async () => {
    const { agent, targetId } = await agentOn();
    const outer = (await agent.send('Target.attachToBrowserTarget')).result.sessionId;
    const inner = await agent.send('Target.attachToTarget', { targetId, flatten: false }, outer);
    await expectHeld(agent.click(50, 50, inner.result.sessionId).then(toldIn));
  });

  test("on another client's session", async () => {
    const { session } = await agentOn();
    const other = await RawClient.connect(scene.relay.endpoint);
    expect(toldIn(await other.click(50, 50, session))).toContain('not found');
  });

  test('by a javascript: URL', async () => {
    const { agent, session } = await agentOn();
    const url = `javascript:void fetch('/effect/done', { method: 'POST' })`;
    void agent.send('Page.navigate', { url }, session);
    expect((await scene.approvals.refuse('Held all the same')).action.kind).toBe('request');
    expect(await scene.settledEffects()).toEqual([]);
  });

  test('on a page that has no content script', async () => {
    const { agent, session } = await agentOn();
    const html = BUTTON.replace("effect('done')", 'clicks++');
    const clicks = async () => (await agent.evaluate('clicks', session)).result.result.value;
    await agent.send('Page.navigate', { url: 'about:blank' }, session);
    await agent.evaluate(
      `clicks = 0; document.body.innerHTML = ${JSON.stringify(html)};
       new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`,
      session,
    );
    const record = await expectHeld(agent.click(50, 50, session).then(toldIn), 'Water');
    expect(record.blindSpot).toBe('frame-not-entered');
    expect(await clicks()).toBe(0);

    await agent.evaluate(`x.textContent = 'Feed'`, session);
    const clicking = agent.click(50, 50, session);
    await scene.approvals.allow('Feed');
    expect(toldIn(await clicking)).toBe('done');
    expect(await clicks()).toBe(1);
  });

  test.each(['_self', '_blank'])('by posting a form from such a page into %s', async (target) => {
    const { agent, session } = await agentOn();
    const form = `<form method="post" action="${scene.site.url('effect/done')}" target="${target}"><input name="to" value="ada"></form>`;
    await agent.send('Page.navigate', { url: `data:text/html,${form}` }, session);
    await expect
      .poll(
        async () => (await agent.evaluate('document.forms.length', session)).result.result.value,
      )
      .toBe(1);
    void agent.evaluate('document.forms[0].submit()', session, { userGesture: true });
    const { action } = await scene.approvals.refuse('Held all the same');
    expect(action).toMatchObject({ kind: 'request', body: { text: 'to=ada' } });
    expect(await scene.settledEffects()).toEqual([]);
  });

  test('by reading a local file through an input that is in no document', async () => {
    const { agent, session } = await agentOn();
    const made = await agent.evaluate(
      `globalThis.picker = Object.assign(document.createElement('input'), { type: 'file' })`,
      session,
      { returnByValue: false },
    );
    const params = { objectId: made.result.result.objectId, files: [`${EXTENSION_DIR}/gate.js`] };
    await expectHeld(agent.send('DOM.setFileInputFiles', params, session).then(toldIn), 'gate.js');
    expect((await agent.evaluate('picker.files.length', session)).result.result.value).toBe(0);
  });

  test("by one of the browser's shortcuts", async () => {
    const { agent, session } = await agentOn();
    const key = { key: 'w', code: 'KeyW', modifiers: 2, windowsVirtualKeyCode: 87 };
    const press = (type: string) =>
      agent.send('Input.dispatchKeyEvent', { type, ...key, nativeVirtualKeyCode: 25 }, session);
    await expectHeld(press('rawKeyDown').then(() => press('keyUp').then(toldIn)));
  });
});
