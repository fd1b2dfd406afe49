// One yes for a batch, in the webmail, with a person at the real card and popup.
import { expect, onTestFinished, test } from 'vitest';
import { fill, openPage, press, shows } from '../support/controls';
import { startHost } from '../support/mcp';
import { connectPlaywright, follow, throughRelay } from '../support/relayed';
import { scratchFolder } from '../support/scratch';
import { startWebmail } from '../support/webmail';

const digest = (n: number) => `Weekly digest no. ${500 - n}`;

async function mailbox() {
  const mail = await startWebmail();
  onTestFinished(mail.close);
  const trashed = () =>
    mail.mailbox.messages.filter(({ folder }) => folder === 'Trash').map(({ subject }) => subject);
  return { url: mail.url(), trashed };
}

const scene = throughRelay();

test('request_permission: the person lowers the count, and only listed items spend it', async () => {
  const { url, trashed } = await mailbox();
  const { chrome, extension, person } = scene;
  await extension.changeSettings({ mode: 'outgoing' });
  const host = await startHost(['--connect', chrome.endpoint], { folder: scratchFolder() });
  onTestFinished(host.close);
  await host.call('browser_navigate', { url });
  const row = (subject: string) => `.row:has-text("${subject}")`;
  const remove = async (subject: string) => {
    await host.call('browser_hover', { target: row(subject) });
    return host.call('browser_click', { target: `${row(subject)} >> role=button[name="Delete"]` });
  };
  const items = [0, 1, 2, 3, 4, 5].map(digest);
  const batch = { purpose: 'Clear old newsletters', site: url, effect: 'destroy', count: 6, items };

  const paying = await host.call('request_permission', { ...batch, effect: 'money' });
  expect(paying).toMatchObject({
    isError: true,
    text: expect.stringContaining('No permit covers'),
  });

  const asking = host.call('request_permission', batch);
  const { text } = await person.card('Clear old newsletters');
  for (const part of ['Destroy', new URL(url).host, 'Up to 6', ...items])
    expect(text).toContain(part);
  await fill(await person.window(), 'How many', '4');
  await person.press('Allow');
  expect((await asking).text).toMatch(/^Allowed: the user permits 4 destroy actions/);

  expect(await remove(digest(0))).toMatchObject({ isError: false });
  const unlisted = remove('Invoice 2041');
  await person.refuse('Not a newsletter', 'Invoice 2041');
  expect((await unlisted).text).toMatch(/^Refused/);

  for (const n of [1, 2])
    await host.call('browser_click', { target: `${row(digest(n))} >> role=checkbox` });
  const both = await host.call('browser_click', { target: '.tools >> role=button[name="Delete"]' });
  expect(both).toMatchObject({ isError: false });
  await expect.poll(trashed).toEqual(items.slice(0, 3));
  const uses = (await scene.records()).flatMap(({ because }) => because.permit ?? []);
  expect(uses).toMatchObject([
    { spent: 1, left: 3 },
    { spent: 2, left: 1 },
  ]);

  const popup = await openPage(chrome.browser, 'popup.html');
  await shows(popup, '1 of 4 left');
  await press(popup, 'Revoke');
  await shows(popup, 'Permit revoked');
  const revoked = remove(digest(3));
  await person.refuse('That is enough', digest(3));
  expect((await revoked).text).toMatch(/^Refused/);
  expect(trashed()).toEqual(items.slice(0, 3));
}, 120_000);

test('the second of like actions offers the next five, and the one after those asks', async () => {
  const { url, trashed } = await mailbox();
  const { extension, person } = scene;
  await extension.changeSettings({ mode: 'outgoing' });
  const browser = await connectPlaywright(scene);
  onTestFinished(() => browser.close());
  const page = await (browser.contexts()[0] ?? (await browser.newContext())).newPage();
  await page.goto(url);
  const remove = async (n: number) => {
    const row = page.locator('.row', { hasText: digest(n) });
    await row.hover();
    await row.getByRole('button', { name: 'Delete' }).click();
  };

  const [, first] = await Promise.all([remove(0), person.allow(digest(0))]);
  expect(first.text).not.toContain('the next');
  const second = remove(1);
  await person.card('only “Delete”');
  await person.press('Allow this and the next 5');
  await second;
  for (const n of [2, 3, 4, 5, 6]) await remove(n);
  const past = follow(remove(7));
  await person.refuse('That is enough', digest(7));
  expect(await past.told).toContain('Refused');
  await expect.poll(trashed).toEqual([0, 1, 2, 3, 4, 5, 6].map(digest));
}, 120_000);

test('with the switch on, a form, a request and a permit are parked, and pass once when allowed', async () => {
  const { chrome, extension, site } = scene;
  await extension.changeSettings({ mode: 'outgoing', unattended: true });
  const host = await startHost(['--connect', chrome.endpoint], { folder: scratchFolder() });
  onTestFinished(host.close);
  const url = site.page(`
    <form method="post" action="/effect/order">
      <input type="hidden" name="csrf_token"><input aria-label="Amount" name="amount" value="12">
      <button id="pay">Pay now</button>
    </form>
    <p><button id="go" onclick="fetch('/effect/task', { method: 'POST', body: JSON.stringify({ note: 7, nonce: crypto.randomUUID() }) })">Go</button></p>
    <p><button id="delete" onclick="confirm('Delete it?') && effect('deleted')">Delete</button></p>
    <p><button id="publish">Publish</button> <button id="invite">Send invitation</button></p>
    <script>document.forms[0].csrf_token.value = crypto.randomUUID()</script>`);
  const click = async (target: string) => {
    await host.call('browser_navigate', { url });
    return (await host.call('browser_click', { target })).text;
  };
  const batch = { purpose: 'Tidy up', site: url, effect: 'destroy', count: 9 };
  for (const target of ['#publish', '#invite', '#pay', '#go'])
    expect(await click(target)).toContain('Parked:');
  expect((await host.call('request_permission', batch)).text).toMatch(/^Parked:/);

  const inbox = await openPage(chrome.browser, 'options.html#inbox');
  await shows(inbox, '5 parked');
  for (const box of (await inbox.$$('[data-parked] [type=checkbox]')).slice(0, 2))
    await box.click();
  await press(inbox, 'Refuse', '.selection-bar');
  await press(inbox, 'I will do this myself');
  await press(inbox, 'Confirm refusal');
  await shows(inbox, '3 parked');
  await fill(inbox, 'How many', '1');
  await press(inbox, 'Select all that are shown');
  await press(inbox, 'Allow next time', '.selection-bar');
  await shows(inbox, 'Nothing is waiting');
  expect(await scene.settledEffects()).toEqual([]);

  expect((await host.call('browser_snapshot')).text).toMatch(/^Decisions are waiting: .* 5 /);
  for (const target of ['#pay', '#go']) expect(await click(target)).not.toContain('Parked:');
  expect((await host.call('request_permission', batch)).text).toContain(
    'permits 1 destroy action ',
  );
  expect(await click('#delete')).not.toContain('Parked:');
  expect(await host.call('browser_handle_dialog', { accept: true })).toMatchObject({
    isError: false,
  });
  for (const target of ['#pay', '#go', '#delete', '#publish'])
    expect(await click(target)).toContain('Parked:');
  expect(await scene.settledEffects()).toEqual(['order', 'task', 'deleted']);

  await shows(inbox, '4 parked');
  await extension.changeSettings({ unattended: false });
  await Promise.all([click('#publish'), scene.approvals.allow('Publish')]);
  await shows(inbox, '3 parked');
}, 180_000);
