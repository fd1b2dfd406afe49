import type { Page } from 'puppeteer';
import { beforeAll, expect, test } from 'vitest';
import type { TabStatus } from '../../lib/model/ui-messages';
import { extensionAlone } from '../support/alone';
import { expectNamed, openPage, press, shows } from '../support/controls';

const alone = extensionAlone({ webdriver: false });
const BUTTON = `<button onclick="effect('go')">Go</button>`;
let popup: Page;

beforeAll(async () => {
  popup = await openPage(alone.chrome.browser, 'popup.html');
});

/** The selector of the agent's tab in the popup. */
async function row(): Promise<string> {
  const tabs = (await alone.extension.request({ type: 'tabs' })) as TabStatus[];
  return `[data-tab="${tabs.find(({ url }) => url === alone.page.url())?.tabId}"]`;
}

// First, because a tab that opens or closes moves these controls a moment later.
test('mode, Unattended, Stop and Resume reach the worker', async () => {
  await shows(popup, 'Connect an agent');
  for (const label of ['Ask when risky', 'Unattended', 'Stop']) await press(popup, label);
  await expect
    .poll(() => alone.extension.overview())
    .toMatchObject({ settings: { mode: 'risky', unattended: true }, halts: [{ cause: 'stop' }] });
  await press(popup, 'Resume');
  await expect.poll(async () => (await alone.extension.overview()).halts).toEqual([]);
  await alone.extension.changeSettings({ mode: 'everything', unattended: false });
});

test('changes that cross each other are all kept', async () => {
  const { extension } = alone;
  await Promise.all([
    extension.changeSettings({ expirySeconds: 600 }),
    extension.changeSettings({ retentionDays: 30 }),
  ]);
  expect((await extension.overview()).settings).toMatchObject({
    expirySeconds: 600,
    retentionDays: 30,
  });
});

test('with no agent, the popup leads to the page on connecting one', async () => {
  await press(popup, 'Connect an agent');
  const opened = await alone.chrome.browser.waitForTarget((tab) => tab.url().endsWith('#welcome'));
  const welcome = await opened.asPage();
  await shows(welcome, 'claude mcp add browser -- countersign mcp');
  await welcome.close();
});

test('a tab with a debugger is pointed out, supervised, taken over and handed back', async () => {
  const page = await alone.open(BUTTON);
  const tab = await row();
  await shows(popup, 'A debugger is attached', tab);
  await press(popup, 'Supervise tab', tab);
  await shows(popup, 'Take over', tab);
  await expectNamed(popup, 'button', 'Take over', 'Stop');
  await press(popup, 'Take over', tab);
  await shows(popup, 'You have taken over', tab);
  await page.click('button');
  await expect.poll(alone.effects).toEqual(['go']);

  await press(popup, 'Hand back', tab);
  await shows(popup, 'Supervised', tab);
  await page.click('button');
  await shows(popup, '1 waiting');
  expect(await alone.effects()).toEqual(['go']);
  await press(popup, 'End supervision', tab);
  await shows(popup, 'Not supervised', tab);
});

test('a group and a window are supervised and released', async () => {
  await alone.open(BUTTON);
  const tab = await row();
  await popup.evaluate((id) => chrome.tabs.group({ tabIds: id }), Number(tab.match(/\d+/)));
  for (const reach of ['group', 'window']) {
    await press(popup, `Supervise ${reach}`, tab);
    await shows(popup, `Supervised, with its ${reach}`, tab);
    await press(popup, `End for the ${reach}`, tab);
    await shows(popup, 'Not supervised', tab);
  }
});

test('a supervised tab that is closed from outside is reopened from the history', async () => {
  const history = await openPage(alone.chrome.browser, 'options.html');
  const url = (await alone.open(BUTTON)).url();
  const tab = await row();
  await press(popup, 'Supervise tab', tab);
  await shows(popup, 'Take over', tab);
  await alone.page.close();
  await press(history, 'Reopen tab');
  await expect.poll(() => alone.chrome.browser.targets().map((each) => each.url())).toContain(url);
});

test('a page follows the worker through a restart', async () => {
  const cdp = await popup.createCDPSession();
  await cdp.send('ServiceWorker.enable');
  await cdp.send('ServiceWorker.stopAllWorkers');
  await alone.extension.request({ type: 'stop' });
  await shows(popup, 'Every action is denied until you resume');
});
