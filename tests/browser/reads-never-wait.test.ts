import { expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';

// Chrome can lose a scroll that is asked for as the animation of the last one ends.
const alone = extensionAlone({ showScrollbars: true, args: ['--disable-smooth-scrolling'] });

test('reading, hovering, scrolling and screenshots pass, also under an open approval', async () => {
  const page = await alone.open(`<button id="x" onmouseover="window.hovered = true">Go</button>
    <button id="held">Held</button><div style="height:20000px"></div>`);
  const scrolled = () => page.evaluate(() => scrollY);
  const scrolls = async (how: () => Promise<unknown>) => {
    const before = await scrolled();
    await how();
    await expect.poll(scrolled).toBeGreaterThan(before);
  };
  await page.click('#held');
  await alone.approvals.next();

  await page.hover('#x');
  expect(await page.evaluate('window.hovered')).toBe(true);
  await scrolls(() => page.mouse.wheel({ deltaY: 200 }));
  for (const key of ['PageDown', 'ArrowDown', 'Space'] as const)
    await scrolls(() => page.keyboard.press(key));
  await scrolls(() => page.evaluate('scrollBy(0, 100)'));
  const [x, y] = await page.evaluate(() => [innerWidth - 7, innerHeight - 60] as const);
  await scrolls(() => page.mouse.click(x, y));
  await page.keyboard.press('Tab');
  expect((await page.screenshot()).length).toBeGreaterThan(0);

  await alone.approvals.refuse('Only looking');
  expect(await alone.approvals.open()).toEqual([]);
  expect((await alone.records()).map(({ outcome }) => outcome)).toEqual(['refused']);
});

test("the notice shows in the agent's snapshot, even under a modal dialog, and takes no pointer events", async () => {
  const page = await alone.open(
    '<dialog id="d"><button>OK</button></dialog><script>d.showModal()</script>',
  );
  await page.click('button');
  await alone.notice('waiting');
  expect(JSON.stringify(await page.accessibility.snapshot())).toContain('waiting');
  expect(await page.$eval('[role=alert]', (notice) => getComputedStyle(notice).pointerEvents)).toBe(
    'none',
  );
  expect((await alone.approvals.allow()).outcome).toBe('allowed');
  await expect.poll(() => page.evaluate(() => document.activeElement?.textContent)).toBe('OK');
});
