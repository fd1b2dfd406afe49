import path from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { loadExtension } from '../support/chrome';
import { openPage, press, shows } from '../support/controls';
import { heldRequests } from '../support/held-requests';

const alone = extensionAlone({ webdriver: false });
const { open, sent, changes, status, expectHeldThenSent } = heldRequests(alone);
beforeAll(() =>
  loadExtension(
    alone.chrome.browser,
    path.resolve(import.meta.dirname, '../fixtures/password-manager'),
  ),
);

const LOGIN = `<form method="post" action="/login"><input type="password" name="password">
  <button>Sign in</button></form>`;
const SIGNED_IN = ['POST /login password=correct+horse+battery'];

async function openMenu() {
  await alone.page.focus('input');
  const menu = await alone.page.waitForFrame((frame) => frame.url().endsWith('menu.html'));
  await menu.waitForSelector('button');
  return {
    fill: () => menu.evaluate(`setTimeout(() => document.querySelector('button').click())`),
  };
}

const filled = () => alone.page.waitForFunction(`document.querySelector('input').value`);

test('in a tab that nobody supervises, it fills and signs in as with no gate', async () => {
  const page = await alone.open(LOGIN);
  await (await openMenu()).fill();
  await filled();
  await page.click('button');
  await expect.poll(changes).toEqual(SIGNED_IN);
  expect(await alone.records()).toEqual([]);
});

test('while its frame is in a supervised page nothing leaves, and both sides hear why', async () => {
  const page = await open(`${LOGIN}<button id="help" onclick="effect('help')">Help</button>`);
  await openMenu();
  await expect.poll(status).toMatchObject({ requestsBlocked: 'other-extension' });
  await alone.notice('another extension');
  await page.evaluate(`post('/orders')`);
  await page.click('#help');
  await alone.approvals.allow('Help');
  expect(await alone.notice('Interrupted')).toContain('another extension');
  expect(await alone.extension.page.evaluate(() => chrome.notifications.getAll())).toHaveProperty([
    'blocked:other-extension',
  ]);
  expect([...(await sent()), ...(await alone.effects())]).toEqual([]);
});

test('once its frame has gone, its fill and the sign-in can be allowed, and no record has the password', async () => {
  const page = await open(LOGIN);
  await (await openMenu()).fill();
  await alone.approvals.allow('"kind":"type"');
  await filled();
  await page.click('button');
  await alone.approvals.allow('Sign in');
  await expect.poll(changes).toEqual(SIGNED_IN);
  expect(JSON.stringify(await alone.records())).not.toContain('horse');
});

test('the popup says why the tab is blocked, and holds it again once the frame has gone', async () => {
  const page = await open(LOGIN);
  await openMenu();
  const popup = await openPage(alone.chrome.browser, 'popup.html');
  onTestFinished(() => popup.close());
  const row = `[data-tab="${(await status()).tabId}"]`;
  await shows(popup, 'such as a password manager', row);
  await page.evaluate(`document.querySelector('iframe').remove()`);
  await press(popup, 'Hold requests again', row);
  await expect.poll(async () => (await status()).requestsBlocked).toBeUndefined();
  await page.evaluate(`void post('/notes')`);
  await expectHeldThenSent('POST /notes x');
});
