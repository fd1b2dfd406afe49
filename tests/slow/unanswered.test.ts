import { expect, onTestFinished, test } from 'vitest';
import { extensionAlone } from '../support/alone';

const alone = extensionAlone();
const BUTTON = `<button onclick="effect('go')">Go</button>`;

async function waitingClick() {
  await (await alone.open(BUTTON)).click('button');
  return alone.person.card('Go');
}

async function expectEnded(outcome: string, cause: string) {
  await expect.poll(alone.records).toMatchObject([{ outcome, cause }]);
  expect(await alone.approvals.open()).toEqual([]);
  expect(await alone.effects()).toEqual([]);
}

async function expectAskedAgain() {
  await alone.page.click('button');
  await alone.person.allow('Go');
  await expect.poll(alone.effects).toEqual(['go']);
}

const approvalWindows = () =>
  alone.extension.page.evaluate(() => chrome.windows.getAll({ windowTypes: ['popup'] }));

test('an approval expires when nobody answers in time', async () => {
  await alone.extension.changeSettings({ expirySeconds: 1 });
  onTestFinished(() => alone.extension.changeSettings({ expirySeconds: 300 }));
  await (await alone.open(BUTTON)).click('button');
  expect(await alone.notice('Expired:')).toContain('The user did not say no');
  await expectEnded('expired', 'no-answer');
});

test('closing the window expires what waits, and the next action opens another', async () => {
  await waitingClick();
  await (await alone.person.window()).close();
  expect(await alone.notice('Expired:')).toContain('the approval window was closed');
  await expectEnded('expired', 'window-closed');
  await expectAskedAgain();
});

test('closing the tab withdraws its approval', async () => {
  await waitingClick();
  await alone.page.close();
  await expect
    .poll(async () => (await alone.records()).filter(({ action }) => action.kind === 'click'))
    .toMatchObject([{ outcome: 'withdrawn', cause: 'tab-closed' }]);
  expect(await alone.effects()).toEqual([]);
});

test('a page that enters the back/forward cache withdraws, and is gated on its return', async () => {
  const html = `${BUTTON}<script>onpageshow = (e) => (window.cached = e.persisted)</script>`;
  await alone.page.goto(`${alone.site.page(html)}?cacheable`);
  await alone.page.click('button');
  await alone.person.card('Go');
  await alone.open('<h1>Elsewhere</h1>');
  await expectEnded('withdrawn', 'navigated');
  await alone.page.goBack();
  expect(await alone.page.evaluate('cached')).toBe(true);
  expect(await alone.page.$eval('html', (root) => root.textContent)).not.toContain('is waiting');
  await expectAskedAgain();
});

test('a worker killed under a card interrupts it, and the one window carries on', async () => {
  await waitingClick();
  const { id, revision } = await alone.approvals.next();
  const [{ id: windowId } = {}] = await approvalWindows();
  await alone.extension.killWorker();
  await alone.notice('Interrupted:');
  await expectEnded('interrupted', 'worker-restarted');
  await expect.poll(() => alone.person.peek()).toBeUndefined();
  const late = { type: 'decide', id, revision, decision: { type: 'allow' } } as const;
  expect(await alone.extension.request(late)).toBe('gone');

  await alone.page.click('button');
  await alone.person.card('Go');
  expect(await approvalWindows()).toMatchObject([{ id: windowId }]);
  await alone.person.allow();
  await expect.poll(alone.effects).toEqual(['go']);
});
