// One story, in order: an agent is given a rule of each scope, and then others try their luck.
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import puppeteer, { type Page } from 'puppeteer';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Scope } from '../../lib/model/policy';
import { Approvals } from '../support/approvals';
import { type Chrome, launchChrome } from '../support/chrome';
import { Extension } from '../support/extension';
import { until } from '../support/person';
import { type StartedRelay, startCountersign } from '../support/relay';
import { type Site, startSite } from '../support/site';

let profile: string;
let site: Site;
let chrome: Chrome;
let extension: Extension;
let relay: StartedRelay | undefined;
let agent: Page;

async function startBrowser() {
  chrome = await launchChrome({ profile });
  extension = await Extension.open(chrome.browser);
}

async function newSession() {
  await agent?.browser().disconnect();
  agent = await (await puppeteer.connect({ browserWSEndpoint: relay?.endpoint })).newPage();
}

async function startAgent(name: string, project: string) {
  await relay?.stop();
  const who = ['--agent', name, '--project', project];
  relay = await startCountersign(['--connect', chrome.endpoint, ...who]);
  await newSession();
}

/** Each scope's rule is made on a site of its own. */
async function clickOnSiteOf(scope: Scope) {
  const url = site.page(`<button onclick="effect('${scope}')">Go</button>`);
  await agent.goto(url.replace('127.0.0.1', `${scope}.localhost`));
  await agent.click('button');
}

async function expectReach(...scopes: Scope[]) {
  site.hits.length = 0;
  for (const scope of Scope.options) {
    if (scopes.includes(scope)) await clickOnSiteOf(scope);
    else await expect(clickOnSiteOf(scope)).rejects.toThrow('Parked:');
  }
  await expect.poll(() => site.hits.map(({ name }) => name).sort()).toEqual(scopes.toSorted());
}

async function isOnDisk(text: string): Promise<boolean> {
  const files = await readdir(profile, { recursive: true });
  // Folders and sockets cannot be read, and Chrome's passing files go.
  const contents = files.map((file) => readFile(path.join(profile, file)).catch(() => ''));
  return (await Promise.all(contents)).some((content) => content.includes(text));
}

beforeAll(async () => {
  profile = await mkdtemp(path.join(tmpdir(), 'countersign-test-'));
  site = await startSite();
  await startBrowser();
  await startAgent('Buyer', 'shop');
  for (const scope of Scope.options)
    await Promise.all([clickOnSiteOf(scope), new Approvals(extension).alwaysAllow(scope)]);
  await until('the four clicks', async () => site.hits[3]);
  // From here on, a click that no rule covers comes back at once.
  await extension.changeSettings({ unattended: true });
});

afterAll(async () => {
  await relay?.stop();
  await Promise.all([chrome.close(), site.close()]);
  await rm(profile, { recursive: true, force: true, maxRetries: 5 });
});

test("every rule but the session's is in the profile's files", async () => {
  const { rules } = await extension.overview();
  expect(rules.map(({ session }) => Boolean(session))).toEqual([true, false, false, false]);
  const stored = [];
  for (const { id } of rules) stored.push(await isOnDisk(id));
  expect(stored).toEqual([false, true, true, true]);
});

test('all four hold in their session, also after a restart of the worker', async () => {
  await expectReach(...Scope.options);
  await extension.killWorker();
  await expectReach(...Scope.options);
});

test("a new session has lost the session's rule", async () => {
  await newSession();
  await expectReach('agent', 'project', 'everywhere');
  expect((await extension.overview()).rules).toHaveLength(3);
});

test("another agent has the project's, and not the agent's", async () => {
  await startAgent('Reader', 'shop');
  await expectReach('project', 'everywhere');
});

test("in another project the agent has its own, and not the project's", async () => {
  await startAgent('Buyer', 'blog');
  await expectReach('agent', 'everywhere');
});

test('a second relay on the browser leaves without ending this session', async () => {
  await (await startCountersign(['--connect', chrome.endpoint])).stop();
  await expectReach('agent', 'everywhere');
});

test('a restart of the browser ends the rule of a session that was open, and no other', async () => {
  await extension.changeSettings({ unattended: false });
  await Promise.all([clickOnSiteOf('session'), new Approvals(extension).alwaysAllow('session')]);
  await extension.changeSettings({ unattended: true });
  await chrome.close();
  await startBrowser();
  expect((await extension.overview()).rules).toHaveLength(3);
  await startAgent('Buyer', 'shop');
  await expectReach('agent', 'project', 'everywhere');
});
