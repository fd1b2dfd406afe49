import { expect, test } from 'vitest';
import { EXTENSION_ID, FRAME_BINDING, FRAME_GLOBAL } from '../../lib/model/names';
import { TO_GATE, TO_PAGE } from '../../lib/page/world-signals';
import { extensionAlone } from '../support/alone';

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
