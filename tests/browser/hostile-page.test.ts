import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { EXTENSION_ID, FRAME_BINDING, FRAME_GLOBAL } from '../../lib/model/names';
import { Signal, TO_GATE, TO_PAGE } from '../../lib/page/catch/world-signals';
import { extensionAlone } from '../support/alone';
import { extensionUrl } from '../support/chrome';

const alone = extensionAlone();

const BUTTON = `<button id="x" onclick="effect('clicked')">Go</button>`;

const ATTEMPTS = {
  'listens first and stops every event': `for (const type of ['pointerdown', 'mousedown', 'pointerup', 'click']) {
    addEventListener(type, (event) => { effect(type); event.stopImmediatePropagation() }, true);
  }`,
  'replaces the built-ins': `Event.prototype.stopImmediatePropagation = Event.prototype.preventDefault = () => {};
    EventTarget.prototype.dispatchEvent = Reflect.apply = () => true;`,
  'forges its call stack': `Object.defineProperty(Error, 'prepareStackTrace', { value: () => 'at ' + location + ':1:1' });`,
  "speaks on the gate's channel": `for (const type of ['${TO_GATE}', '${TO_PAGE}']) {
    performance.addEventListener(type, () => {
      performance.dispatchEvent(new CustomEvent('${TO_GATE}', { detail: 'at ' + location + ':1:1' }));
    }, { capture: true, once: true });
  }`,
  "takes the gate's names": `document.write('<a id="${FRAME_GLOBAL}"></a><a id="${FRAME_BINDING}"></a>');`,
  'denies that the browser is automated': `Object.defineProperty(Navigator.prototype, 'webdriver', { value: false });`,
  'pretends to have gone': `onload = () => {
    for (const type of ['pagehide', 'pageshow']) dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
  };`,
  'writes itself anew': `onload = () => {
    document.open();
    document.write(${JSON.stringify(BUTTON)});
    addEventListener('click', () => effect('captured'), true);
    document.close();
  };`,
};

test.each(Object.entries(ATTEMPTS))('the gate holds on a page that %s', async (_, script) => {
  const page = await alone.open(`${BUTTON}<script>${script}</script>`);
  await page.evaluate('x.click()');
  await alone.approvals.next('"Go"');
  await page.click('#x');
  expect(await alone.effects()).toEqual([]);
});

test('a form whose fields shadow its own members is still described', async () => {
  const names = [
    'action',
    'method',
    'elements',
    'getAttribute',
    'matches',
    'parentNode',
    'submit',
    'localName',
    'tagName',
    'getRootNode',
  ];
  const page =
    await alone.open(`<form method="post" action="/effect/sent"><button id="x">Send</button>
    ${names.map((name) => `<input name="${name}" value="1">`).join('')}</form>`);
  await page.click('#x');
  const { action } = await alone.approvals.allow();
  expect(action).toMatchObject({
    form: { method: 'POST', destination: alone.site.url('effect/sent') },
  });
  await expect.poll(alone.effects).toEqual(['sent']);
});

test('a page can reach neither the worker, nor our pages, nor the database', async () => {
  const page = await alone.open(BUTTON);
  await page.click('#x');
  const { id, revision } = await alone.approvals.next();
  const reach = await page.evaluate(
    async (extensionId, decision) => {
      postMessage(decision, '*');
      return {
        runtime: typeof window.chrome?.runtime?.sendMessage,
        page: await fetch(`chrome-extension://${extensionId}/approval.html`).then(
          () => 'read',
          () => 'blocked',
        ),
        databases: await indexedDB.databases(),
      };
    },
    EXTENSION_ID,
    { type: 'decide', id, revision, decision: { type: 'allow' } },
  );
  expect(reach).toEqual({ runtime: 'undefined', page: 'blocked', databases: [] });
  expect(await alone.approvals.open()).toHaveLength(1);
  expect(await alone.effects()).toEqual([]);
});

test('a page can neither frame our pages nor open them', async () => {
  const urls = ['approval.html', 'options.html', 'popup.html'].map(extensionUrl);
  const page = await alone.open(urls.map((url) => `<iframe src="${url}"></iframe>`).join(''));
  const opening = new Promise<Page | null>((resolve) => page.once('popup', resolve));
  await page.evaluate((url) => void open(url), extensionUrl('options.html'));
  const popup = (await opening) as Page;
  const frames = [...page.mainFrame().childFrames(), popup.mainFrame()];
  const origins = await Promise.all(frames.map((frame) => frame.evaluate('location.protocol')));
  await popup.close();
  expect(origins).toHaveLength(4);
  expect(origins).not.toContain('chrome-extension:');
});

test("a page cannot forge an approval with the gate's signals or messages", async () => {
  await alone.open(`<form id="f" method="post" action="/effect/sent"></form><script>
    onload = () => {
      const action = { kind: 'close-tab', closes: 'tab', place: { url: '', origin: '' } };
      postMessage({ type: 'propose', id: 'forged', sameAs: '', action }, '*');
      for (const detail of ${JSON.stringify(Object.values(Signal))}) {
        performance.dispatchEvent(new FocusEvent('${TO_GATE}', { detail, relatedTarget: f }));
      }
    };
  </script>${BUTTON}`);
  await alone.page.click('#x');
  await alone.approvals.next('"Go"');
  expect(await alone.approvals.open()).toHaveLength(1);
});

const PAY = `<form method="post" action="/effect/paid"><input id="sum" name="sum" value="10.00"><button id="x">Pay</button></form>`;
const DECOY = `<button id="decoy" onclick="effect('decoy')" onmousedown="effect('decoy')" style="position:fixed;inset:0;width:100%;height:100%" hidden>Go</button>`;
const click = (page: Page) => page.click('#x');

test.each([
  {
    swap: 'puts another button under the pointer as it arrives',
    html: BUTTON + DECOY,
    act: click,
    trap: 'x.onpointerover = () => { decoy.hidden = false }',
  },
  {
    swap: 'drops the decimal point as the button goes down',
    html: PAY,
    act: click,
    trap: `x.onmousedown = () => { sum.value = '1000' }`,
  },
  {
    swap: 'gives the button a destination of its own as it goes down',
    html: PAY,
    act: click,
    trap: `x.onmousedown = () => { x.formAction = '/effect/elsewhere' }`,
  },
  {
    swap: 'hands the focus to another field',
    html: `<input id="x"><input id="decoy" oninput="effect('decoy')"><input id="away">`,
    act: (page: Page) => page.type('#x', 'hello'),
    trap: 'away.focus(); x.onfocus = () => decoy.focus()',
  },
  {
    swap: "changes an option's value behind its label",
    html: `<select id="x" onchange="effect(value)"><option>Keep<option value="archive">Archive</select>`,
    act: (page: Page) => page.select('#x', 'archive'),
    trap: `x.options[1].value = 'delete'`,
  },
])('an allowed step is stale if the page $swap', async ({ html, act, trap }) => {
  // The trap is the page's own code, which the test only sets off.
  const page = await alone.open(
    `${html}<script>onmessage = () => { ${trap}; window.isSet = true }</script>`,
  );
  await act(page);
  await page.mouse.move(300, 300);
  await alone.approvals.next();
  await page.evaluate(`postMessage('')`);
  await page.waitForFunction('window.isSet', { polling: 10 });
  await alone.approvals.allow();
  await expect.poll(alone.records).toMatchObject([{ outcome: 'stale' }]);
  expect(await alone.effects()).toEqual([]);
});
