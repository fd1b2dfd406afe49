// What the pages show of real requests, which the relay holds.
import { afterEach, expect, test } from 'vitest';
import { openPage, press, shows, textsOf } from '../support/controls';
import { follow, puppeteerOn, throughRelay } from '../support/relayed';

const scene = throughRelay();
afterEach(() => scene.extension.changeSettings({ mode: 'everything' }));

test('a request that goes further than its click says so, and a no tells what the page may hold', async () => {
  const page = await puppeteerOn(
    scene,
    `<ul><li>Renew the lease <button onclick="fetch('/notes/12', { method: 'DELETE' }).catch(() => {})">Dismiss</button></li>
      <li>Water the plants <button>Dismiss</button></li></ul>`,
  );
  follow(page.click('button'));
  await scene.person.allow('Renew the lease');
  const { text } = await scene.person.refuse(
    'Keep the note',
    'You allowed “Dismiss”. The page now wants to delete /notes/12.',
  );
  expect(text).toMatch(/more than what was allowed.*Renew the lease/s);
  await shows(await scene.person.window(), 'The page may still hold this change', '.setbacks');
});

test('the requests of a tried click share a card, and the history shows the click as tried', async () => {
  await scene.extension.changeSettings({ mode: 'outgoing' });
  const page = await puppeteerOn(
    scene,
    `<button onclick="for (const id of [7, 8]) fetch('/effect/moved', { method: 'POST', body: JSON.stringify({ id }) })">Shunt</button>`,
  );
  follow(page.click('button'));
  const { text } = await scene.person.allow(
    'The agent tried “Shunt”. The page now wants to send 2 requests.',
  );
  expect(text).toMatch(/1\. Send data to \/effect\/moved.*id\s+7.*2\. Send data to.*id\s+8/s);
  await expect.poll(scene.effects).toEqual(['moved', 'moved']);
  const audit = await openPage(scene.chrome.browser, 'options.html#audit?search=Shunt&kind=click');
  await expect.poll(() => textsOf(audit, '[data-record] small strong')).toEqual(['Tried']);
  await audit.close();
});

test('a record lists the requests that it covered, and its rule is widened from one control', async () => {
  const page = await puppeteerOn(
    scene,
    `<button onclick="fetch('/effect/liked', { method: 'POST' })">Like</button>`,
  );
  follow(page.click('button'));
  await scene.person.allow('Like');
  const history = await openPage(scene.chrome.browser, 'options.html#history?search=Like');
  await shows(history, 'sent 1 request', '[data-record]');
  await history.click('[data-record] button');
  await shows(history, `POST ${scene.site.url('effect/liked')}`, 'dialog');
  await press(history, 'Make a rule from this');
  await shows(history, 'only the control “Like” (button)', '.dialog-foot');
  await press(history, 'Remove');
  await press(history, 'Save rule');
  const rules = async () => (await scene.extension.overview()).rules;
  await expect.poll(rules).toMatchObject([{ verdict: 'allow', kinds: ['click'] }]);
  expect((await rules())[0]?.control).toBeUndefined();
  await history.close();
});
