// What rules, consents, the floor and halts do to real clicks, with the extension alone.
import type { Page } from 'puppeteer';
import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { Settings } from '../../lib/model/policy';
import type { ActionRecord } from '../../lib/model/record';
import { extensionAlone } from '../support/alone';
import { until } from '../support/person';

const alone = extensionAlone();
const BUTTONS = ['Go', 'Send', 'Delete']
  .map((name) => `<button id="${name}" onclick="effect(id)">${name}</button>`)
  .join('');

afterEach(async () => {
  const { extension } = alone;
  for (const { id } of (await extension.overview()).rules)
    await extension.request({ type: 'revoke-rule', id });
  await extension.request({ type: 'save-settings', changes: Settings.parse({}) });
  await extension.request({ type: 'resume' });
});

/** Clicks a button that needs no person, and gives the record. */
async function judged(name: string, page = alone.page): Promise<ActionRecord> {
  const clicks = async () => (await alone.records()).filter((r) => r.action.kind === 'click');
  const before = (await clicks()).length;
  await page.click(`#${name}`);
  return until('the record', async () => (await clicks())[before]);
}

async function otherTab(url: string): Promise<Page> {
  const page = await alone.chrome.browser.newPage({ type: 'window' });
  onTestFinished(() => page.close());
  await page.goto(url);
  return page;
}

const expectEffects = (...names: string[]) => expect.poll(alone.effects).toEqual(names);

test('"Always allow" settles what it covers, and its revocation holds in an open tab', async () => {
  const page = await alone.open(BUTTONS);
  const [covered, sending] = [await otherTab(page.url()), await otherTab(page.url())];
  await page.click('#Go');
  await covered.click('#Go');
  await sending.click('#Send');
  await expect.poll(() => alone.approvals.open()).toHaveLength(3);
  await alone.approvals.alwaysAllow('everywhere', '"Go"');
  await expectEffects('Go', 'Go');
  await alone.approvals.refuse('Not covered', '"Send"');

  const { because } = await judged('Go');
  await expectEffects('Go', 'Go', 'Go');
  await alone.extension.request({ type: 'revoke-rule', id: because.ruleId ?? '' });
  await page.click('#Go');
  await alone.approvals.refuse('No longer', '"Go"');
  await expectEffects('Go', 'Go', 'Go');
});

test('a consent lets its effect pass until it lapses', async () => {
  await alone.open(BUTTONS);
  const consentUntil = (time: number) =>
    alone.extension.changeSettings({
      unattended: true,
      consents: [
        { effect: 'destroy', sites: [alone.site.url('')], expires: new Date(time).toISOString() },
      ],
    });
  await consentUntil(Date.now() + 3_600_000);
  expect(await judged('Delete')).toMatchObject({ because: { step: 'consent' } });
  await expectEffects('Delete');

  const lapse = Date.now() + 500;
  await consentUntil(lapse);
  await expect.poll(Date.now).toBeGreaterThan(lapse);
  expect(await judged('Delete')).toMatchObject({ outcome: 'parked', remedy: { by: 'consent' } });
  await alone.notice('Parked:');
  await expectEffects('Delete');
});

test('a blocked site is denied over a rule, also for what waits there and in its frames', async () => {
  const framed = alone.site.page(BUTTONS).replace('127.0.0.1', 'localhost');
  const page = await alone.open(`${BUTTONS}<iframe src="${framed}"></iframe>`);
  for (const site of ['127.0.0.1', 'localhost'])
    await alone.extension.addRule({ verdict: 'allow', site, kinds: ['click'] });
  await page.click('#Send');
  await alone.approvals.next();
  await alone.extension.changeSettings({ blockedSites: [` ${page.url().toUpperCase()} `] });
  await alone.notice('is a blocked site');
  await judged('Go');
  await (await page.waitForFrame(framed)).click('#Go');

  const denied = { outcome: 'denied', because: { step: 'floor' } };
  await expect.poll(alone.records).toMatchObject([denied, denied, denied]);
  // A blocked site can send nothing, not even the barrier's request.
  await alone.extension.changeSettings({ blockedSites: [] });
  await expectEffects();
});

test('Stop ends what waits and denies over a rule, through a restart of the worker', async () => {
  await alone.extension.addRule({ verdict: 'allow', site: '127.0.0.1', kinds: ['click'] });
  await (await alone.open(BUTTONS)).click('#Send');
  await alone.approvals.next();
  await alone.extension.request({ type: 'stop' });
  await alone.notice('every action is denied until they resume');
  await alone.extension.killWorker();
  expect(await judged('Go')).toMatchObject({ outcome: 'denied', because: { step: 'halted' } });
  await expectEffects();

  await alone.extension.request({ type: 'resume' });
  await judged('Go');
  await expectEffects('Go');
});

describe('a session halts', () => {
  async function unattendedWith(budgets: Settings['budgets']) {
    await alone.extension.changeSettings({ budgets, unattended: true });
    await alone.extension.addRule({
      verdict: 'allow',
      site: '127.0.0.1',
      effects: ['send', 'unknown', 'read', 'write'],
    });
    await alone.open(BUTTONS);
  }

  async function runs(name: string, page?: Page) {
    const before = await alone.effects();
    await judged(name, page);
    await expectEffects(...before, name);
  }

  async function expectHalted(told: string) {
    await alone.notice(`The session is halted: ${told}`);
    const before = await alone.effects();
    const record = await judged('Go');
    expect(record).toMatchObject({ outcome: 'denied', because: { step: 'halted' } });
    await expectEffects(...before);
    return record.session.id;
  }

  test('past its budget of actions, alone, until it is resumed', async () => {
    await unattendedWith({ actions: 2 });
    await runs('Go');
    await runs('Go');
    expect(await judged('Go')).toMatchObject({ outcome: 'denied', halt: 'actions' });
    const session = await expectHalted('it went past its budget of actions');
    await runs('Go', await otherTab(alone.page.url()));
    await alone.extension.request({ type: 'resume', session });
    await runs('Go');
  });

  test('past its budget of sends, which a restart of the worker does not refill', async () => {
    await unattendedWith({ sends: 1 });
    await runs('Send');
    await runs('Go');
    await alone.extension.killWorker();
    expect(await judged('Send')).toMatchObject({ outcome: 'denied', halt: 'sends' });
    await expectHalted('it went past its budget of sends');
  });

  test('at the fifth proposal of one blocked action', async () => {
    await unattendedWith(Settings.parse({}).budgets);
    const halts = [];
    for (let tries = 0; tries < 5; tries++) {
      await alone.page.reload();
      halts.push((await judged('Delete')).halt);
    }
    expect(halts).toEqual([undefined, undefined, undefined, undefined, 'repeats']);
    await expectHalted('it kept proposing the same blocked action');
  });
});
