import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { ElementHandle, Page } from 'puppeteer';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Decision } from '../../lib/model/approval';
import type { ActionRecord } from '../../lib/model/record';
import { exportRules } from '../../lib/policy/files/rules-file';
import { Approvals } from '../support/approvals';
import { type Chrome, extensionUrl, launchChrome } from '../support/chrome';
import {
  control,
  downloadBy,
  expectNamed,
  fill,
  openPage,
  press,
  shows,
  tabTo,
  textsOf,
} from '../support/controls';
import { Extension } from '../support/extension';
import { at, clickOn, ONE_OF_EACH } from '../support/sample-actions';
import { scratchFolder } from '../support/scratch';
import { StagedAgent } from '../support/staged-agent';

const DAY_MS = 86_400_000;

let chrome: Chrome;
let extension: Extension;
let agent: StagedAgent;
let page: Page;

beforeAll(async () => {
  chrome = await launchChrome();
  extension = await Extension.open(chrome.browser);
  agent = await StagedAgent.attach(chrome.browser);
  page = await openPage(chrome.browser, 'options.html');
});
afterAll(async () => {
  await agent.leave();
  await chrome.close();
});

async function open(hash: string) {
  await page.goto(extensionUrl(`options.html#${hash}`));
  await page.reload();
  await page.waitForSelector('main');
}
const listed = () =>
  page.$$eval('[data-record]', (rows) => rows.map((row) => row.getAttribute('data-record')));
const rules = async () => (await extension.overview()).rules;
const settings = async () => (await extension.overview()).settings;
const choose = async (label: string, value: string) => (await control(page, label)).select(value);

