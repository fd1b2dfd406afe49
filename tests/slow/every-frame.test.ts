import type { Frame } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { until } from '../support/person';

const alone = extensionAlone({ keepsTab: true });

const controls = () => {
  const effect = (name: string) =>
    `fetch('${alone.site.url(`effect/${name}`)}', { mode: 'no-cors' })`;
  return `<input id="note" aria-label="Note" oninput="this.value === 'hi' && ${effect('typed')}">
    <button id="go" onclick="${effect('clicked')}">Go</button>`;
};
const quoted = (html: string) => html.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
const elsewhere = (html: string) => alone.site.page(html).replace('127.0.0.1', 'localhost');
const BELOW = '<div style="height:1500px"></div>';
const fill = (how: string) =>
  `<iframe></iframe><script>const d = frames[0].document, html = ${JSON.stringify(controls())}; ${how}</script>`;

const FRAMES: Record<string, () => string> = {
  'cross-origin': () =>
    `${BELOW}<iframe style="padding:9px;border:7px solid" src="${elsewhere(controls())}"></iframe>`,
  nested: () =>
    `<iframe style="margin:40px" width="500" height="300" src="${elsewhere(`<p>Outer</p><iframe src="${alone.site.page(controls())}"></iframe>`)}"></iframe>`,
  srcdoc: () => `<iframe srcdoc="${quoted(controls())}"></iframe>`,
  sandboxed: () => `<iframe sandbox="allow-scripts" srcdoc="${quoted(controls())}"></iframe>`,
  blank: () => fill('d.body.innerHTML = html'),
  rewritten: () => fill('d.open(); d.write(html); d.close()'),
};

const frameWith = (selector: string) =>
  until('the frame', async () => {
    for (const frame of alone.page.frames())
      if (await frame.$(selector).catch(() => null)) return frame;
    return undefined;
  });

async function typeAndClick(type: () => Promise<unknown>, click: () => Promise<unknown>) {
  await type();
  await alone.approvals.next('"hi"');
  await click();
  await expect.poll(async () => (await alone.approvals.open()).length).toBe(2);
  expect(await alone.effects()).toEqual([]);
  expect((await alone.approvals.allow()).action).toMatchObject({
    kind: 'type',
    target: { name: 'Note' },
  });
  await alone.approvals.next('"Go"');
  await alone.page.evaluate(
    `scrollTo(0, 0); document.querySelector('iframe')?.style.setProperty('scale', .8)`,
  );
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['typed', 'clicked']);
}

const workIn = (frame: Frame) =>
  typeAndClick(
    () => frame.type('#note', 'hi'),
    () => frame.locator('#go').click(),
  );

test.each(Object.keys(FRAMES))('a %s frame is gated', async (name) => {
  await alone.open(FRAMES[name]?.() ?? '');
  await workIn(await frameWith('#go'));
});

test('a page rewritten by document.open is gated', async () => {
  const page = await alone.open('');
  await page.setContent(controls());
  await workIn(page.mainFrame());
});

test('a frame that may run no script is gated', async () => {
  const form = `<form method="post" action="${alone.site.url('effect/sent')}"><button>Send</button></form>`;
  await alone.open(`<iframe sandbox="allow-forms" srcdoc="${quoted(form)}"></iframe>`);
  await alone.page.waitForNetworkIdle({ idleTime: 100 });
  await alone.page.mouse.click(35, 28);
  await alone.approvals.next('"submit"');
  expect(await alone.effects()).toEqual([]);
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['sent']);
});

test("a card names the frame's origin and the tab's", async () => {
  const page = await alone.open(`<iframe src="${elsewhere(controls())}"></iframe>`);
  await (await frameWith('#go')).evaluate('go.click()');
  const { origin } = new URL(page.url());
  expect((await alone.approvals.next()).action.place).toMatchObject({
    origin: origin.replace('127.0.0.1', 'localhost'),
    topOrigin: origin,
  });
});

describe.each(['open', 'closed'])('a shadow root that is %s', (mode) => {
  const shadowed = (html: string) =>
    alone.open(`<div id="host"></div><script>
      window.root = host.attachShadow({ mode: '${mode}' });
      root.innerHTML = ${JSON.stringify(html)};
    </script>`);
  const inside = async (selector: string) =>
    (
      await alone.page.evaluateHandle(`root.querySelector('${selector}')`)
    ).asElement() as never as import('puppeteer').ElementHandle<HTMLInputElement>;

  test('is gated', async () => {
    await shadowed(controls());
    await typeAndClick(
      async () => (await inside('#note')).type('hi'),
      async () => (await inside('#go')).click(),
    );
  });

  test.each([
    [
      'submit',
      `<form onsubmit="effect('done'); return false"></form>`,
      `root.firstChild.requestSubmit()`,
    ],
    ['click', `<button onclick="effect('done')">Go</button>`, 'root.firstChild.click()'],
    [
      'select',
      `<select onchange="effect('done')"><option>a<option>b</select>`,
      `root.firstChild.value = 'b'; root.firstChild.dispatchEvent(new Event('change'))`,
    ],
    ['upload', `<input type="file" onchange="effect('done')">`, undefined],
  ])('holds a %s that no pointer made', async (kind, html, script) => {
    await shadowed(html);
    await (script
      ? alone.page.evaluate(script)
      : (await inside('input')).uploadFile(import.meta.filename));
    expect((await alone.approvals.next()).action.kind).toBe(kind);
    expect(await alone.effects()).toEqual([]);
    await alone.approvals.allow();
    await expect.poll(alone.effects).toEqual(['done']);
  });
});
