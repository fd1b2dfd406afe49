import { expect, test } from 'vitest';
import { MASK } from '../../lib/model/secrets';
import { follow, playwrightOn, throughRelay } from '../support/relayed';
import { PASSWORD, personsTab, SIGN_IN, TRACE } from '../support/secrets';

const scene = throughRelay();

test('the person’s password reaches the site, and neither the agent nor a record', async () => {
  const page = await playwrightOn(scene, SIGN_IN);
  const theirs = await personsTab(scene.chrome.browser, page.url());
  await theirs.type('#pw', PASSWORD);
  expect(await page.inputValue('#pw')).toBe(MASK);
  expect(await page.content()).toContain(`type="hidden" value="${MASK}"`);
  expect(await page.locator('form').ariaSnapshot()).toContain(`"Password": ${MASK}`);

  const request = page.waitForRequest('**/effect/in');
  const clicking = follow(page.click('#go'));
  expect((await scene.person.card('Continue')).text).not.toMatch(TRACE);
  await scene.person.press('Reveal');
  await scene.person.card(PASSWORD);
  await scene.approvals.allow();
  expect(await clicking.told).toBe('done');

  expect((await request).postData()).toBe(`user=ada&pw=${MASK}&f7=${MASK}&note=`);
  await expect.poll(scene.effects).toEqual(['in']);
  expect(new URLSearchParams(scene.site.hits[0]?.body).getAll('f7')).toEqual([PASSWORD]);
  await expect.poll(() => scene.relay.output.stdout).toContain('Continue');
  expect(JSON.stringify([await scene.records(), scene.relay.output])).not.toMatch(TRACE);
});
