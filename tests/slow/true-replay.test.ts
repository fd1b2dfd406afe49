// What is allowed runs as the agent did it, and what did not run is never told as done.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { follow, playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';

const JQUERY = readFileSync(createRequire(import.meta.url).resolve('jquery/dist/jquery.min.js'));
const ADD = `<input id="field" aria-label="Name"><button id="button" onclick="effect('added', field.value)">Add</button>`;
const form = (inside: string) => `<form method="post" action="/effect/sent">${inside}</form>`;

describe('with the extension alone', () => {
  const alone = extensionAlone();
  const bodies = async () => (await alone.effects()) && alone.site.hits.map(({ body }) => body);

  const outcomes = async () => (await alone.records()).map(({ outcome }) => outcome);

  async function allow(count: number): Promise<void> {
    for (let i = 0; i < count; i++) await alone.approvals.allow();
    await alone.notice('Allowed');
    expect(await outcomes()).toEqual(Array(count).fill('allowed'));
  }

  test.each([
    ['disabled', 'x.disabled = true'],
    ['in a disabled fieldset', 'set.disabled = true'],
    ['marked as disabled', `x.ariaDisabled = 'true'`],
  ])('a click is not done if its button is %s by then', async (_, change) => {
    const page = await alone.open(
      `<fieldset id="set"><button id="x" onclick="effect('clicked')">Go</button></fieldset>`,
    );
    await page.click('#x');
    await alone.approvals.next();
    await page.evaluate(change);
    await alone.approvals.allow();
    await alone.notice('was not done, because its control is disabled');
    expect(await alone.records()).toMatchObject([{ outcome: 'interrupted', cause: 'disabled' }]);
    expect(await alone.effects()).toEqual([]);
  });

  test.each([
    ['invalid', '<input id="x" required><button>Send</button>'],
    ['disabled', '<input id="x"><button disabled>Send</button>'],
    [undefined, `<input id="x" onkeydown="return false"><button disabled>Send</button>`],
  ])('Enter that submits nothing has the cause %s', async (cause, inside) => {
    const page = await alone.open(form(inside));
    await page.focus('#x');
    await page.keyboard.press('Enter');
    await alone.approvals.allow();
    await alone.notice(cause ? 'was not done' : 'Allowed');
    expect((await alone.records())[0]?.cause).toBe(cause);
    expect(await alone.effects()).toEqual([]);
  });

  test.each([
    ['button.click()', ADD],
    [
      'field.form.requestSubmit()',
      `<form onsubmit="effect('added', field.value); return false"><input id="field" name="n"></form>`,
    ],
    [`field.dispatchEvent(new Event('input')); button.click()`, ADD],
  ])('a loop that sets a field and calls %s sends each value', async (act, html) => {
    const page = await alone.open(html);
    await page.evaluate(`for (const n of ['a', 'b', 'c']) { field.value = n; ${act} }`);
    await allow(act.includes('input') ? 6 : 3);
    expect(await bodies()).toEqual(['a', 'b', 'c']);
  });

  test("a refusal stops a loop, and leaves none of the loop's later values", async () => {
    const page = await alone.open(ADD);
    await page.evaluate(`for (const n of 'abc') { field.value = n; button.click() }`);
    await alone.approvals.allow();
    await alone.approvals.refuse('One is enough');
    await expect.poll(() => alone.approvals.open()).toEqual([]);
    expect(await bodies()).toEqual(['a']);
    expect(await page.evaluate('field.value')).toBe('a');
  });

  test('what a script sets after its click comes after it, or makes it stale', async () => {
    const page = await alone.open(ADD);
    await page.evaluate(`field.value = 'a'; button.click(); field.value = 'after'`);
    await allow(1);
    expect(await page.evaluate('field.value')).toBe('after');

    await page.evaluate(`field.value = 'b'; button.click()`);
    await page.evaluate(`field.value = 'c'`);
    await alone.approvals.allow();
    await alone.notice('Stale');
    expect(await bodies()).toEqual(['a']);
  });

  test.each([
    ['checkbox', 'box'],
    ['radio', 'box'],
    ['checkbox', 'label'],
  ])('a script reads the new state of a %s after a click on its %s', async (type, clicked) => {
    const page = await alone.open(
      `<input id="box" type="${type}" onchange="effect('changed', checked)"><label id="label" for="box">Public</label>`,
    );
    expect(await page.evaluate(`${clicked}.click(); box.checked`)).toBe(true);
    await alone.approvals.next('Public');
    expect([await page.evaluate('box.checked'), await bodies()]).toEqual([false, []]);
    await allow(1);
    expect(await bodies()).toEqual(['true']);
  });

  test('three clicks of one script are three clicks', async () => {
    const page = await alone.open(ADD);
    await page.evaluate('button.click(); button.click(); button.click()');
    await allow(3);
    expect(await alone.effects()).toEqual(['added', 'added', 'added']);
  });

  test.each([
    ['curved', ['50,50', '100,150', '150,50']],
    ['returning', ['50,50', '150,50', '150,150', '50,50']],
  ])('a %s drag on a canvas takes the same path', async (path, points) => {
    const page = await alone.open(`<canvas width="300" height="200"></canvas><script>
      const seen = [];
      onpointerdown = onpointermove = ({ buttons, x, y }) => buttons && seen.push([x, y]);
      onpointerup = () => effect('drawn', seen.join(' '));
    </script>`);
    for (const [i, point] of points.entries()) {
      await page.mouse.move(...(point.split(',').map(Number) as [number, number]));
      if (!i) await page.mouse.down();
    }
    await page.mouse.up();
    expect((await alone.approvals.allow()).action).toMatchObject({ kind: 'drag', path });
    await expect.poll(bodies).toEqual([points.join(' ')]);
  });

  test('a page that moves the focus late does not get the rest of the text there', async () => {
    const page = await alone.open(
      `<input id="x" oninput="value === 'Gro' && setTimeout(() => y.focus())"><input id="y">`,
    );
    await page.type('#x', 'Groceries for the week');
    await allow(1);
    expect(await page.evaluate('[x.value, y.value, document.activeElement.id]')).toEqual([
      'Groceries for the week',
      '',
      'y',
    ]);
  });

  test('a replay gives the focus back to the frame in which the agent had put it', async () => {
    const page = await alone.open('<input id="x"><iframe srcdoc="<input id=y>"></iframe>');
    const frame = await page.waitForFrame((each) => each !== page.mainFrame());
    await page.type('#x', 'Title');
    await frame.focus('#y');
    await allow(1);
    await expect.poll(() => frame.evaluate('document.activeElement.id')).toBe('y');
    await page.keyboard.type('Body');
    await alone.approvals.allow('Body');
    await expect.poll(() => frame.evaluate('[parent.x.value, y.value]')).toEqual(['Title', 'Body']);
  });

  test('a long press is held as long', async () => {
    const page = await alone.open(
      `<button id="x" onpointerdown="window.at = event.timeStamp" onclick="effect('held', event.timeStamp - at)">Go</button>`,
    );
    await page.click('#x', { delay: 600 });
    expect((await alone.approvals.allow()).action).toMatchObject({ gesture: 'hold' });
    await expect.poll(async () => Number((await bodies())[0])).toBeGreaterThanOrEqual(595);
  });
});

