// A card can be decided without the page, and the window then tells what really happened.
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { Action } from '../../lib/model/action';
import { extensionAlone } from '../support/alone';
import { fill, openPage, press, shows, textsOf } from '../support/controls';
import { clickOn, requestTo, WITH_STAKES } from '../support/sample-actions';
import { StagedAgent } from '../support/staged-agent';

const alone = extensionAlone();
let agent: StagedAgent;
let session: string;

async function cardOf(action: Action) {
  const id = await agent.propose(session, action);
  await expect.poll(async () => (await alone.person.peek())?.id).toBe(id);
  const withdraw = () => agent.call({ type: 'withdraw', id, cause: 'cancelled' });
  return { ...(await alone.person.card()), window: await alone.person.window(), withdraw };
}

const inOrder = (...parts: string[]) =>
  new RegExp(parts.map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')).join('.*'), 's');

test('an allowed action that then does not run is never shown as allowed', async () => {
  const page = await alone.open('<a href="/effect/first">Open</a>');
  await page.click('a');
  await alone.person.card();
  await page.$eval('a', (link) => link.setAttribute('href', '/effect/second'));
  await alone.person.allow();
  const window = await alone.person.window();
  await shows(window, 'Allowed, but not done', '.setbacks');
  expect(await textsOf(window, '.toast')).toEqual([]);
  await press(window, '', '.setbacks');
  expect(await textsOf(window, '.setbacks .notice')).toEqual([]);
});

describe('for any action', () => {
  beforeAll(async () => {
    agent = await StagedAgent.attach(alone.chrome.browser);
  });
  beforeEach(async () => {
    session = await agent.openSession({ agent: 'mail-helper' });
  });
  afterEach(() => agent.call({ type: 'close-session', session }));
  afterAll(() => agent.leave());

  test('the stakes come first, on the card and in its record', async () => {
    const expected: Record<keyof typeof WITH_STAKES, string[]> = {
      selection: [
        'Click “Delete”',
        '3 messages',
        'Invoice for March',
        'Your tickets',
        'Lunch on Friday?',
      ],
      message: [
        'To',
        'ada@example.com',
        'noor@example.org',
        'Bcc',
        'books@example.net',
        'Invoice for March',
        'invoice.pdf',
        'due on the 30th',
      ],
      payment: ['€148.20', '1 High Street', 'POST https://shop.example.org/send'],
      edit: [
        'Title',
        'Visitors',
        '→',
        'Visiting us',
        'Content',
        '[…]',
        'park in bay',
        '2 more fields',
      ],
      disagreeing: [
        'You allowed “Dismiss”. The page now wants to delete /notes/12.',
        'more than what was allowed',
        'Renew the lease',
      ],
      overwrite: [
        'The agent tried “Done”',
        '“updateNote”',
        'cannot be read',
        'Renew the lease',
        '→',
        'End the lease',
        '12',
      ],
    };
    const history = await openPage(alone.chrome.browser, 'options.html');
    for (const [name, action] of Object.entries(WITH_STAKES)) {
      const { id, text, withdraw } = await cardOf(action);
      const parts = inOrder(...expected[name as keyof typeof WITH_STAKES]);
      expect(text).toMatch(parts);
      await withdraw();
      await (await history.waitForSelector(`[data-record="${id}"] button`))?.evaluate((row) =>
        (row as HTMLElement).click(),
      );
      await expect.poll(async () => (await textsOf(history, 'dialog'))[0]).toMatch(parts);
      await history.keyboard.press('Escape');
    }
    await shows(
      history,
      'Click “Delete” on mail.example.com: 3 messages, “Ada Park · Invoice for March”',
    );
    await history.close();
  });

  test('hidden and unchanged fields are folded away, and none is left out', async () => {
    const { text, window } = await cardOf(WITH_STAKES.edit);
    expect(text).not.toMatch(/b-20931|:r1:/);
    expect(await textsOf(window, '.edits del, .edits ins')).toEqual(['4', '7']);
    await press(window, '2 more fields');
    expect((await alone.person.card()).text).toMatch(
      inOrder('token', 'hidden', 'b-20931', 'Address', 'visitors'),
    );
  });

  test('"This only reads" makes a rule for that address and operation, which the editor can widen', async () => {
    const call = (operation: string, path = '/rpc') => requestTo('POST', path, { operation });
    const { window } = await cardOf(call('board'));
    await press(window, 'This only reads');
    await shows(window, 'only to /rpc, only the operation “board”, taken as reads');
    await press(window, 'For this session');
    await shows(window, 'saved as a rule', '.toasts');
    await agent.propose(session, call('board'));
    await cardOf(call('board', '/rpc/v2'));

    const rules = await openPage(alone.chrome.browser, 'options.html#rules');
    await press(rules, 'Edit');
    await fill(rules, 'Only to the address', '/rpc/**');
    await press(rules, 'Save rule');
    await expect
      .poll(async () => (await alone.records()).map(({ outcome }) => outcome))
      .toEqual(['allowed', 'allowed-by-rule', 'allowed-by-rule']);
    const [rule] = (await alone.extension.overview()).rules;
    expect([rule?.address, rule?.reads, rule?.operations]).toEqual(['/rpc/**', true, ['board']]);
    await rules.close();
  });

  test('after a run of harmless actions the quieter modes are offered, once', async () => {
    const allowSome = async () => {
      for (const n of [1, 2, 3, 4, 5]) {
        await agent.propose(session, clickOn(`Next page ${n}`));
        await alone.approvals.allow();
      }
    };
    await allowSome();
    const window = await alone.person.window();
    await shows(window, 'Unknown controls are tried', '.offer');
    await press(window, 'Ask before anything leaves');
    await expect
      .poll(async () => (await alone.extension.overview()).settings.mode)
      .toBe('outgoing');
    await alone.extension.changeSettings({ mode: 'everything' });
    await allowSome();
    const next = await cardOf(clickOn('Next page'));
    await press(next.window, 'Refuse');
    expect(await next.window.$('.offer')).toBeNull();
  });
});
