import type { Page } from 'puppeteer';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { Action, Kind } from '../../lib/model/action';
import { INPUT_GUARD_MS } from '../../lib/model/limits';
import { extensionAlone } from '../support/alone';
import { control, expectNamed, fill, openPage, press, shows, textsOf } from '../support/controls';
import { clickOn, formOf, HOSTILE, MARKUP, ONE_OF_EACH } from '../support/sample-actions';
import { StagedAgent } from '../support/staged-agent';

const alone = extensionAlone();
const CARD = '[data-approval]';

const isDisabled = (window: Page, text: string) =>
  window.$$eval(
    'button',
    (all, wanted) => all.find((button) => button.innerText.trim() === wanted)?.disabled,
    text,
  );

describe('with the extension alone', () => {
  test('the card warns, pictures the target without moving a button, and shows the queue', async () => {
    const page = await alone.open(
      `<button id=a onclick="effect('a')">First</button><button id=b>Second</button>`,
    );
    await page.click('#a');
    const window = await alone.person.window();
    const allow = await control(window, 'Allow once');
    await shows(window, 'could reach this window', CARD);
    await window.waitForSelector('img.picture');
    const withPicture = await allow.boundingBox();
    await window.$eval('img.picture', (picture) => picture.setAttribute('hidden', ''));
    expect(await allow.boundingBox()).toEqual(withPicture);

    await expectNamed(
      window,
      'button',
      'Allow once',
      'Refuse',
      'Always allow',
      'Show in page',
      'Stop',
    );
    await press(window, 'Always allow');
    const scopes = ['For this session', 'For this agent', 'For this project', 'Everywhere'];
    await expectNamed(window, 'menuitem', ...scopes);
    const root = (await window.$('aria/Everywhere')) ?? undefined;
    expect(await window.accessibility.snapshot({ root })).toMatchObject({
      description: 'All agents and projects',
    });
    expect(await textsOf(window, '[role=menuitem][aria-disabled=true]')).toEqual([
      expect.stringMatching(/^For this agent\s+.*has no name/),
      expect.stringMatching(/^For this project\s+.*has no project/),
    ]);

    await page.click('#b');
    await shows(window, 'Waits for the step before', 'nav');
    expect(await allow.boundingBox()).toEqual(withPicture);
    await window.click('nav li:last-child button');
    await shows(window, 'cannot be answered yet', CARD);
    expect(await isDisabled(window, 'Allow once')).toBe(true);
    expect(await window.$$(CARD)).toHaveLength(1);
  });

  test('the picture covers a secret and outlines the target, and "Show in page" finds it', async () => {
    const page = await alone.open(`<style>body { margin: 0; background: #00f; height: 300vh }
      input { background: #0f0 }</style>
      <input type=password value=hunter2><button type=button>Reveal</button>`);
    await page.click('button');
    const window = await alone.person.window();
    const picture = await window.waitForSelector('img.picture');
    const colours = await picture?.evaluate(async (image) => {
      await image.decode();
      const { naturalWidth: width, naturalHeight: height } = image;
      const pen = new OffscreenCanvas(width, height).getContext('2d');
      pen?.drawImage(image, 0, 0);
      const { data = [] } = pen?.getImageData(0, 0, width, height) ?? {};
      const seen = new Set<string>();
      for (let at = 0; at < data.length; at += 4) {
        const [red = 0, green = 0, blue = 0] = data.slice(at, at + 3);
        if (red < 60 && green < 60 && blue > 200) seen.add('page');
        if (red < 60 && green > 200 && blue < 60) seen.add('secret');
        if (red === 0xea && green === 0x58 && blue === 0x0c) seen.add('outline');
      }
      return [...seen].sort();
    });
    expect(colours).toEqual(['outline', 'page']);

    await page.evaluate(() => scrollTo(0, innerHeight));
    const other = await page.browserContext().newPage();
    await press(window, 'Show in page');
    await page.waitForFunction(
      () => {
        const outline = document.querySelector('[popover]:not([role])')?.getBoundingClientRect();
        const button = document.querySelector('button')?.getBoundingClientRect();
        return (
          !document.hidden && scrollY === 0 && Math.abs(Number(outline?.x) - Number(button?.x)) < 1
        );
      },
      { polling: 20 },
    );
    await other.close();
    await alone.person.refuse('Leave it hidden');
    expect(JSON.stringify(await alone.records())).not.toMatch(/data:image|hunter2/);
  });

  test('the popup warns of a client that has no relay', async () => {
    await (await alone.open('<button>Go</button>')).click('button');
    await alone.person.card();
    const popup = await openPage(alone.chrome.browser, 'popup.html');
    await shows(popup, 'drives this browser without the relay');
    await popup.close();
  });

  test('a revision keeps the draft reason, and the site is said to be able to read it', async () => {
    const page = await alone.open('<input aria-label="Note">');
    await page.focus('input');
    await page.keyboard.type('one');
    await alone.person.card('one');
    const window = await alone.person.window();
    await press(window, 'Refuse');
    await fill(window, 'Reason', 'Not that note');
    await expectNamed(window, 'textbox', 'Reason');
    await expectNamed(window, 'button', 'Confirm refusal');
    await shows(window, 'the site can read it', CARD);
    await page.keyboard.type(' two');
    await alone.person.card('one two');
    await press(window, 'Confirm refusal');
    await expect
      .poll(alone.records)
      .toMatchObject([{ outcome: 'refused', reason: 'Not that note' }]);
  });
});