describe('through the relay', () => {
  const scene = throughRelay();

  test('the agent hears that validation stopped its form', async () => {
    const page = await playwrightOn(scene, form('<input required><button>Send</button>'));
    const clicking = follow(page.click('button'));
    await scene.approvals.allow();
    expect(await clicking.told).toContain('was not done, because the form has a field');
    expect(await scene.records()).toMatchObject([{ outcome: 'interrupted', cause: 'invalid' }]);
  });

  test('a script that waits between equal clicks gets each of them', async () => {
    const page = await puppeteerOn(scene, ADD);
    const running = follow(
      page.evaluate(
        `(async () => { for (const _ of 'ab') { button.click(); await new Promise((go) => setTimeout(go)) } })()`,
      ),
    );
    for (const _ of 'ab') await scene.approvals.allow();
    expect(await running.told).toBe('done');
    expect(await scene.settledEffects()).toEqual(['added', 'added']);
  });

  test.each([
    ['button', 'click', 'allowed'],
    ['checkbox', 'click', 'allowed'],
    ['checkbox', 'change', 'allowed'],
    ['button', 'click', 'refused'],
  ])("jQuery's click on a %s with a %s handler has one card, %s", async (type, event, outcome) => {
    const page = await puppeteerOn(
      scene,
      `<script>${JQUERY}</script><input id="buy" type="${type}" value="Buy">
       <script>$('#buy').on('${event}', () => void (effect('ran'), $.post('/effect/paid', { sum: 5 })))</script>`,
    );
    const buying = follow(page.evaluate(`void $('#buy').click()`));
    await scene.approvals.next('/effect/paid');
    expect(await scene.settledEffects()).toEqual(['ran']);
    await (outcome === 'allowed' ? scene.approvals.allow() : scene.approvals.refuse('Too dear'));
    await buying.told;
    await expect
      .poll(scene.settledEffects)
      .toEqual(outcome === 'allowed' ? ['ran', 'paid'] : ['ran']);
    expect(await scene.approvals.open()).toEqual([]);
    expect(await scene.records()).toMatchObject([{ outcome }]);
  });

  test("Puppeteer's locator waits while it fills a field with nothing", async () => {
    const page = await puppeteerOn(scene, '<input id="x" value="old">');
    const filling = follow(page.locator('#x').fill(''));
    expect((await scene.approvals.next()).action).toMatchObject({ replaces: { text: 'old' } });
    expect(await page.evaluate('x.value')).toBe('old');
    expect(filling.isOver).toBe(false);
    await scene.approvals.allow();
    expect(await filling.told).toBe('done');
    expect(await page.evaluate('x.value')).toBe('');
  });

  test("a key's editing commands, as clients send them on macOS, are replayed", async () => {
    const page = await puppeteerOn(scene, '<input id="x" value="one two">');
    await page.evaluate('x.focus(); x.setSelectionRange(4, 4)');
    await page.keyboard.down('Meta');
    const pressing = page.keyboard.press('k', { commands: ['deleteToEndOfParagraph'] });
    await Promise.all([pressing, scene.approvals.allow('Meta+k')]);
    await page.keyboard.up('Meta');
    expect(await page.evaluate('x.value')).toBe('one ');
  });
});
