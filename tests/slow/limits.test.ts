import { truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import type { Page } from 'puppeteer';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LIMITS, SHOWN } from '../../lib/model/limits';
import { extensionAlone } from '../support/alone';
import { follow, playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';
import { scratchFolder } from '../support/scratch';

const MEGABYTE = 2 ** 20;
const UPLOAD_BYTES = 100 * MEGABYTE;

const textOf = (length: number) => 'lorem ipsum '.repeat(length / 12 + 1).slice(0, length);

const form = (count: number, value = (index: number) => `v${index}`) =>
  `<form method="post" action="/effect/sent"><button id="x">Send</button>${Array.from(
    { length: count },
    (_, index) => `<input name="f${index}" value="${value(index)}">`,
  ).join('')}</form>`;
const BOX = `<textarea id="x" oninput="effect('typed', value.length)"></textarea>`;
const CHOOSER = `<input id="x" type="file" multiple onchange="files[0].arrayBuffer().then((bytes) => effect('read', bytes.byteLength))">`;

function files(count: number, size: number): string[] {
  const folder = scratchFolder();
  return Array.from({ length: count }, (_, index) => {
    const file = path.join(folder, `${index}.bin`);
    writeFileSync(file, '');
    truncateSync(file, size);
    return file;
  });
}

const upload = async (page: Page, paths: string[]) =>
  (await page.$('input#x'))?.uploadFile(...paths);

async function paste(page: Page, text: string): Promise<void> {
  await page.focus('#x');
  await page.keyboard.sendCharacter(text);
}

const leftOut = (count: number) => `${count.toLocaleString('en')} more characters are not shown`;

const PAST_LIMITS = [
  {
    what: 'a form with too many fields',
    limit: LIMITS.formFields,
    html: form(LIMITS.formFields + 1),
    act: (page: Page) => page.click('#x'),
  },
  {
    what: 'a form with too long a value',
    limit: LIMITS.valueLength,
    html: form(1, () => textOf(LIMITS.valueLength + 1)).replace('<input', '<input type="hidden"'),
    act: (page: Page) => page.click('#x'),
  },
  {
    what: 'too long a paste',
    limit: LIMITS.valueLength,
    html: BOX,
    act: (page: Page) => paste(page, textOf(LIMITS.valueLength + 1)),
  },
  {
    what: 'an upload of too many files',
    limit: LIMITS.files,
    html: CHOOSER,
    act: (page: Page) => upload(page, files(LIMITS.files + 1, 1)),
  },
];

const BUTTONS = Array.from(
  { length: LIMITS.waitingPerSession + 1 },
  (_, index) => `<button onclick="effect(${index})">Button ${index}</button>`,
).join('');
const CLICK_ALL = `for (const button of document.querySelectorAll('button')) button.click()`;
const TOO_MANY = `already has ${LIMITS.waitingPerSession} actions waiting`;

describe('with the extension alone', () => {
  const alone = extensionAlone();

  test('a 100 MB file given by its path arrives whole', async () => {
    await upload(await alone.open(CHOOSER), files(1, UPLOAD_BYTES));
    await alone.person.allow('0.bin');
    await expect.poll(() => alone.site.hits[0]?.body).toBe(`${UPLOAD_BYTES}`);
  });

  test('the card of a very long form accounts for every character', async () => {
    const [count, length] = [40, SHOWN.valueLength + 1000];
    await (await alone.open(form(count, () => textOf(length)))).click('#x');
    const { text } = await alone.person.allow(`${count} fields`);
    const notes = [...text.matchAll(/([\d,]+) more characters are not shown/g)];
    const omitted = notes.map(([, number = '']) => Number(number.replaceAll(',', '')));
    const whole = SHOWN.formLength / SHOWN.valueLength;
    expect(omitted).toEqual([
      ...Array(whole).fill(1000),
      ...Array(count - whole).fill(length - 100),
    ]);
    await expect
      .poll(() => [...new URLSearchParams(alone.site.hits[0]?.body).values()])
      .toEqual(Array(count).fill(textOf(length)));
  });

  test('the card says how much of a long name and a long link it leaves out', async () => {
    const link = alone.site.url('effect/').padEnd(SHOWN.urlLength + 70, 'x');
    await (await alone.open(`<a href="${link}">${'n'.repeat(SHOWN.labelLength + 30)}</a>`)).click(
      'a',
    );
    const { text } = await alone.person.card();
    expect(text).toContain('n… (+30)');
    expect(text).toContain('x… (+70)');
  });

  test.each(PAST_LIMITS)('$what is denied, and the notice names the limit', async (past) => {
    await past.act(await alone.open(past.html));
    expect(await alone.notice('Denied')).toContain(`the limit is ${past.limit}`);
    expect(await alone.records()).toMatchObject([
      { outcome: 'denied', because: { step: 'limit' } },
    ]);
    expect(await alone.effects()).toEqual([]);
  });

  test('one approval too many is denied, and the others still wait', async () => {
    await (await alone.open(BUTTONS)).evaluate(CLICK_ALL);
    await alone.notice(TOO_MANY);
    expect(await alone.approvals.open()).toHaveLength(LIMITS.waitingPerSession);
    await alone.person.allow('Button 0');
    await expect.poll(alone.effects).toEqual(['0']);
  });
});

describe('through the relay', () => {
  const scene = throughRelay();
  const bodies = () => scene.site.hits.map(({ body }) => body);

  test.each([
    ['Playwright', playwrightOn],
    ['Puppeteer', puppeteerOn],
  ])('%s sends a form with 2,000 fields, and the card shows them all', async (_, open) => {
    const { told } = follow((await open(scene, form(2000))).click('#x'));
    const { text } = await scene.person.allow('2,000 fields');
    expect(text.match(/\bv\d+\b/g)).toHaveLength(2000);
    expect(await told).toBe('done');
    await expect.poll(() => bodies().map((body) => body.split('&').length)).toEqual([2000]);
  });

  test.each([
    ['Playwright', async (text: string) => (await playwrightOn(scene, BOX)).fill('#x', text)],
    ['Puppeteer', async (text: string) => paste(await puppeteerOn(scene, BOX), text)],
  ])('%s pastes 1 MB, and the card says how much it leaves out', async (_, act) => {
    const { told } = follow(act(textOf(MEGABYTE)));
    await scene.person.allow(leftOut(MEGABYTE - SHOWN.valueLength));
    expect(await told).toBe('done');
    await expect.poll(bodies).toEqual([`${MEGABYTE}`]);
  });

  async function uploadWithPlaywright(paths: string[]): Promise<void> {
    const browser = await chromium.connectOverCDP(scene.relay.endpoint, { isLocal: true });
    onTestFinished(() => browser.close());
    const page = await browser.contexts()[0]?.newPage();
    await page?.goto(scene.site.page(CHOOSER));
    await page?.setInputFiles('#x', paths);
  }

  test.each([
    ['Playwright', uploadWithPlaywright],
    ['Puppeteer', async (paths: string[]) => upload(await puppeteerOn(scene, CHOOSER), paths)],
  ])('%s uploads 100 MB', async (_, act) => {
    const { told } = follow(act(files(1, UPLOAD_BYTES)));
    await scene.person.allow('0.bin');
    expect(await told).toBe('done');
    await expect.poll(bodies).toEqual([`${UPLOAD_BYTES}`]);
  });

  test('the largest file that Playwright sends by content fits in a message', async () => {
    const size = 50 * MEGABYTE - 1;
    const page = await playwrightOn(scene, CHOOSER);
    const { told } = follow(page.setInputFiles('#x', files(1, size), { timeout: 0 }));
    await scene.person.allow('0.bin');
    expect(await told).toBe('done');
    await expect.poll(bodies).toEqual([`${size}`]);
  }, 120_000);

  test('a request with a longer body is shown in part, and arrives whole', async () => {
    const page = await puppeteerOn(scene, '');
    const post = `fetch('/effect/post', { method: 'POST', body: 'x '.repeat(${LIMITS.valueLength}) })`;
    const { told } = follow(page.evaluate(post));
    expect((await scene.approvals.allow()).action).toMatchObject({ unreadable: true });
    expect(await told).toBe('done');
    expect(bodies().map(({ length }) => length)).toEqual([2 * LIMITS.valueLength]);
  });

  test.each(PAST_LIMITS)(
    '$what is denied, and the error names the limit',
    async ({ html, act, limit }) => {
      const page = await puppeteerOn(scene, html);
      await expect(act(page)).rejects.toThrow(new RegExp(`Denied: .*\\b${limit}\\b`));
      expect(await scene.records()).toMatchObject([
        { outcome: 'denied', because: { step: 'limit' } },
      ]);
      expect(await page.evaluate('1 + 1')).toBe(2);
      expect(await scene.settledEffects()).toEqual([]);
    },
  );

  test('one approval too many is denied, and another session can still ask', async () => {
    const page = await puppeteerOn(scene, '');
    const post = (index: number) => page.evaluate(`fetch('/effect/${index}', { method: 'POST' })`);
    const calls = Array.from({ length: LIMITS.waitingPerSession + 1 }, (_, i) => follow(post(i)));
    expect(await Promise.race(calls.map(({ told }) => told))).toContain(TOO_MANY);
    // Requests that follow from one script share a card.
    const waiting = async () =>
      (await scene.approvals.open()).flatMap((card) => [card, ...card.together]);
    await expect.poll(waiting).toHaveLength(LIMITS.waitingPerSession);

    const other = follow((await puppeteerOn(scene, BUTTONS)).click('button'));
    await scene.approvals.allow('Button 0');
    expect(await other.told).toBe('done');
    await expect.poll(scene.effects).toEqual(['0']);
  });
});