describe('for any action', () => {
  let agent: StagedAgent;
  let session: string;
  beforeAll(async () => {
    agent = await StagedAgent.attach(alone.chrome.browser);
  });
  beforeEach(async () => {
    session = await agent.openSession({ agent: 'mail-helper', project: 'accounts' });
  });
  afterEach(() => agent.call({ type: 'close-session', session }));
  afterAll(() => agent.leave());

  async function raise(action: Action) {
    const id = await agent.propose(session, action);
    await expect.poll(async () => (await alone.person.peek())?.id).toBe(id);
    return { id, window: await alone.person.window() };
  }
  const withdraw = (id: string) => agent.call({ type: 'withdraw', id, cause: 'cancelled' });
  const outcomes = async () => (await alone.records()).map(({ outcome }) => outcome);

  test('every kind has its sentence and its exact values', async () => {
    const expected: Record<Kind, string[]> = {
      click: [
        'Double-click “Delete project” on widgets.example.net',
        'https://shop.example.org',
        '/p/7/delete',
        'Shift',
        'link',
        'Destroy',
      ],
      type: ['Type in “Subject” on mail.example.com', 'Untitled', 'Re: Invoice for March'],
      key: ['Press “Control+Enter” in “Message”'],
      select: ['Choose “Express” in “Delivery”', 'Standard'],
      drag: ['Drag “Newsletter” onto “Archive”'],
      submit: [
        'POST https://shop.example.org/send',
        'Card details are masked',
        '1 more field',
        'Money',
      ],
      upload: ['Upload “invoice.pdf”', 'application/pdf · 482 kB'],
      'close-tab': ['Close the tab on shop.example.org', 'Your basket'],
      dialog: ['Name the folder', 'Receipts'],
      request: ['POST https://api.example.com/v1/messages', '{"to":"team@example.com"}'],
      navigate: ['Open /track', 'ana@example.com', 'Read on', 'mail.example.com', 'Goes to'],
      credentials: ['Read cookies', 'mail.example.com', 'sid'],
      tool: ['browser_run_code_unsafe', 'await page.title()'],
      checkpoint: ['own words', '2. Unsubscribe from each.'],
      question: ['own words', 'Which address should I use?', 'Send answer'],
    };
    const withoutAlways = ['click', 'submit', 'credentials', 'checkpoint', 'question'];
    for (const action of Object.values(ONE_OF_EACH)) {
      const { id } = await raise(action);
      const { kind, text } = await alone.person.card();
      expect(kind).toBe(action.kind);
      for (const part of [...expected[action.kind], 'mail-helper']) expect(text).toContain(part);
      if (withoutAlways.includes(kind)) expect(text).not.toContain('Always allow');
      await withdraw(id);
    }
  });

  test('a form that a script sends is given no destination', async () => {
    const { submit } = ONE_OF_EACH;
    const form = { ...submit.form, method: 'GET', scripted: true };
    const { id } = await raise({ ...submit, form });
    const { text } = await alone.person.card();
    expect(text).toContain('The form names no address');
    expect(text).not.toContain(form.destination);
    await withdraw(id);
  });

  test('a new card is disabled for half a second, and a press begun then does not count', async () => {
    const first = await raise(clickOn('Archive'));
    const { window } = first;
    const box = await (await control(window, 'Allow once')).boundingBox();
    const id = await agent.propose(session, clickOn('Label'));
    const timing = await window.evaluateHandle((next) => {
      const find = () => document.querySelector(`[data-approval="${next}"] [data-look=primary]`);
      let appeared: number | undefined;
      const guarded = new Promise<number>((resolve) =>
        new MutationObserver(() => {
          if (!find()) return;
          appeared ??= performance.now();
          if (!find()?.matches(':disabled')) resolve(performance.now() - appeared);
        }).observe(document.body, { subtree: true, childList: true, attributes: true }),
      );
      return { guarded };
    }, id);
    await withdraw(first.id);
    await window.waitForSelector(`[data-approval="${id}"]`);
    const cdp = await window.createCDPSession();
    const at = {
      x: (box?.x ?? 0) + 20,
      y: (box?.y ?? 0) + 10,
      button: 'left',
      clickCount: 1,
    } as const;
    const pressedAt = Date.now() / 1000 - 1;
    expect(await timing.evaluate(({ guarded }) => guarded)).toBeGreaterThanOrEqual(
      INPUT_GUARD_MS - 1,
    );
    expect(await window.evaluate(() => document.activeElement?.tagName)).toBe('BODY');

    // Stamped before the guard ended, as is input that waited behind a busy page.
    await cdp.send('Input.dispatchMouseEvent', {
      type: 'mousePressed',
      ...at,
      timestamp: pressedAt,
    });
    await cdp.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...at });
    await (await control(window, 'Allow once')).focus();
    await cdp.send('Input.dispatchKeyEvent', {
      type: 'keyDown',
      key: 'Enter',
      text: '\r',
      windowsVirtualKeyCode: 13,
      autoRepeat: true,
    });
    await press(window, 'Refuse');
    await window.keyboard.press('Escape');
    expect(await outcomes()).toEqual(['withdrawn']);

    await (await control(window, 'Allow once')).press('Enter');
    await shows(window, 'Allowed once', '.toasts');
    expect(await outcomes()).toEqual(['withdrawn', 'allowed']);
  });

  test('a reason has 5 to 500 characters, and is offered again', async () => {
    const { window } = await raise(clickOn('Mute'));
    await press(window, 'Refuse');
    expect(await window.$('::-p-aria([name="Reason"][role="textbox"])')).not.toBeNull();
    for (const [reason, counter, disabled] of [
      ['  four  ', '4 / 500', true],
      ['不要发送', '4 / 500', false],
      ['fiver', '5 / 500', false],
      ['x'.repeat(500), '500 / 500', false],
      ['x'.repeat(501), '501 / 500', true],
    ] as const) {
      await fill(window, 'Reason', reason);
      await shows(window, counter, CARD);
      expect(await isDisabled(window, 'Confirm refusal')).toBe(disabled);
    }
    expect((await alone.person.card()).text).not.toContain('the site can read it');
    await fill(window, 'Reason', 'Keep that thread');
    await press(window, 'Confirm refusal');

    await raise(clickOn('Snooze'));
    await press(window, 'Refuse');
    await press(window, 'Keep that thread');
    await press(window, 'Confirm refusal');
    await expect
      .poll(async () => (await alone.records()).map(({ reason }) => reason))
      .toEqual(['Keep that thread', 'Keep that thread']);
  });

  test('hostile text stays text, with nothing in it unseen or silently cut', async () => {
    const { window } = await raise(HOSTILE);
    await press(window, '1 more field');
    const { text } = await alone.person.card();
    for (const part of [
      MARKUP,
      'invoiceU+202Efdp.exe',
      'payU+200Bpal',
      '1,200 more characters',
      '$1',
    ])
      expect(text).toContain(part);
    expect(text).not.toMatch(/[\u202e\u200b]/);
    expect(await window.$$(`${CARD} img, .card-body button`)).toEqual([]);
    // A long label must not push what is sent out of view.
    expect(text.indexOf('invoiceU+202E')).toBeLessThan(text.indexOf('Really '.repeat(30)));
  });

  test('a form of 2,000 fields is all there, can be searched, and leaves the buttons in view', async () => {
    const fields = Array.from({ length: 2000 }, (_, n) => ({
      name: `field${n}`,
      purpose: 'text' as const,
      value: { text: `value-${n}.` },
    }));
    const { window } = await raise(formOf(fields));
    expect((await alone.person.card()).text.match(/value-\d+/g)).toHaveLength(2000);
    const allow = await control(window, 'Allow once');
    expect(await allow.isIntersectingViewport({ threshold: 1 })).toBe(true);
    await window.focus('input[type=search]');
    await window.keyboard.sendCharacter('VALUE-1234.');
    await shows(window, '1,999 left out by your search', CARD);
    expect(await textsOf(window, '.form-fields dd')).toEqual(['value-1234.']);
  });

  test('a question takes an answer, which Ctrl+Enter sends', async () => {
    const { window } = await raise(ONE_OF_EACH.question);
    await fill(window, 'Answer', 'The office');
    await control(window, 'Send answer');
    await window.keyboard.down('Control');
    await window.keyboard.press('Enter');
    await window.keyboard.up('Control');
    await expect.poll(alone.records).toMatchObject([{ outcome: 'allowed', answer: 'The office' }]);
  });

  test('"Always allow" says its rule in words, and works from the keyboard', async () => {
    const { window } = await raise(ONE_OF_EACH.drag);
    await (await control(window, 'Always allow')).press('Enter');
    await shows(window, 'Allow drag and drop on https://mail.example.com', CARD);
    for (const key of ['Enter', 'ArrowDown', 'ArrowDown', 'Enter'] as const)
      await window.keyboard.press(key);
    await expect.poll(alone.records).toMatchObject([{ outcome: 'allowed', always: 'agent' }]);
    expect((await alone.extension.overview()).rules).toMatchObject([
      { kinds: ['drag'], agent: 'mail-helper' },
    ]);
  });

  test('deciding in the inbox clears the window, and the other way round', async () => {
    const inbox = await openPage(alone.chrome.browser, 'options.html#inbox');
    const { window } = await raise(clickOn('Star'));
    await agent.propose(session, clickOn('Pin'));
    await shows(inbox, 'Today\n2');
    await expectNamed(inbox, 'heading', 'Today');
    await press(inbox, 'Click “Star” on mail.example.com');
    await press(inbox, 'Allow once');
    await shows(window, '“Pin”', CARD);
    await press(inbox, 'Click “Pin” on mail.example.com');
    await alone.person.allow('“Pin”');
    await shows(inbox, 'Nothing is waiting');
    expect(await outcomes()).toEqual(['allowed', 'allowed']);
    await inbox.close();
  });

  test('the queue says who asks, a draft waits for its card, and a small window keeps the answers in reach', async () => {
    const { window } = await raise(clickOn('Forward'));
    const other = await agent.openSession({ agent: 'shopper' });
    await agent.propose(other, clickOn('Compare'));
    await expect
      .poll(() => textsOf(window, 'nav li'))
      .toEqual([
        expect.stringMatching(/^mail-helper\s+Click “Forward”/),
        expect.stringMatching(/^shopper\s+Click “Compare”/),
      ]);
    await window.setViewport({ width: 320, height: 340 });
    await press(window, 'Refuse');
    await fill(window, 'Reason', 'Not to that');
    await window.click('nav li:last-child button');
    await alone.person.card('Compare');
    await window.click('nav li:first-child button');
    const confirm = await control(window, 'Confirm refusal');
    expect(await confirm.isIntersectingViewport({ threshold: 1 })).toBe(true);
    await confirm.click();
    await expect.poll(alone.records).toMatchObject([{ reason: 'Not to that' }]);
    await window.setViewport(null);
    await agent.call({ type: 'close-session', session: other });
  });

  test('Stop ends what waits, until Resume', async () => {
    const { window } = await raise(clickOn('Flag'));
    await press(window, 'Stop');
    await shows(window, 'All agents are halted');
    await press(window, 'Resume');
    await expect.poll(async () => (await alone.extension.overview()).halts).toEqual([]);
    expect(await alone.records()).toMatchObject([{ cause: 'halted' }]);
  });
});
