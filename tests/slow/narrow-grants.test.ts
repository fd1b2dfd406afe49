// What "Always allow" covers and what the report says, as a person meets them in the pages.
import { expect, test } from 'vitest';
import { control, openPage, press, shows, textsOf } from '../support/controls';
import { playwrightOn, throughRelay } from '../support/relayed';

const scene = throughRelay();

const buttons = (...names: string[]) =>
  names.map((name) => `<p><button onclick="effect('${name}')">${name}</button></p>`).join('');

async function alwaysAllow(holding: string): Promise<string> {
  const { person } = scene;
  await person.card(holding);
  const window = await person.window();
  await press(window, 'Always allow');
  await window.waitForSelector('.always-menu');
  const [line = ''] = await textsOf(window, '.always-menu > p');
  await window.click('[data-scope=everywhere]');
  return line;
}

test('from Like it covers Like alone, and from typing all that reads and writes', async () => {
  const page = await playwrightOn(
    scene,
    `<input aria-label="Note">${buttons('Like', 'Send', 'Next page')}`,
  );
  const click = (name: string) => page.getByRole('button', { name }).click();
  const [, ofLike] = await Promise.all([click('Like'), alwaysAllow('Like')]);
  const [, ofTyping] = await Promise.all([page.fill('input', 'Hello'), alwaysAllow('Note')]);
  expect(ofLike).toContain('“Like”');
  expect(ofTyping).toContain('read or write');

  await scene.extension.changeSettings({ unattended: true });
  await click('Like');
  await click('Next page');
  await expect(click('Send')).rejects.toThrow('Parked:');
  expect(await scene.settledEffects()).toEqual(['Like', 'Like', 'Next page']);

  const rules = await openPage(scene.chrome.browser, 'options.html#rules');
  const { id } = (await scene.extension.overview()).rules.find((rule) => rule.control) ?? {};
  await press(rules, 'Edit', `[data-rule="${id}"]`);
  await rules.waitForSelector('dialog[open]');
  await press(rules, 'Remove');
  await press(rules, 'Save rule');
  await rules.waitForSelector('dialog[open]', { hidden: true });
  await click('Send');
  await expect.poll(scene.effects).toContain('Send');
  await scene.extension.changeSettings({ unattended: false });
}, 120_000);

test("the switch's report has what a relayed agent parked and overwrote, and its rule works", async () => {
  const { extension, chrome } = scene;
  for (const { id } of (await extension.overview()).rules)
    await extension.request({ type: 'revoke-rule', id });
  const page = await playwrightOn(
    scene,
    `<textarea aria-label="Signature">Sam, Accounts</textarea>${buttons('Publish')}`,
  );
  await extension.changeSettings({ mode: 'risky', unattended: true });
  await page.fill('textarea', 'Sam, Finance');
  await expect(page.click('button')).rejects.toThrow('Parked:');

  const report = await openPage(chrome.browser, 'options.html#reports');
  await shows(report, 'Publish', '.needed');
  await control(report, 'Open the Inbox');
  await press(report, 'Add this rule');
  await shows(report, 'Rule added', '.needed');
  await page.click('button');
  await expect.poll(scene.effects).toEqual(['Publish']);
  await shows(report, 'Accounts', '.overwritten');
  await page.goto(scene.site.otherUrl('compose.html'));
  await shows(report, 'localhost', '.visited');
}, 120_000);
