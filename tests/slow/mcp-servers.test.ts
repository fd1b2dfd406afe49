// The real servers again: every kind past their own time-outs, and the rarer turns of a call.
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Extension } from '../support/extension';
import { SERVERS } from '../support/mcp-servers';
import { CASES, checkAllowed, useStage } from '../support/mcp-suite';

describe.each(SERVERS)('$title', (server) => {
  const stage = useStage(server);

  test.each(CASES)('$title allowed after 12 s runs once', (one) =>
    checkAllowed(stage, one, 12_000),
  );

  test('a wait past 60 s resumes by its id', { timeout: 120_000 }, async () => {
    const { host, driver, person } = stage;
    const began = Date.now();
    const first = await host.call(...driver.click('Ping'));
    expect(first.text).toMatch(/^Still waiting/);
    const id = /"id": "([\w-]+)"/.exec(first.text)?.[1];
    const resumed = host.call('wait_for_approval', { id });
    await setTimeout(began + 65_000 - Date.now());
    expect(await stage.settledEffects()).toEqual([]);
    await person.allow('Ping');
    expect(await resumed).toMatchObject({ isError: false });
    expect(await driver.pageAfter(await resumed)).toContain('Saw ping');
    expect(await stage.settledEffects()).toEqual(['ping']);
  });

  test('a click that opens a dialog returns, and accepting the dialog asks', async () => {
    const { host, driver, person } = stage;
    const [click] = await Promise.all([host.call(...driver.click('Archive')), person.allow()]);
    expect(click).toMatchObject({ isError: false, text: expect.stringContaining('Archive it?') });
    expect(click.text).toContain('Done: Click the button “Archive”');
    const accept = host.call(...driver.acceptDialog);
    await person.allow('Archive it?');
    expect(await accept).toMatchObject({ isError: false });
    await expect.poll(stage.effects).toEqual(['archive']);
  });

  test.each([0, 30, 100, 300])(
    'a dialog that opens after the click and %i ms of work can be answered',
    async (ms) => {
      const { host, driver, person, site } = stage;
      await driver.open(
        site.page(`<button onclick="setTimeout(archive, 10)">Archive</button><script>
          function archive() {
            for (const until = Date.now() + ${ms}; Date.now() < until; );
            if (confirm('Archive it?')) fetch('/effect/archive');
          }</script>`),
      );
      const [click] = await Promise.all([host.call(...driver.click('Archive')), person.allow()]);
      expect(click).toMatchObject({ isError: false, text: expect.stringContaining('Archive it?') });
      await Promise.all([host.call(...driver.acceptDialog), person.allow('Archive it?')]);
      await expect.poll(stage.effects).toEqual(['archive']);
    },
  );

  test('a refused dialog leaves the server usable', async () => {
    const { host, driver, person } = stage;
    await Promise.all([host.call(...driver.click('Archive')), person.allow()]);
    const accept = host.call(...driver.acceptDialog);
    await person.refuse('Keep it here', 'Archive it?');
    expect((await accept).text).toMatch(/^Refused by the user. Reason: Keep it here/);
    expect(await host.call(...driver.snapshot)).toMatchObject({ isError: false });
    expect(await stage.settledEffects()).toEqual([]);
  });

  test('typing and Enter are two steps, and the result has the page that follows', async () => {
    const { host, driver, person, site } = stage;
    const typed = host.call(...(await driver.typeAndEnter('Name', 'Lin')));
    expect((await person.allow('Lin')).kind).toBe('type');
    expect((await person.allow('Lin')).kind).toBe('submit');
    expect(await typed).toMatchObject({ isError: false, text: expect.stringContaining('/order') });
    expect(await driver.pageAfter(await typed)).toContain('heading "Done"');
    expect(site.hits).toMatchObject([{ name: 'order', body: expect.stringContaining('Lin') }]);
  });

  test('Enter is not pressed after refused typing', async () => {
    const { host, driver, person } = stage;
    const typed = host.call(...(await driver.typeAndEnter('Name', 'Lin')));
    await person.refuse('Wrong name');
    expect((await typed).text).toMatch(/^Refused by the user[\s\S]*Not tried:\n- Enter/);
    expect(await stage.settledEffects()).toEqual([]);
  });

  test('a field that an earlier one enables is filled after it', async () => {
    const { host, driver, person } = stage;
    const form = host.call(
      ...driver.form([
        ['Gift wrap', 'checkbox', 'true'],
        ['Note', 'textbox', 'Enjoy'],
      ]),
    );
    await person.allow('Gift wrap');
    await person.allow('Enjoy');
    expect(await form).toMatchObject({ isError: false });
    expect(await driver.pageAfter(await form)).toContain('Saw note');
    expect(await stage.settledEffects()).toEqual(['wrap', 'note']);
  });

  test('an upload through a button that opens the chooser survives a slow person', async () => {
    const { host, driver, person, folder } = stage;
    const upload = host.call(
      ...(await driver.upload('Browse', path.join(folder, 'receipt.txt'), person)),
    );
    if ((await person.card()).kind === 'click') {
      await setTimeout(7_000);
      await person.allow('Browse');
    }
    await person.allow('receipt.txt');
    expect(await upload).toMatchObject({ isError: false });
    await expect.poll(stage.effects).toEqual(['file']);
  });

  test('a tab that an allowed click opens is named, and the agent goes on behind it', async () => {
    const { host, driver, person, site } = stage;
    const opened = site.page('<h1>Help</h1>');
    await driver.open(
      site.page(`<a href="${opened}" target="_blank">Help</a>
        <button onclick="effect('behind')">Ping</button>`),
    );
    const [link] = await Promise.all([host.call(...driver.click('Help')), person.allow('Help')]);
    expect(link.text).toMatch(new RegExp(`^(- )?\\d+: .*${opened}`, 'm'));
    const [click] = await Promise.all([host.call(...driver.click('Ping')), person.allow('Ping')]);
    expect(click.isError, click.text).toBe(false);
    await expect.poll(stage.effects).toEqual(['behind']);
  });

  test('a call behind a refused one is withdrawn', async () => {
    const { host, driver, person } = stage;
    const calls = [driver.type('Name', 'Grace'), driver.click('Place it')];
    const [, behind] = calls.map((call) => host.call(...call));
    await person.refuse('Wrong name', 'Grace');
    expect((await behind)?.text).toMatch(/^Withdrawn[\s\S]*Reason: Wrong name/);
    expect(await stage.settledEffects()).toEqual([]);
  });

  test('a value that changed during the wait is stale, with the page as it is', async () => {
    const { host, driver, person, chrome, site } = stage;
    const submit = host.call(...driver.click('Place it'));
    await person.card('Ada');
    const tab = await chrome.browser.waitForTarget((t) => t.url() === site.url('mcp.html'));
    await (await tab.asPage()).evaluate(`document.forms[0].elements.name.value = 'Mallory'`);
    await person.press('Allow once').catch(() => undefined);
    expect(await submit).toMatchObject({ isError: true, text: expect.stringMatching(/^Stale/) });
    expect(await driver.pageAfter(await submit)).toContain('Mallory');
    expect(await stage.settledEffects()).toEqual([]);
  });

  test('an approval that nobody answers is expired, not refused', async () => {
    const { host, driver, chrome } = stage;
    const extension = await Extension.open(chrome.browser);
    await extension.changeSettings({ expirySeconds: 1 });
    const { text, isError } = await host.call(...driver.click('Ping'));
    await extension.changeSettings({ expirySeconds: 300 });
    expect({ text, isError }).toEqual({ isError: true, text: expect.stringMatching(/^Expired/) });
    expect(await stage.settledEffects()).toEqual([]);
  });
});
