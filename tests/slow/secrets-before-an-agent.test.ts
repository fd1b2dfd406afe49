import { expect, onTestFinished, test } from 'vitest';
import { MASK } from '../../lib/model/secrets';
import { connectPuppeteer, throughRelay } from '../support/relayed';
import { personsTab, SIGN_IN } from '../support/secrets';

const scene = throughRelay(async () => ({ webdriver: false }));

test('in a browser that nobody automates, a password stays in its page until an agent comes there', async () => {
  const person = await scene.chrome.browser.newPage();
  await person.goto(scene.site.page(SIGN_IN));
  await person.type('#pw', 'left-Behind1');
  await person.goto(scene.site.page(SIGN_IN));
  await person.type('#pw', 'still-There2');
  await person.evaluate('pw.remove()');

  const browser = await connectPuppeteer(scene);
  onTestFinished(() => browser.disconnect());
  const page = await personsTab(browser, person.url());
  expect(await page.evaluate('[copy.value, "left-Behind1"]')).toEqual([MASK, 'left-Behind1']);
});