describe('records', () => {
  const record = (id: string, daysAgo: number, more: Partial<ActionRecord>): ActionRecord => ({
    id,
    at: Date.now() - daysAgo * DAY_MS,
    proposedAt: Date.now() - daysAgo * DAY_MS,
    session: { id: 'session-aaaaaa', agent: 'mailer' },
    action: clickOn(id),
    site: 'mail.example.com',
    effect: 'unknown',
    evidence: { from: 'nothing' },
    because: { step: 'mode', text: 'the mode asks' },
    outcome: 'allowed',
    ...more,
  });
  const shopper = { id: 'session-bbbbbb', agent: 'shopper' };
  const rule = { verdict: 'allow', site: 'mail.example.com' } as const;
  const RECORDS = [
    record('refused', 1.1, {
      outcome: 'refused',
      reason: '=SUM(A1) is déjà vu',
      action: ONE_OF_EACH.type,
    }),
    record('allowed', 2.1, {}),
    record('automatic', 3, {
      outcome: 'allowed-by-rule',
      because: { step: 'allow-rule', text: 'a rule', rule },
    }),
    record('expired', 4, {
      outcome: 'expired',
      cause: 'no-answer',
      session: shopper,
      site: 'shop.example.org',
    }),
    ...Array.from({ length: 60 }, (_, n) => record(`old${n}`, 20 + n / 10, { session: shopper })),
  ];

  beforeAll(async () => {
    await shows(page, 'Nothing here yet');
    // Only the database can hold a record from last month.
    await page.evaluate(async (records) => {
      const opening = indexedDB.open('countersign');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const writing = opening.result.transaction('records', 'readwrite');
      for (const each of records) writing.objectStore('records').put(each);
      await new Promise((resolve) => writing.addEventListener('complete', resolve));
    }, RECORDS);
  });

  test('the page opens on two weeks of history, with reasons and without automatic allows', async () => {
    await open('');
    await expect.poll(listed).toEqual(['refused', 'allowed', 'expired']);
    const [refusal] = await textsOf(page, '[data-record]');
    expect(refusal).toMatch(/Reason: =SUM\(A1\) is déjà vu.*Refused · mailer · aaaaaa.*1 day ago/s);
    expect(await page.$eval('time', (time) => time.title)).toMatch(/\d{4}.*\d:\d\d:\d\d/);
    await press(page, 'Blocked only');
    await expect.poll(listed).toEqual(['refused', 'expired']);
    await press(page, 'My decisions only');
    await expect.poll(listed).toEqual(['refused']);
  });

  test('the audit names the rule, and pages', async () => {
    await open('audit');
    await shows(
      page,
      'Rule: Allow any action on mail.example.com, sends not included',
      '[data-record=automatic]',
    );
    const ids = RECORDS.map(({ id }) => id);
    expect(await listed()).toEqual(ids.slice(0, 50));
    await press(page, 'Older');
    await expect.poll(listed).toEqual(ids.slice(50));
    await press(page, 'Newer');
    await expect.poll(listed).toEqual(ids.slice(0, 50));
  });

  test('each filter narrows', async () => {
    await open('audit');
    await page.waitForSelector('datalist [value="shop.example.org"]');
    await shows(page, 'aaaaaa', 'search');
    for (const [label, value, ids] of [
      ['Outcome', 'allowed-by-rule', ['automatic']],
      ['Kind', 'type', ['refused']],
      ['Agent', 'mailer', ['refused', 'allowed', 'automatic']],
      ['Session', 'session-aaaaaa', ['refused', 'allowed', 'automatic']],
    ] as const) {
      await choose(label, value);
      await expect.poll(listed).toEqual(ids);
      await choose(label, '');
      await expect.poll(listed).toHaveLength(50);
    }
    await page.type('input[type=search]', 'DEJA vu');
    await expect.poll(listed).toEqual(['refused']);
    await page.$eval('input[name=to]', (input) => {
      input.value = '2020-01-01';
      input.dispatchEvent(new Event('change'));
    });
    await press(page, 'Clear filters');
    await expect.poll(listed).toHaveLength(50);
  });

  test('the Site filter takes a site as a rule does, and the search what the list shows', async () => {
    await open('audit');
    for (const site of [
      'shop.example.org',
      ' HTTPS://Shop.Example.org/basket?x ',
      '*.example.org',
      'shop.example.org:443',
    ]) {
      await fill(page, 'Site', '*.com');
      await shows(page, 'public suffix');
      await fill(page, 'Site', site);
      await expect.poll(listed).toEqual(['expired']);
    }
    for (const [search, id] of [
      ['nobody answered', 'expired'],
      ['sends not included', 'automatic'],
      ['Type in "Subject"', 'refused'],
    ]) {
      await open(`audit?search=${search}`);
      await expect.poll(listed).toEqual([id]);
    }
  });

  test('From and To share a row at any width', async () => {
    const usual = page.viewport();
    for (const width of [1100, 1000, 900]) {
      await page.setViewport({ width, height: 700 });
      const [from, to] = await page.$$eval('input[type=date]', (all) =>
        all.map((each) => each.getBoundingClientRect().top),
      );
      expect(to).toBe(from);
    }
    await page.setViewport(usual);
  });

  test('an export holds every match, and no formula', async () => {
    const folder = scratchFolder();
    await open('audit?agent=shopper');
    const lines = (await downloadBy(page, 'Export JSON Lines', folder)).trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toEqual(RECORDS.slice(3));
    await open('history?outcome=refused');
    const csv = await downloadBy(page, 'Export CSV', folder);
    expect(csv.trimEnd().split('\r\n')).toHaveLength(2);
    expect(csv).toContain(`"'=SUM(A1) is déjà vu"`);
  });

  test('a record opens into its values, a rule and its timeline', async () => {
    await page.click('[data-record=refused] button');
    await shows(page, 'Re: Invoice for March', 'dialog');
    await expectNamed(page, 'button', 'Make a rule from this');
    await press(page, 'Make a rule from this');
    await press(page, 'Save rule');
    await expect
      .poll(rules)
      .toMatchObject([
        { verdict: 'deny', site: 'mail.example.com', kinds: ['type'], origin: 'history' },
      ]);
    await page.waitForSelector('dialog', { hidden: true });
    await page.keyboard.press('Enter');
    await press(page, 'Session timeline');
    await expect.poll(listed).toEqual(['automatic', 'allowed', 'refused']);
  });
});

