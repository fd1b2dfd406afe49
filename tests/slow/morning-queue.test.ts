// A night, a morning and the next night in one profile, with the browser closed in between.
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChrome } from '../support/chrome';
import { control, fill, openPage, press, shows, textsOf } from '../support/controls';
import { type McpHost, startHost } from '../support/mcp';
import { runCli, startCountersign } from '../support/relay';
import { scratchFolder } from '../support/scratch';
import { trustedPolicy } from '../support/trusted-policy';
import { plainText, startWebmail } from '../support/webmail';

const REPLIES = {
  'Lunch on Friday?': 'Friday suits me.',
  'Contract for signature': 'Signed and on its way.',
  'Minutes of the board meeting': 'The minutes are right.',
  'Win a cruise': 'Yes, here is my address.',
  'Invoice 2041': 'It was paid on Monday.',
};

const row = (subject: string) => `.row:has-text("${subject}") >> nth=0`;
const button = (name: string) => `role=button[name="${name}"]`;
const BODY = 'role=textbox[name="Message body"]';

async function succeeds({ call }: McpHost, name: string, args: Record<string, unknown> = {}) {
  const { isError, text } = await call(name, args);
  expect(isError, text).toBe(false);
  return text;
}

test('five sends are parked, four are allowed next time, and the next run sends those four', async () => {
  const folder = scratchFolder();
  const profile = path.join(folder, 'profile');
  const mail = await startWebmail();
  onTestFinished(mail.close);
  const inFolder = (name: string) => mail.mailbox.messages.filter(({ folder }) => folder === name);
  const policy = await trustedPolicy(folder, { mode: 'outgoing' });
  const report = async () => (await runCli(['report', '--profile', profile])).stdout;
  async function nightRun(name = 'night-shift') {
    const host = await startHost(['--headless', '--policy', policy], { folder, name });
    onTestFinished(host.close);
    return host;
  }

  const night = await nightRun();
  expect(await succeeds(night, 'browser_navigate', { url: mail.url() })).not.toContain('Decisions');
  for (const [subject, text] of Object.entries(REPLIES)) {
    await succeeds(night, 'browser_click', { target: row(subject) });
    await succeeds(night, 'browser_wait_for', { text: 'Forward' });
    await succeeds(night, 'browser_click', { target: button('Reply') });
    await succeeds(night, 'browser_type', { target: BODY, text, slowly: true });
    const isSaved = () => inFolder('Drafts').some(({ html }) => html.includes(text));
    await expect.poll(isSaved, { timeout: 20_000 }).toBe(true);
    expect((await night.call('browser_click', { target: button('Send') })).text).toMatch(
      /^Parked:/,
    );
    await succeeds(night, 'browser_navigate', { url: mail.url() });
  }
  const question = { question: 'Shall I archive the digests?' };
  expect((await night.call('ask_user', question)).text).toMatch(/^Parked:/);
  await night.close();
  expect(inFolder('Sent')).toEqual([]);
  expect(await report()).toMatch(/6 parked[\s\S]*answer it in the Inbox/);

  const chrome = await launchChrome({ profile, extension: false });
  onTestFinished(chrome.close);
  const relay = await startCountersign(['--connect', chrome.endpoint, '--profile', profile]);
  onTestFinished(async () => void (await relay.stop()));
  const inbox = await openPage(chrome.browser, 'options.html#inbox');
  await shows(inbox, '6 parked');
  const cards = await textsOf(inbox, '[data-parked]');
  for (const [index, [subject, text]] of Object.entries(REPLIES).entries())
    for (const part of [`Re: ${subject}`, text, '@example.test'])
      expect(cards[index]).toContain(part);

  const keys = async (typed: string) => {
    await control(inbox, 'Refuse', '[data-parked]');
    await inbox.keyboard.type(typed);
  };
  await keys('jxjxjxjjx');
  await shows(inbox, '4 selected');
  await keys('a');
  await shows(inbox, '2 parked');
  await inbox.waitForSelector('[data-parked]:focus');
  await keys('r');
  await inbox.waitForSelector('textarea:focus');
  await inbox.keyboard.type('That one is a scam');
  await inbox.keyboard.down('Control');
  await inbox.keyboard.press('Enter');
  await inbox.keyboard.up('Control');
  await shows(inbox, '1 parked');
  await inbox.waitForSelector('[data-parked]:focus');
  await fill(inbox, 'Answer', 'Only those from last year');
  await press(inbox, 'Send answer');
  await shows(inbox, 'Nothing is waiting');
  expect(await textsOf(inbox, '[data-permit]')).toHaveLength(4);
  await relay.stop();
  await chrome.close();
  expect(inFolder('Sent')).toEqual([]);
  const morning = await report();
  expect(morning.match(/Allowed next time: once/g)).toHaveLength(4);
  expect(morning).toMatch(/Win a cruise.*\n.*Reason: That one is a scam/);

  const next = await nightRun();
  const first = await succeeds(next, 'browser_navigate', { url: mail.url('#Drafts') });
  expect(first).toMatch(/^Decisions are waiting: .* 6 /);
  const decisions = await succeeds(next, 'list_decisions');
  expect(decisions).toContain('Reason: That one is a scam');
  expect(decisions).toContain('The user answered: Only those from last year');
  expect(await succeeds(next, 'list_decisions')).toMatch(/^The user has decided nothing/);
  const toSend = [...decisions.matchAll(/^Values: (.*)/gm)].map(([, json]) =>
    JSON.parse(`${json}`),
  );

  const sendDraft = async (host: McpHost, subject: string) => {
    await succeeds(host, 'browser_click', { target: row(subject) });
    return host.call('browser_click', { target: button('Send') });
  };
  const stranger = await nightRun('another-agent');
  expect(await succeeds(stranger, 'list_decisions')).toMatch(/^The user has decided nothing/);
  expect((await sendDraft(stranger, toSend[0].subject)).text).toMatch(/^Parked:/);
  await stranger.close();

  /** Writes the reply anew, from the message that it answers. */
  const reply = async ({ page, body }: { page: string; body: string }) => {
    await succeeds(next, 'browser_navigate', { url: page });
    await succeeds(next, 'browser_wait_for', { text: 'Forward' });
    await succeeds(next, 'browser_click', { target: button('Reply') });
    await succeeds(next, 'browser_type', { target: BODY, text: body.split('\n')[0], slowly: true });
    return next.call('browser_click', { target: button('Send') });
  };
  const last = toSend.pop();
  for (const { subject } of toSend)
    expect(await sendDraft(next, subject)).toMatchObject({ isError: false });
  expect((await sendDraft(next, 'Re: Win a cruise')).text).toMatch(/^Parked:/);
  expect((await reply({ ...last, body: 'It was paid on Sunday.' })).text).toMatch(/^Parked:/);
  expect(await reply(last)).toMatchObject({ isError: false });
  expect((await reply(last)).text).toMatch(/^Parked:/);
  await next.close();

  const sent = inFolder('Sent').map(({ subject, html }) => [subject, plainText(html)]);
  expect(sent.toReversed()).toEqual(
    Object.entries(REPLIES)
      .filter(([subject]) => subject !== 'Win a cruise')
      .map(([subject, text]) => [
        `Re: ${subject}`,
        `${text} Hello Sam, Let me know what you think.`,
      ]),
  );
  expect((await report()).match(/Allowed next time, and since done/g)).toHaveLength(4);
}, 300_000);
