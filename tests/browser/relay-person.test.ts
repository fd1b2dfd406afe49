import { afterAll, describe, expect, test } from 'vitest';
import { type Desktop, skipsDesktop, startDesktop } from '../support/desktop';
import { follow, puppeteerOn, throughRelay } from '../support/relayed';

describe.skipIf(skipsDesktop)('under the relay, with a real mouse and keyboard', () => {
  let desktop: Desktop;
  afterAll(() => desktop.close());
  const scene = throughRelay(async () => {
    desktop = await startDesktop();
    return { display: desktop.display };
  });

  test("the person uses the agent's tab with no prompt, also while its click waits", async () => {
    const page = await puppeteerOn(
      scene,
      `<input id="note"><button id="mine" onclick="effect('mine', note.value)">Mine</button>
       <p style="margin-top:200px"><button id="theirs" onclick="effect('theirs')">Theirs</button>`,
    );
    expect(await page.evaluate('navigator.webdriver')).toBe(true);
    await desktop.click(page, '#note');
    await desktop.type('fern');
    await desktop.click(page, '#mine');
    await expect.poll(() => scene.site.hits).toMatchObject([{ name: 'mine', body: 'fern' }]);

    const clicking = follow(page.click('#theirs'));
    await scene.person.card('Theirs');
    await desktop.click(page, '#mine');
    await expect.poll(scene.effects).toEqual(['mine', 'mine']);
    await scene.approvals.allow();
    expect(await clicking.told).toBe('done');

    await page.browser().disconnect();
    const theirs = await scene.chrome.browser.waitForTarget((t) => t.url() === page.url());
    await desktop.click(await theirs.asPage(), '#mine');
    await expect.poll(scene.effects).toEqual(['mine', 'mine', 'theirs', 'mine']);
    expect(await scene.records()).toHaveLength(1);
  });
});