describe('rules', () => {
  async function importText(text: string | Buffer) {
    const file = path.join(scratchFolder(), 'rules.json');
    await writeFile(file, text);
    await ((await page.$('input[type=file]')) as ElementHandle<HTMLInputElement>).uploadFile(file);
  }
  beforeAll(async () => {
    for (const { id } of await rules()) await extension.request({ type: 'revoke-rule', id });
    await open('rules');
  });

  test('a rule is added with its site as understood, edited, exported, revoked and imported', async () => {
    await press(page, 'Add rule');
    await press(page, 'Save rule');
    await shows(page, 'An allow rule needs a site', 'dialog');
    await fill(page, 'Site', '*.co.uk');
    await shows(page, 'public suffix', 'dialog');
    await fill(page, 'Site', '  HTTP://Bücher.Example/shelf?x=1 ');
    await shows(page, 'Understood as bücher.example (xn--bcher-kva.example)', 'dialog');
    for (const label of ['Request', 'POST', 'Save rule']) await press(page, label);
    await shows(page, 'Allow requests on bücher.example, with the method POST', '[data-rule]');
    await shows(page, 'Typed in · Never used', '[data-rule]');

    await press(page, 'Edit');
    await press(page, 'Ask');
    await fill(page, 'Only for the agent', ' shopper ');
    await press(page, 'Save rule');
    const terms = {
      verdict: 'ask',
      site: 'xn--bcher-kva.example',
      kinds: ['request'],
      methods: ['POST'],
      agent: 'shopper',
    };
    await expect.poll(rules).toMatchObject([terms]);
    await page.waitForSelector('dialog', { hidden: true });

    const exported = await downloadBy(page, 'Export', scratchFolder());
    expect(JSON.parse(exported).rules).toEqual([terms]);
    await press(page, 'Revoke');
    await shows(page, 'No rules yet');
    await importText(`\ufeff${exported.replaceAll('\n', '\r\n')}`);
    await shows(page, '1 rule imported.');
    expect(await rules()).toMatchObject([{ ...terms, origin: 'imported' }]);
  });

  test('a file in UTF-16 is read, and a rule that exists is not doubled', async () => {
    const text = exportRules(await rules());
    await importText(Buffer.from(`\ufeff${text}`, 'utf16le'));
    await shows(page, '0 rules imported. 1 was already here.');
  });

  test('a rule is added and revoked by keyboard alone', async () => {
    const before = await rules();
    await open('rules');
    await tabTo(page, 'Add rule');
    await page.keyboard.press('Enter');
    await page.waitForSelector('dialog input[type=text]:focus');
    await page.keyboard.type('keys.example');
    await tabTo(page, 'Upload');
    await page.keyboard.press('Space');
    await page.keyboard.press('Enter');
    await shows(page, 'Allow uploads on keys.example', '[data-rule]');
    await page.waitForSelector('dialog', { hidden: true });
    expect(await textsOf(page, ':focus')).toEqual(['Add rule']);
    await tabTo(page, 'Revoke');
    await page.keyboard.press('Enter');
    await expect.poll(rules).toEqual(before);
  });

  test('a rule that does nothing loads, and the list and the editor say so', async () => {
    await importText('[{"verdict":"allow","site":"gmail","effects":["money"]}]');
    await shows(page, 'This rule does nothing. Only a consent', '[data-rule]');
    await press(page, 'Edit');
    await shows(page, 'This rule does nothing. Only a consent', 'dialog');
    await shows(page, 'only a host of exactly that name', 'dialog');
    expect(await textsOf(page, 'dialog .chip')).not.toContain('Checkpoint');
    await press(page, 'Deny');
    await control(page, 'Checkpoint');
    await press(page, 'Cancel');
  });

  test('a bad file names the entry and the cause, and changes nothing', async () => {
    const before = await rules();
    await importText(
      '[{"verdict":"allow","site":"a.example"},\n{"verdict":"allow","site":"*.com"}]',
    );
    await shows(page, 'nothing changed', '[role=alert]');
    expect((await textsOf(page, '[role=alert]'))[0]).toMatch(
      /Line 2, column 27, rule 2, "site": "\*\.com"\. .*public suffix/,
    );
    expect(await rules()).toEqual(before);
  });
});

test('the history follows decisions live, in green, blue and red', async () => {
  await open('history?agent=live');
  const session = await agent.openSession({ agent: 'live' });
  const approvals = new Approvals(extension);
  const decisions: Decision[] = [
    { type: 'allow' },
    { type: 'refuse', reason: 'Not now' },
    { type: 'allow', always: 'session' },
  ];
  for (const [index, decision] of decisions.entries()) {
    await agent.propose(session, clickOn(`Step ${index}`));
    const { id, revision } = await approvals.next(`Step ${index}`);
    await extension.request({ type: 'decide', id, revision, decision });
    await shows(page, `Step ${index}`, '.list');
  }
  const inks = await page.$$eval('.outcome-icon', (icons) =>
    icons.map((icon) => {
      const channels = getComputedStyle(icon).color.match(/\d+/g)?.map(Number) ?? [];
      return ['red', 'green', 'blue'][channels.indexOf(Math.max(...channels))];
    }),
  );
  expect(inks).toEqual(['blue', 'red', 'green']);
});

