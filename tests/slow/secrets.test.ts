import { describe, expect, onTestFinished, test } from 'vitest';
import { MASK } from '../../lib/model/secrets';
import { takeDump } from '../support/database-dump';
import {
  connectPuppeteer,
  follow,
  playwrightOn,
  puppeteerOn,
  throughRelay,
} from '../support/relayed';
import { PASSWORD, personsTab, SIGN_IN, TRACE } from '../support/secrets';

const scene = throughRelay();
const theirs = (page: { url(): string }) => personsTab(scene.chrome.browser, page.url());
const kept = async () =>
  JSON.stringify([
    await scene.extension.page.evaluate(takeDump, 'countersign'),
    scene.relay.output,
  ]);

async function revealed(): Promise<string> {
  const { id, revision } = await scene.approvals.next();
  return JSON.stringify(await scene.extension.request({ type: 'reveal', id, revision }));
}

describe('what the person types', () => {
  test('is masked in each way that Puppeteer reads it', async () => {
    const page = await puppeteerOn(scene, SIGN_IN);
    const person = await theirs(page);
    await person.type('#pw', PASSWORD);
    const [request] = await Promise.all([
      page.waitForRequest(scene.site.url('effect/api')),
      person.click('#api'),
    ]);
    const session = await page.createCDPSession();
    const logged = new Promise((resolve) => page.once('console', (line) => resolve(line.text())));
    await person.evaluate('console.log(pw.value); pw.type = "text"');
    const read = [
      await page.evaluate('pw.value'),
      await page.evaluate('JSON.stringify([...new FormData(pw.form)])'),
      await page.accessibility.snapshot(),
      await page.content(),
      await session.send('DOMSnapshot.captureSnapshot', { computedStyles: [] }),
      await session.send('DOM.getDocument', { depth: -1, pierce: true }),
      await request.fetchPostData(),
      await logged,
    ].map((each) => JSON.stringify(each));
    for (const text of read) expect(text).toContain(MASK);
    expect(read.join()).not.toMatch(TRACE);
    const { data } = await session.send('Page.captureSnapshot');
    expect(data).not.toMatch(TRACE);
    expect(scene.site.hits).toMatchObject([{ body: JSON.stringify({ p: PASSWORD }) }]);
  });

  test('is masked for an agent that comes later, and on the next page', async () => {
    const person = await scene.chrome.browser.newPage();
    const next = scene.site.page('<p id="kept"></p><script>kept.append(sessionStorage.p)</script>');
    await person.goto(
      scene.site.page('<input type="password" oninput="sessionStorage.p = value">'),
    );
    await person.type('input', 'earlier-Pass9');
    await person.goto(next);
    const browser = await connectPuppeteer(scene);
    onTestFinished(() => browser.disconnect());
    const page = await personsTab(browser, next);
    expect(await page.evaluate('kept.textContent')).toBe(MASK);
  });

  test('in a tab that they have taken is masked once they give it back', async () => {
    const page = await playwrightOn(scene, SIGN_IN);
    const person = await theirs(page);
    const { tabId } = await scene.extension.tab(page.url());
    await scene.extension.request({ type: 'take-over', tabId, on: true });
    await person.goto(scene.site.page(SIGN_IN.replace('method="post"', '')));
    await person.type('#pw', 'while-Taken6');
    await Promise.all([person.waitForNavigation(), person.click('#go')]);
    await scene.extension.request({ type: 'take-over', tabId, on: false });
    await page.waitForURL(/effect/);
    expect(await page.evaluate('location.search')).toContain(`f7=${MASK}`);
    expect(page.url()).not.toContain('Taken6');
  });

  test('on a blocked site is not known, so that no mask can confirm a guess', async () => {
    await scene.extension.changeSettings({ blockedSites: ['localhost'] });
    onTestFinished(() => scene.extension.changeSettings({ blockedSites: [] }));
    const page = await playwrightOn(scene, '');
    const person = await scene.chrome.browser.newPage();
    await person.goto(scene.site.page(SIGN_IN).replace('127.0.0.1', 'localhost'));
    await person.type('#pw', '60417');
    await person.goto(scene.site.page(SIGN_IN));
    await person.type('#pw', '60418');
    await expect.poll(() => page.evaluate('["60417", "60418"]')).toEqual(['60417', MASK]);
  });

  test('by a password manager is masked, and what the agent’s script sets is not', async () => {
    const page = await puppeteerOn(scene, SIGN_IN);
    const fill = (text: string) =>
      `pw.value = '${text}'; pw.dispatchEvent(new Event('input', { bubbles: true }))`;
    const manager = await (await theirs(page)).createCDPSession();
    const { frameTree } = await manager.send('Page.getFrameTree');
    const world = await manager.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
    await page.evaluate('1');
    const contextId = world.executionContextId;
    await manager.send('Runtime.evaluate', { contextId, expression: fill('from-Vault7') });
    await scene.approvals.allow('Password');
    await expect.poll(() => page.evaluate('[pw.value, copy.value]')).toEqual([MASK, MASK]);

    await Promise.all([page.evaluate(fill('by-Script8')), scene.approvals.allow('Password')]);
    expect(await page.evaluate('pw.value')).toBe('by-Script8');
  });

  test('stays masked after the worker has died', async () => {
    const page = await puppeteerOn(
      scene,
      `${SIGN_IN}<script>onchange = () => pw.remove()</script>`,
    );
    const person = await theirs(page);
    await person.type('#pw', 'outlives-Worker3');
    await person.click('#note');
    await scene.extension.killWorker();
    await scene.extension.overview();
    await expect.poll(() => page.evaluate('copy.value')).toBe(MASK);
    const clicking = follow(page.click('#go'));
    await scene.approvals.allow('Continue');
    expect(await clicking.told).toBe('done');
    expect(await kept()).not.toContain('Worker3');
  });

  test('reaches the site whole through a client that intercepts requests', async () => {
    const page = await playwrightOn(scene, SIGN_IN);
    const seen: unknown[] = [];
    await page.route('**/effect/*', (route) => {
      seen.push(route.request().postData());
      return route.continue();
    });
    const person = await theirs(page);
    await person.type('#pw', PASSWORD);
    await person.click('#api');
    await expect
      .poll(() => scene.site.hits)
      .toMatchObject([{ body: JSON.stringify({ p: PASSWORD }) }]);
    expect(seen).toEqual([JSON.stringify({ p: MASK })]);
  });

  test('into six boxes is masked in each', async () => {
    const page = await playwrightOn(scene, BOXES);
    await (await theirs(page)).type('input', '739154');
    expect(await page.evaluate(CODE)).toBe(MASK);
    expect(await page.locator('form').ariaSnapshot()).not.toMatch(/: "?\d/);
    const person = await puppeteerOn(scene, BOXES);
    await (await theirs(person)).type('input', '846203');
    expect(JSON.stringify(await person.accessibility.snapshot())).not.toMatch(/"value":"\d"/);
  });

  test.each(['admin', 'button', 'value', 'password', '123'])(
    'leaves the page and the client working when it is %j',
    async (word) => {
      const page = await playwrightOn(
        scene,
        `<input type="password"><p>Ask the admin about order 123</p>
         <button onclick="effect('go')">Open the value of this object</button>`,
      );
      await (await theirs(page)).type('input', word);
      expect(await page.inputValue('input')).toBe(MASK);
      expect(await page.evaluate('({ value: 1, object: [2] })')).toEqual({ value: 1, object: [2] });
      const snapshot = await page.locator('body').ariaSnapshot();
      expect(snapshot).toContain('Ask the admin about order 123');
      expect(snapshot).toContain('button "Open the value of this object"');
      const clicking = follow(page.getByRole('button').click());
      await scene.approvals.allow('Open the value of this object');
      expect(await clicking.told).toBe('done');
      await expect.poll(scene.effects).toEqual(['go']);
    },
  );
});

const BOXES = `<form oninput="event.target.nextElementSibling?.focus()">
  ${'<input maxlength="1" aria-label="Digit">'.repeat(6)}</form>`;
const CODE = '[...document.querySelectorAll("input")].map((box) => box.value).join("")';

describe('what the agent types', () => {
  test.each([
    ['<label>Mot de passe <input></label>', 'soleil-levant'],
    ['<label>Cryptogramme <input></label>', '739'],
    ['<input style="-webkit-text-security: disc">', 'dotted-words'],
  ])('into %s is masked until the person reveals it', async (html, text) => {
    const page = await playwrightOn(scene, html);
    const filling = follow(page.fill('input', text));
    expect((await scene.approvals.next()).action).toMatchObject({ text: { text: MASK } });
    expect(await revealed()).toContain(`"${text}"`);
    const record = await scene.approvals.allow();
    expect(await filling.told).toBe('done');
    expect(JSON.stringify(record.action)).not.toContain(`"${text}"`);
    // It is the agent's own, so it can check its work.
    expect(await page.inputValue('input')).toBe(text);
  });

  test('into six boxes is masked, and each gets its digit', async () => {
    const page = await puppeteerOn(scene, BOXES);
    const typing = follow(page.type('input', '582047').then(() => page.evaluate('1')));
    while (!typing.isOver) {
      if ((await scene.approvals.open()).length) await scene.approvals.allow();
    }
    expect(await page.evaluate(CODE)).toBe('582047');
    const actions = JSON.stringify((await scene.records()).map(({ action }) => action));
    expect(actions).toContain(MASK);
    expect(actions).not.toMatch(/"\d+"/);
  });

  test('is masked in the hidden field that the page copies it to, and in a script’s request', async () => {
    const page = await playwrightOn(scene, SIGN_IN);
    await Promise.all([page.fill('#pw', 'agents-Own5'), scene.approvals.allow()]);
    const posting = follow(
      page.evaluate('fetch("/effect/x", { method: "POST", body: "a=" + copy.value })'),
    );
    expect(JSON.stringify(await scene.approvals.next('/effect/x'))).not.toContain('Own5');
    expect(await revealed()).toContain('agents-Own5');
    await scene.approvals.refuse('Not this one');
    await posting.told;
    await Promise.all([page.click('#go'), scene.approvals.allow('f7')]);
    await expect.poll(() => scene.site.hits.at(-1)?.body).toContain('f7=agents-Own5');
    await page.goto(`${scene.site.page('')}?q=agents-Own5`);
    await expect.poll(kept).toContain(`?q=${MASK}`);
    expect(await kept()).not.toContain('Own5');
  });

  test('into "Map pin" is shown, and the reason comes as written', async () => {
    const page = await playwrightOn(scene, '<label>Map pin <input name="pin"></label>');
    const filling = follow(page.fill('input', 'North gate'));
    const reason = 'Call it sk-north-gate-entrance-2';
    await scene.approvals.refuse(reason, 'North gate');
    expect(await filling.told).toContain(reason);
  });
});

test('a token in the page’s address is masked', async () => {
  const page = await playwrightOn(scene, '');
  await page.goto(`${scene.site.page('<button>Go on</button>')}?reset_token=9f86d081884c`);
  const [, record] = await Promise.all([page.click('button'), scene.approvals.allow('Go on')]);
  expect(record.action.place.url).toContain(`reset_token=${MASK}`);
  expect(await kept()).not.toContain('9f86d081884c');
});
