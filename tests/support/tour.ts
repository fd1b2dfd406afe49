// Brings every page into each of its states, for the accessibility test and for the screenshots.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Browser, Page } from 'puppeteer';
import type { Action } from '../../lib/model/action';
import type { Decision } from '../../lib/model/approval';
import type { MessageKey } from '../../lib/ui/i18n';
import { EXTENSION_DIR } from './chrome';
import { control, fill, openPage, press, shows } from './controls';
import { Extension } from './extension';
import { Person, until } from './person';
import {
  at,
  clickOn,
  formOf,
  HOSTILE,
  MARKUP,
  ONE_OF_EACH,
  requestTo,
  WITH_STAKES,
} from './sample-actions';
import { StagedAgent } from './staged-agent';

type Visit = (name: string, page: Page) => Promise<void>;

export async function tour(browser: Browser, composeUrl: string, language: string, visit: Visit) {
  const file = path.join(EXTENSION_DIR, '_locales', language, 'messages.json');
  const messages = JSON.parse(readFileSync(file, 'utf8'));
  const t = (key: MessageKey): string => messages[key].message;
  const person = new Person(browser);
  const extension = await Extension.open(browser);
  const options = await openPage(browser, 'options.html');
  await options.setViewport({ width: 1180, height: 760 });

  const view = async (name: string, hash: string, ready: string) => {
    await options.evaluate((to) => location.assign(`#${to}`), hash);
    await options.waitForSelector(`a[aria-current][href="#${hash}"]`);
    await options.waitForSelector(ready);
    await visit(name, options);
  };
  for (const hash of ['history', 'inbox', 'rules', 'reports'])
    await view(`${hash}-empty`, hash, '.empty-state');
  await view('welcome', 'welcome', '.command');

  // A real page, with the extension alone.
  const tab = await browser.newPage({ type: 'window' });
  await tab.goto(composeUrl);
  await tab.click('button');
  const window = await person.window();
  await window.setViewport({ width: 480, height: 690 });
  await window.waitForSelector('.picture');
  await control(window, t('allowOnce'));
  await visit('card', window);
  const popup = await openPage(browser, 'popup.html');
  await popup.setViewport({ width: 380, height: 600 });
  await popup.waitForSelector('[data-tab]');
  await visit('popup', popup);
  await press(window, t('alwaysAllow'));
  await visit('card-always', window);
  await press(window, t('refuse'));
  await fill(window, t('reason'), 'Attach the invoice first');
  await visit('card-refusing', window);
  await press(window, t('confirmRefusal'));
  await window.waitForSelector('.empty-state');
  await visit('card-none', window);

  const agent = await StagedAgent.attach(browser);
  const session = await agent.openSession({ agent: 'mail-helper', project: 'accounts' });
  const decide = async (id: string, decision: Decision) => {
    const { revision } = await until('the approval', async () =>
      (await extension.overview()).approvals.find((approval) => approval.id === id),
    );
    await extension.request({ type: 'decide', id, revision, decision });
  };
  const settle = async (action: Action, decision: Decision) =>
    decide(await agent.propose(session, action), decision);
  await settle(ONE_OF_EACH.type, { type: 'allow', always: 'agent' });
  await settle(ONE_OF_EACH.upload, { type: 'allow' });
  await settle(clickOn('Buy now', at('shop.example.org')), {
    type: 'refuse',
    reason: 'Use the company card, not this one',
  });
  await settle(clickOn('Send'), { type: 'allow', always: 'session' });
  await agent.propose(session, { ...ONE_OF_EACH.type, text: { text: 'Thank you' } });
  const left = await agent.propose(session, ONE_OF_EACH.select);
  await agent.call({ type: 'withdraw', id: left, cause: 'navigated' });
  await view('history', 'history', '[data-outcome=withdrawn]');

  const { click, submit, request, tool, checkpoint, question } = ONE_OF_EACH;
  const permit: Action = {
    ...checkpoint,
    permit: { site: 'mail.example.com', effect: 'destroy', count: 20, items: ['Digest', MARKUP] },
  };
  const longForm = formOf(
    Array.from({ length: 40 }, (_, n) => ({
      name: `row${n}`,
      purpose: 'text',
      value: { text: `${n}` },
    })),
  );
  const cards = {
    hostile: HOSTILE,
    click,
    submit,
    request,
    tool,
    checkpoint,
    question,
    permit,
    longForm,
    ...WITH_STAKES,
  };
  const waiting: [string, string][] = [];
  for (const [name, action] of Object.entries(cards))
    waiting.push([name, await agent.propose(session, action)]);
  await options.evaluate(() => location.assign('#inbox'));
  await (await options.waitForSelector('.inbox-row:nth-child(3) button'))?.click();
  await view('inbox', 'inbox', '[data-approval]');
  for (const [name, id] of waiting) {
    const shown = await person.window();
    await shown.waitForSelector(`[data-approval="${id}"]`);
    await visit(`card-${name}`, shown);
    const reason = `${MARKUP} ${'and so on '.repeat(20)}`;
    if (name === 'hostile') await decide(id, { type: 'refuse', reason });
    else await agent.call({ type: 'withdraw', id, cause: 'cancelled' });
  }

  const shopper = await agent.openSession({ agent: 'shopper' });
  for (const n of [1, 2, 3, 4, 5])
    await settle(clickOn('Next page', at(`news${n}.example.com`)), { type: 'allow' });
  const reading = await agent.propose(session, requestTo('POST', '/rpc', { operation: 'board' }));
  await agent.propose(shopper, clickOn('Compare', at('shop.example.org')));
  const busy = await person.window();
  await busy.waitForSelector(`[data-approval="${reading}"]`);
  await control(busy, t('mode_outgoing'));
  await visit('card-offer', busy);
  await press(busy, t('offerDecline'));
  await press(busy, t('onlyReads'));
  await visit('card-reads', busy);
  await press(busy, t('stop'));
  await control(busy, t('resume'));
  await visit('card-stopped', busy);
  await press(busy, t('resume'));

  const run = { id: 'night', startedAt: Date.now(), agent: 'night-shift', unattended: true };
  await agent.call({
    type: 'run',
    run: { ...run, policy: { file: 'countersign.json', trusted: false } },
  });
  const night = await agent.openSession({ agent: run.agent, run: run.id, unattended: true });
  await extension.addRule({
    verdict: 'allow',
    site: 'wiki.example.com',
    effects: ['read', 'write', 'send', 'unknown'],
  });
  await extension.addRule({ verdict: 'deny', site: '*.bücher.example', project: MARKUP });
  await extension.addRule({ verdict: 'allow', site: 'shop', effects: ['money'] });
  await extension.addRule({ verdict: 'ask', methods: ['DELETE'], expires: '2099-01-01T12:00:00Z' });
  await extension.changeSettings({
    blockedSites: ['bank.example.com'],
    consents: [
      { effect: 'destroy', sites: ['staging.example.com'], expires: '2099-01-01T12:00:00Z' },
    ],
  });
  const wiki = ['Next page', 'Send'].map((name) => clickOn(name, at('wiki.example.com')));
  const bank = clickOn('Transfer', at('bank.example.com'));
  for (const action of [
    ...wiki,
    bank,
    clickOn('Reply'),
    clickOn('Send'),
    question,
    permit,
    ...Array(5).fill(submit),
  ])
    await agent.propose(night, action);
  await tab.close();
  await shows(options, t('halt_repeats'));
  await view('reports', 'reports', '.needed');
  await view('inbox-parked', 'inbox', '[data-parked]');
  await press(options, t('allowNextTime'), '[data-parked]');
  await Promise.all([options, popup].map((page) => page.waitForSelector('[data-permit]')));
  await visit('popup-halted', popup);
  await press(options, t('resume'));
  await view('settings', 'settings', '.plain-list li');
  await press(options, t('addConsent'));
  await visit('consent-editor', options);
  await press(options, t('cancel'));
  await view('rules', 'rules', '[data-rule]');
  await press(options, t('edit'), '[data-rule]:nth-child(2)');
  await visit('rule-editor', options);
  await press(options, t('cancel'));
  await view('audit', 'audit', '[data-outcome=allowed-by-rule]');
  await options.click('[data-outcome=refused] button');
  await options.waitForSelector('dialog');
  await visit('record', options);
  await press(options, t('timeline'));
  await options.waitForSelector('.timeline');
  await visit('timeline', options);
  await agent.leave();
}
