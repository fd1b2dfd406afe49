// Every kind of tool call against one real server. The test starts Chrome, and plays the person in it.
import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, expect } from 'vitest';
import { settledEffects } from './barrier';
import { type Chrome, launchChrome } from './chrome';
import { type McpHost, startHost } from './mcp';
import type { Call, Driver, RealServer } from './mcp-servers';
import { Person } from './person';
import { type Site, startSite } from './site';

export interface Stage {
  folder: string;
  chrome: Chrome;
  site: Site;
  person: Person;
  host: McpHost;
  driver: Driver;
  /** The names of what reached the site. */
  effects(): string[];
  /** The same after a barrier. For saying that something did not happen. */
  settledEffects(): Promise<string[]>;
}

/** For the enclosing `describe`. Each test begins on a fresh copy of mcp.html. */
export function useStage(server: RealServer): Stage {
  const stage = {
    effects: () => stage.site.hits.map(({ name }) => name),
    settledEffects: () => settledEffects(stage.chrome.browser, stage.site),
  } as Stage;
  beforeAll(async () => {
    stage.folder = await realpath(await mkdtemp(path.join(tmpdir(), 'countersign-test-')));
    await writeFile(path.join(stage.folder, 'receipt.txt'), 'paid');
    [stage.chrome, stage.site] = await Promise.all([
      launchChrome({ extension: false }),
      startSite(),
    ]);
    stage.person = new Person(stage.chrome.browser);
    stage.host = await startHost(['--connect', stage.chrome.endpoint, ...server.words], stage);
    stage.driver = server.drive(stage.host);
  });
  beforeEach(async () => {
    await stage.driver.open(stage.site.url('mcp.html'));
    stage.site.forget();
  });
  afterAll(async () => {
    await stage.host?.close();
    await Promise.all([stage.chrome?.close(), stage.site?.close()]);
    await rm(stage.folder, { recursive: true, force: true, maxRetries: 5 });
  });
  return stage;
}

export interface Case {
  title: string;
  call(stage: Stage): Call | Promise<Call>;
  /** Texts of the one card. */
  card: [string, ...string[]];
  effects: string[];
  /** Texts of the result, once it is allowed. */
  result: string[];
  /** A text of the page that follows. */
  page?: string;
  /** Whether it has happened, where the site cannot tell. */
  happened?(stage: Stage): boolean;
}

const SPARE_TAB = 'mcp.html?spare';
let spareTabs = 0;

export const CASES: Case[] = [
  {
    title: 'click',
    call: ({ driver }) => driver.click('Ping'),
    card: ['Ping'],
    effects: ['ping'],
    result: ['Click the button “Ping”'],
    page: 'Saw ping',
  },
  {
    title: 'type',
    call: ({ driver }) => driver.type('Name', 'Grace'),
    card: ['Grace', 'Ada'],
    effects: ['name'],
    result: ['Type “Grace”'],
    page: 'Saw name',
  },
  {
    title: 'select',
    call: ({ driver }) => driver.select('Size', 'Large'),
    card: ['Large'],
    effects: ['size'],
    result: ['Choose “Large”'],
    page: 'Saw size',
  },
  {
    title: 'fill form',
    call: ({ driver }) =>
      driver.form([
        ['Name', 'textbox', 'Grace'],
        ['Gift wrap', 'checkbox', 'true'],
        ['Size', 'combobox', 'Large'],
      ]),
    card: ['Grace', 'Gift wrap', 'Large'],
    effects: ['name', 'size', 'wrap'],
    result: ['Type “Grace”', '“Gift wrap”', 'Choose “Large”'],
    page: 'Saw size',
  },
  {
    title: 'upload',
    call: ({ driver, folder, person }) =>
      driver.upload('Receipt', path.join(folder, 'receipt.txt'), person),
    card: ['receipt.txt'],
    effects: ['file'],
    result: ['Upload “receipt.txt”'],
    page: 'Saw file',
  },
  {
    title: 'evaluate that clicks',
    call: ({ driver }) => driver.evaluate(`() => { ping.click(); return 6 * 7 }`),
    card: ['Ping'],
    effects: ['ping'],
    result: ['42'],
    page: 'Saw ping',
  },
  {
    title: 'evaluate that posts',
    call: ({ driver }) =>
      driver.evaluate(
        `async () => (await fetch('/effect/post', { method: 'POST', body: 'n=1' })).text()`,
      ),
    card: ['/effect/post'],
    effects: ['post'],
    result: ['<h1>Done</h1>'],
  },
  {
    title: 'close tab',
    call: ({ driver, site }) => driver.openTab(site.url(`${SPARE_TAB}-${++spareTabs}`)),
    card: ['Close'],
    effects: [],
    result: ['Close the tab'],
    happened: ({ chrome }) =>
      !chrome.browser.targets().some((tab) => tab.url().endsWith(`${SPARE_TAB}-${spareTabs}`)),
  },
];

const fieldsOf = async ({ host, driver }: Stage) =>
  /\[[^\]]*\]/.exec(
    (
      await host.call(
        ...driver.evaluate(
          `() => [[...new FormData(document.forms[0]).values(), file.files.length].join()]`,
        ),
      )
    ).text,
  )?.[0];

async function held(stage: Stage, { call, card, happened }: Case) {
  let answered = false;
  const result = stage.host.call(...(await call(stage))).finally(() => {
    answered = true;
  });
  const early = result.then(({ text }) => Promise.reject(new Error(`It did not wait:\n${text}`)));
  const { text } = await Promise.race([stage.person.card(card[0]), early]);
  for (const words of card) expect(text).toContain(words);
  expect(text).not.toContain('what the model calls it');
  return {
    result,
    async stillHeld() {
      const effects = await stage.settledEffects();
      expect({ answered, effects }).toEqual({ answered: false, effects: [] });
      expect(happened?.(stage)).toBeFalsy();
    },
  };
}

/** `thinksMs` is how long the person takes. Both servers give up on a click after 5 s. */
export async function checkAllowed(stage: Stage, one: Case, thinksMs = 0): Promise<void> {
  const { result, stillHeld } = await held(stage, one);
  await setTimeout(thinksMs);
  await stillHeld();
  await stage.person.allow();
  const { text, isError } = await result;
  expect(isError, text).toBe(false);
  for (const words of one.result) expect(text).toContain(words);
  if (one.title === 'click') expect(text.length, text).toBeLessThan(800);
  if (one.page) expect(await stage.driver.pageAfter(await result)).toContain(one.page);
  await expect.poll(() => stage.effects().sort()).toEqual(one.effects);
  if (one.happened) await expect.poll(() => one.happened?.(stage)).toBe(true);
  expect(await stage.person.peek()).toBeUndefined();
}

export async function checkRefused(stage: Stage, one: Case): Promise<void> {
  const { result, stillHeld } = await held(stage, one);
  await stillHeld();
  await stage.person.refuse(`No ${one.title} today`);
  const { text, isError } = await result;
  stage.driver.follow(await result);
  expect(text).toMatch(new RegExp(`^Refused by the user. Reason: No ${one.title} today`));
  expect(text).not.toContain('Done:');
  expect(isError).toBe(true);
  expect(await fieldsOf(stage)).toContain('"Ada,Small,0"');
  expect(await stage.settledEffects()).toEqual([]);
  expect(one.happened?.(stage)).toBeFalsy();
  expect(await stage.person.peek()).toBeUndefined();
}
