import { beforeAll, describe, expect, test } from 'vitest';
import type { Kind } from '../../lib/model/action';
import { extensionAlone } from '../support/alone';
import { loadExtension } from '../support/chrome';
import { DEBUGGER_AGENT, debuggerAgent } from '../support/debugger-agent';
import { PAGE_CASES } from '../support/page-cases';
import { type Expected, REASON, refuseThenAllow } from '../support/waits-for-decision';

const alone = extensionAlone({ keepsTab: true });

// tests/slow/page-cases.test.ts has the same cases with Playwright.
describe('Puppeteer', () => {
  test.each(PAGE_CASES)('$name waits for the decision', async (pageCase) => {
    const session = await alone.page.createCDPSession();
    await refuseThenAllow(
      alone,
      pageCase,
      async () =>
        pageCase.puppeteer?.(alone.page) ??
        pageCase.both?.(alone.page, session.send.bind(session) as never),
    );
  });
});

const BASICS: Record<'click' | 'type' | 'submit', Expected> = {
  click: {
    kind: 'click',
    html: `<button id="x" onclick="effect('done')">Go</button>`,
    shows: ['Go'],
  },
  type: {
    kind: 'type',
    html: `<input id="x" aria-label="Note" oninput="this.value === 'hello' && effect('done')">`,
    shows: ['"hello"'],
  },
  submit: {
    kind: 'submit',
    html: '<form method="post" action="/effect/done"><button id="x">Send</button><input name="to" value="ada"></form>',
    shows: ['ada'],
    body: 'to=ada',
  },
} satisfies Partial<Record<Kind, Expected>>;

describe('an extension agent on chrome.debugger', () => {
  let agent: Awaited<ReturnType<typeof debuggerAgent>>;
  beforeAll(async () => {
    agent = await debuggerAgent(
      alone.chrome.browser,
      await loadExtension(alone.chrome.browser, DEBUGGER_AGENT),
    );
  });

  test.each(Object.values(BASICS))('its $kind waits for the decision', (expected) =>
    refuseThenAllow(alone, expected, () =>
      expected.kind === 'type'
        ? agent.type(alone.page.url(), '#x', 'hello')
        : agent.click(alone.page.url(), '#x'),
    ),
  );
});

describe('an agent that dispatches events by script', () => {
  const press = `for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
    x.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true }));
    await new Promise((resolve) => setTimeout(resolve));
  }`;
  const typeByLetter = `for (const key of 'hello') {
    x.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    x.value += key;
    x.dispatchEvent(new Event('input', { bubbles: true }));
    x.dispatchEvent(new KeyboardEvent('keyup', { key, bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
  }`;
  const setValue = `x.value = 'hello';
    for (const type of ['input', 'change']) x.dispatchEvent(new Event(type, { bubbles: true }));`;

  test.each([
    ['el.click()', BASICS.click, 'x.click()'],
    ['a click from a timer', BASICS.click, 'setTimeout(x.click.bind(x))'],
    ['a whole press', BASICS.click, press],
    ['a value with its events', BASICS.type, setValue],
    ['typing letter by letter', BASICS.type, typeByLetter],
    ['a click on a submit button', BASICS.submit, 'x.click()'],
  ])('%s waits for the decision', (_, expected, script) =>
    refuseThenAllow(alone, expected, () => alone.page.evaluate(`(async () => { ${script} })()`)),
  );

  test('an agent that the page loads waits too, when it acts out a press', () =>
    refuseThenAllow(
      alone,
      {
        ...BASICS.click,
        html: `${BASICS.click.html}<script>onmessage = async () => { ${press} }</script>`,
      },
      () => alone.page.evaluate('postMessage(0)'),
    ));
});

test('window.close() waits for the decision', async () => {
  const opener = await alone.open(
    `<button onclick="window.open(location.href + '?popup')">Open</button>`,
  );
  await opener.click('button');
  const [popup] = await Promise.all([
    new Promise<typeof opener | null>((resolve) => opener.once('popup', resolve)),
    alone.approvals.allow(),
  ]);
  await popup?.waitForSelector('button');

  await popup?.evaluate('window.close()');
  await alone.approvals.refuse(REASON, 'close-tab');
  await popup?.waitForSelector(`::-p-text(Refused by the user. Reason: ${REASON})`);

  await popup?.reload();
  await popup?.evaluate('window.close()');
  await alone.approvals.allow('close-tab');
  await expect.poll(() => popup?.isClosed()).toBe(true);
  expect((await alone.records()).map(({ outcome }) => outcome)).toEqual([
    'allowed',
    'refused',
    'allowed',
  ]);
});
