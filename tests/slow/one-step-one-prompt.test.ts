import { expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';

const alone = extensionAlone({ keepsTab: true });
const REASON = 'Wrong person, use Grace';

const MAIL = `<form method="post" action="/effect/sent">
  <label>To <input id="to" name="to"></label>
  <label>Text <textarea id="text" name="text"></textarea></label>
  <button id="send">Send</button></form>`;

const outcomes = async () =>
  (await alone.records()).map(({ action, outcome }) => `${action.kind} ${outcome}`);
const valueIn = (selector: string) =>
  alone.page.$eval(selector, (field) => (field as HTMLInputElement).value);

async function writeMail() {
  const page = await alone.open(MAIL);
  await page.type('#to', 'ada');
  await page.type('#text', 'Hello,\nAda');
  await page.click('#send');
  await expect.poll(async () => (await alone.approvals.open()).length).toBe(3);
}

test('steps that arrive while one waits run in order, and the submission shows what was typed', async () => {
  await writeMail();
  expect((await alone.approvals.open()).map(({ queued }) => queued)).toEqual([false, true, true]);
  await alone.person.allow('ada');
  await alone.person.allow('Hello,');
  const { text } = await alone.person.allow('/effect/sent');
  expect(text).toContain('ada');
  await expect.poll(alone.effects).toEqual(['sent']);
  expect(alone.site.hits[0]?.body).toBe('to=ada&text=Hello%2C%0D%0AAda');
  expect(await outcomes()).toEqual(['type allowed', 'type allowed', 'submit allowed']);
});

test.each(['127.0.0.1', 'localhost'])(
  'typing in a frame of %s keeps its place before a click outside it',
  async (host) => {
    const editor = alone.site.page(`<input oninput="parent.postMessage(value, '*')">`);
    const page =
      await alone.open(`<button style="position:fixed;left:0;top:140px" onclick="effect('saved', window.text)">Save</button>
      <iframe height="100" src="${editor.replace('127.0.0.1', host)}"></iframe>
      <script>onmessage = ({ data }) => (window.text = data)</script>`);
    await (await page.waitForFrame((frame) => frame !== page.mainFrame())).type('input', 'milk');
    await page.mouse.click(20, 150);
    await expect.poll(async () => (await alone.approvals.open()).length).toBe(2);
    expect((await alone.approvals.open()).map(({ action }) => action.kind)).toEqual([
      'type',
      'click',
    ]);
    await alone.approvals.allow('milk');
    await alone.approvals.allow('Save');
    await expect.poll(() => alone.site.hits.map(({ body }) => body)).toEqual(['milk']);
  },
);

test('a replay does not take the focus from typing that goes on in another frame', async () => {
  const page = await alone.open('<input id="to"><iframe srcdoc="<input>"></iframe>');
  const frame = await page.waitForFrame((each) => each !== page.mainFrame());
  await page.type('#to', 'ada');
  await alone.approvals.next('ada');
  await frame.type('input', 'm');
  await Promise.all([page.keyboard.type('ilk and bread', { delay: 30 }), alone.approvals.allow()]);
  await alone.approvals.allow('milk and bread');
  await expect.poll(() => frame.$eval('input', ({ value }) => value)).toBe('milk and bread');
  expect(await valueIn('#to')).toBe('ada');
});

test('a refusal withdraws the steps behind it, and the notice keeps the reason', async () => {
  await writeMail();
  await alone.person.refuse(REASON, 'ada');
  await expect.poll(outcomes).toEqual(['type refused', 'type withdrawn', 'submit withdrawn']);
  await alone.notice(`Refused by the user. Reason: ${REASON}`);
  expect(await alone.effects()).toEqual([]);
  expect(await valueIn('#to')).toBe('');
});

test('an agent that rules allow gets the result that it would without the gate', async () => {
  const page = await alone.open(MAIL);
  const site = new URL(page.url()).host;
  await alone.extension.addRule({ verdict: 'allow', site, kinds: ['type', 'click'] });
  await page.click('#to');
  await page.keyboard.type('ada@example.test', { delay: 20 });
  await page.keyboard.press('Tab');
  await page.keyboard.type('Helo');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('lo');
  await page.click('#send');
  await alone.approvals.allow('"submit"');
  await expect.poll(() => alone.site.hits[0]?.body).toBe('to=ada%40example.test&text=Hello');
  const [rule] = (await alone.extension.overview()).rules;
  await alone.extension.request({ type: 'revoke-rule', id: rule?.id ?? '' });
});

test('typing that goes on under an open card joins it', async () => {
  const page = await alone.open(MAIL);
  await page.type('#to', 'ad');
  await alone.approvals.next('"ad"');
  await page.keyboard.type('a');
  await alone.approvals.allow('"ada"');
  await expect.poll(() => valueIn('#to')).toBe('ada');
  expect(await outcomes()).toEqual(['type allowed']);
});

test('filling a field again replaces the text that waits', async () => {
  const page = await alone.open(MAIL);
  for (const text of ['ada', 'grace']) {
    await page.$eval('input', (input) => {
      input.select();
      input.focus();
    });
    await page.keyboard.sendCharacter(text);
  }
  await alone.approvals.allow('"grace"');
  await expect.poll(() => valueIn('#to')).toBe('grace');
});

test('one script that fills several fields shows what each really replaces', async () => {
  const page = await alone.open('<input value="old a"><input value="old b"><input value="old c">');
  await page.$$eval('input', (fields) => {
    for (const field of fields) {
      field.value = field.value.replace('old', 'new');
      field.dispatchEvent(new Event('input', { bubbles: true }));
      field.dispatchEvent(new Event('change', { bubbles: true }));
    }
  });
  for (const name of 'abc') {
    expect(await alone.approvals.allow(`new ${name}`)).toMatchObject({
      outcome: 'allowed',
      action: { text: { text: `new ${name}` }, replaces: { text: `old ${name}` } },
    });
  }
  expect(await page.$$eval('input', (fields) => fields.map(({ value }) => value))).toEqual([
    'new a',
    'new b',
    'new c',
  ]);
});

test('a retry and an el.click() fallback join the open approval, or meet its refusal', async () => {
  const page = await alone.open(
    `<button id="a" onclick="effect('a')">A</button><button id="b" onclick="effect('b')">B</button>`,
  );
  await page.click('#a');
  await page.evaluate('a.click()');
  await page.click('#a');
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['a']);
  expect(await alone.approvals.open()).toEqual([]);

  await page.click('#b');
  await alone.approvals.refuse(REASON);
  await alone.notice(REASON);
  await page.evaluate(`document.querySelector('[role=alert]').remove(); b.click()`);
  await alone.notice(REASON);
  expect(await alone.approvals.open()).toEqual([]);
  expect(await alone.effects()).toEqual(['a']);
});