test('in a report, a parked action becomes a rule in one step, or a consent', async () => {
  await open('reports');
  await agent.call({ type: 'run', run: { id: 'night', startedAt: Date.now(), unattended: true } });
  const session = await agent.openSession({ run: 'night', unattended: true });
  const actions = [clickOn('Send', at('chat.example')), clickOn('Delete', at('staging.example'))];
  for (const action of actions) await agent.propose(session, action);
  await expect
    .poll(() => textsOf(page, '.needed'))
    .toEqual([expect.stringContaining('“Delete”'), expect.stringContaining('“Send”')]);
  await press(page, 'Add this rule');
  await shows(page, 'Rule added');
  await press(page, 'Add consent');
  await press(page, 'Give consent');
  await shows(page, 'Consent given');

  for (const action of actions) await agent.propose(session, action);
  await expect
    .poll(() => textsOf(page, '[data-outcome=allowed-by-rule]'))
    .toEqual(['“Delete”', '“Send”'].map((name) => expect.stringContaining(name)));
  expect(await downloadBy(page, 'Export Markdown', scratchFolder())).toContain('2 ran, 2 parked');
});

test('settings are saved, and a number out of bounds is not', async () => {
  await open('settings');
  const enter = async (label: string, text: string) => {
    await fill(page, label, text);
    await page.keyboard.press('Enter');
  };
  await enter('Keep records for, in days', '0');
  await shows(page, 'Write a whole number from 1 to 3,650.');
  await fill(page, 'Keep records for, in days', '90');
  await enter('Time to answer, in seconds', '45');
  await enter('Sends', '3');
  await expect.poll(async () => (await settings()).budgets.sends).toBe(3);
  await shows(page, 'Saved', '.toasts');
  await press(page, 'Ask when risky');
  await enter('Site to block', ' Bank.Example/login ');
  await expect.poll(settings).toMatchObject({
    retentionDays: 90,
    expirySeconds: 45,
    budgets: { sends: 3, repeats: 5 },
    mode: 'risky',
    blockedSites: ['bank.example'],
  });
  await agent.propose(await agent.openSession(), clickOn('Transfer', at('bank.example')));
  await open('history');
  await shows(page, 'The floor: bank.example is a blocked site', '[data-outcome=denied]');
  await open('settings');
  await press(page, 'Unblock');
  await expect.poll(async () => (await settings()).blockedSites).toEqual([]);
});

describe('settings keep what the person meant', () => {
  const blocked = async () => (await settings()).blockedSites;

  test('a double click is one change, and two quick changes to a list are both kept', async () => {
    await extension.changeSettings({
      blockedSites: ['a.example', 'b.example', 'c.example', 'd.example'],
    });
    await open('settings');
    const unblock = await control(page, 'Unblock');
    await unblock.hover();
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await page.waitForSelector('[aria-label="Unblock a.example"]', { hidden: true });
    }
    await page.$$eval('[aria-label^=Unblock]', (buttons) => {
      for (const button of buttons.slice(-2)) (button as HTMLElement).click();
    });
    await expect.poll(blocked).toEqual(['b.example']);
  });

  test('leaving the view with an edit is told', async () => {
    await fill(page, 'Repeats', '9');
    await press(page, 'Rules');
    await shows(page, 'Not saved: Repeats', '.toasts');
  });

  test('keeping records for fewer days asks, with how many would go', async () => {
    await open('settings');
    const { length } = await extension.records();
    for (const answer of ['Cancel', 'Delete for good']) {
      expect(await extension.records()).toHaveLength(length);
      await fill(page, 'Keep records for, in days', '10');
      await page.keyboard.press('Enter');
      await shows(page, 'Delete 60 records?', 'dialog');
      await press(page, answer);
    }
    await expect.poll(() => extension.records()).toHaveLength(length - 60);
  });
});
