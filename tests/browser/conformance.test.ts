import { describe, expect, test } from 'vitest';
import { isEssential, libraryConformance } from '../support/library-conformance';
import { follow, playwrightOn, puppeteerOn, throughRelay } from '../support/relayed';

const scene = throughRelay();

libraryConformance(scene, isEssential);

describe.each([
  {
    client: 'Playwright',
    async clicker(html: string) {
      const page = await playwrightOn(scene, html);
      return (timeout = 30_000) => page.click('#x', { timeout });
    },
  },
  {
    client: 'Puppeteer',
    async clicker(html: string) {
      const page = await puppeteerOn(scene, html);
      return (timeout = 30_000) => page.locator('#x').setTimeout(timeout).click();
    },
  },
])('$client, past its time-out', ({ clicker }) => {
  const html = `<button id="x" onclick="effect('done')">Water</button>`;

  test('a retry joins the open approval, and the click runs once', async () => {
    const click = await clicker(html);
    expect(await follow(click(2000)).told).toMatch(/Time(d )?out/i);
    const { id, action } = await scene.approvals.next();
    // The page sees the hover that comes with the retry's click.
    const tab = await scene.chrome.browser.waitForTarget((t) => t.url() === action.place.url);
    await (await tab.asPage()).evaluate(
      `addEventListener('mousemove', () => effect('hover'), { once: true })`,
    );
    const retry = follow(click());
    await expect.poll(scene.effects).toEqual(['hover']);
    await scene.person.allow();
    expect(await retry.told).toBe('done');
    await expect.poll(scene.effects).toEqual(['hover', 'done']);
    expect((await scene.records()).map((record) => record.id)).toEqual([id]);
  });

  test('a repeat of a click that was allowed too late says that it already ran', async () => {
    const click = await clicker(html);
    expect(await follow(click(2000)).told).toMatch(/Time(d )?out/i);
    await scene.approvals.allow();
    await expect.poll(scene.effects).toEqual(['done']);
    void follow(click(2000));
    await scene.person.card('already ran');
    expect(await scene.settledEffects()).toEqual(['done']);
  });
});