test('allowing typing never allows the submission that its newline makes', async () => {
  const page = await alone.open(MAIL);
  await page.type('#to', 'ada\n');
  await alone.approvals.allow('"type"');
  expect((await alone.approvals.next()).action).toMatchObject({ kind: 'submit', via: 'enter' });
  await alone.approvals.refuse(REASON);

  await page.reload();
  await page.focus('#to');
  await page.keyboard.sendCharacter('\n');
  expect((await alone.approvals.next()).action.kind).toBe('submit');
  expect(await alone.effects()).toEqual([]);
});

test('Enter at the end of a message is a key of its own', async () => {
  const page = await alone.open(
    `<textarea aria-label="Chat" onkeydown="event.key === 'Enter' && effect('sent', value)"></textarea>`,
  );
  await page.type('textarea', 'one\ntwo\n');
  await alone.approvals.allow('one\\ntwo');
  await alone.approvals.next('"Enter"');
  expect(await alone.effects()).toEqual([]);
  await alone.approvals.allow();
  await expect.poll(() => alone.site.hits.map(({ body }) => body)).toEqual(['one\ntwo']);
});

test('what the page does in response, or by itself, passes', async () => {
  const page =
    await alone.open(`${MAIL}<button id="go">Go</button><button id="inner" hidden></button><script>
    inner.onclick = () => effect('inner');
    to.onchange = () => effect('changed');
    to.value = 'set by the page';
    to.dispatchEvent(new Event('change', { bubbles: true }));
    go.onclick = async () => {
      inner.click();
      await fetch('/effect.js');
      document.forms[0].requestSubmit();
    };
  </script>`);
  await page.click('#go');
  await alone.approvals.allow('Go');
  await expect.poll(alone.effects).toEqual(['changed', 'inner', 'sent']);
  expect(await outcomes()).toEqual(['click allowed']);
});

test('a script right after an allowed step is still held', async () => {
  const page = await alone.open(
    `<button id="a" onclick="effect('a')">A</button><button id="b" onclick="effect('b')">B</button>`,
  );
  await page.click('#a');
  await alone.approvals.allow();
  await page.evaluate('b.click()');
  await alone.approvals.next('"B"');
  expect(await alone.effects()).toEqual(['a']);
});

test('a replayed click can open a file chooser, and the file is held even by a detached input', async () => {
  const page = await alone.open(`<button>Attach</button><script>
    document.querySelector('button').onclick = () => {
      const input = Object.assign(document.createElement('input'), { type: 'file' });
      input.onchange = () => effect('picked', input.files[0].name);
      window.kept = input;
      input.click();
    };
  </script>`);
  await page.click('button');
  const [chooser] = await Promise.all([page.waitForFileChooser(), alone.approvals.allow()]);
  await chooser.accept([import.meta.filename]);
  await alone.approvals.next('"upload"');
  expect(await alone.effects()).toEqual([]);
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['picked']);
});

test("a script's click gets back the user activation that lapsed while it waited", async () => {
  const page = await alone.open(
    `<button id="x" onclick="effect('done', navigator.userActivation.isActive)">Go</button>`,
  );
  await page.evaluate('x.click()');
  await alone.approvals.next();
  const session = await page.createCDPSession();
  const isActive = async () =>
    (await session.send('Runtime.evaluate', { expression: 'navigator.userActivation.isActive' }))
      .result.value;
  await expect.poll(isActive, { interval: 250 }).toBe(false);
  await alone.approvals.allow();
  await expect.poll(() => alone.site.hits[0]?.body).toBe('true');
});

const RADIOS = `<label><input id="a" type="radio" name="r" checked>Private</label>
  <label><input id="b" type="radio" name="r" onchange="effect('public')">Public</label>`;
const ticks = () => alone.page.evaluate('[a.checked, b.checked]');

test('an arrow key in a radio group is one step, which names the choice', async () => {
  const page = await alone.open(RADIOS);
  await page.focus('#a');
  await page.keyboard.press('ArrowDown');
  await alone.approvals.next('Public');
  expect(await ticks()).toEqual([true, false]);
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['public']);
  expect(await outcomes()).toEqual(['click allowed']);
});

test("refusing a script's choice of a radio button gives back the earlier choice", async () => {
  const page = await alone.open(RADIOS);
  await page.evaluate(`b.checked = true; b.dispatchEvent(new Event('change'))`);
  await alone.approvals.refuse(REASON, 'Public');
  expect(await ticks()).toEqual([true, false]);
});
