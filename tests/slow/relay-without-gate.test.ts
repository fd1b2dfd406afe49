import { expect, onTestFinished, test } from 'vitest';
import { EXTENSION_ID } from '../../lib/model/names';
import { settledEffects } from '../support/barrier';
import { launchChrome } from '../support/chrome';
import { RawClient, toldIn } from '../support/raw-client';
import { startCountersign } from '../support/relay';
import { startSite } from '../support/site';

const BUTTON = `<button id="x" style="position:fixed;inset:0" onclick="effect('done')">Water</button>`;

test('once the extension has stopped answering for good, no action gets through', async () => {
  const [site, chrome] = await Promise.all([startSite(), launchChrome({ extension: false })]);
  onTestFinished(async () => void (await Promise.all([chrome.close(), site.close()])));
  const relay = await startCountersign(['--connect', chrome.endpoint]);
  onTestFinished(async () => void (await relay.stop()));
  const agent = await RawClient.connect(relay.endpoint);
  const before = await agent.open(site.page(BUTTON));
  const after = await agent.open(site.page(''));

  const waiting = agent.send('Storage.getCookies');
  await chrome.browser.waitForTarget((target) => target.url().includes('approval.html'));
  const person = await chrome.browser.target().createCDPSession();
  await person.send('Extensions.uninstall', { id: EXTENSION_ID });
  expect(toldIn(await waiting)).toMatch(/^Interrupted: /);

  // This page has no content script, and the other has one that nothing answers.
  const url = site.page(BUTTON);
  await agent.send('Page.navigate', { url }, after.session);
  const tries = [before, after].flatMap(({ session, targetId }) => [
    agent.click(50, 50, session),
    agent.evaluate('x.click()', session),
    agent.evaluate(`fetch('/effect/post', { method: 'POST' })`, session),
    agent.send('Target.closeTarget', { targetId }),
  ]);
  for (const answer of await Promise.all(tries)) expect(toldIn(answer)).toMatch(/^Interrupted: /);
  expect(chrome.browser.targets().map((target) => target.url())).toContain(url);
  expect(await settledEffects(chrome.browser, site)).toEqual([]);
});
