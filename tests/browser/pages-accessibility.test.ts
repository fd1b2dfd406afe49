import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import { launchChrome } from '../support/chrome';
import { startSite } from '../support/site';
import { tour } from '../support/tour';

test('no page has an axe-core violation or spills sideways, in either theme', async () => {
  const [chrome, site] = await Promise.all([launchChrome(), startSite()]);
  onTestFinished(async () => void (await Promise.all([chrome.close(), site.close()])));
  const faults: string[] = [];
  const visited: string[] = [];

  await tour(chrome.browser, site.url('compose.html'), 'en', async (name, page) => {
    visited.push(name);
    if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
    for (const theme of ['light', 'dark']) {
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: theme }]);
      // The themes differ in colour alone.
      const runOnly = theme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
      const { violations }: axe.AxeResults = await page.evaluate(
        (options) => Reflect.get(globalThis, 'axe').run(options),
        { runOnly, resultTypes: ['violations'] },
      );
      for (const { id, nodes } of violations)
        faults.push(`${name}, ${theme}: ${id} at ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
    }
    const spills = await page.$$eval('html, .card-body, .dialog-body', (all) =>
      all.some((each) => each.scrollWidth > each.clientWidth),
    );
    if (spills) faults.push(`${name} spills sideways`);
  });

  expect(faults).toEqual([]);
  expect(visited).toEqual(expect.arrayContaining(['card', 'popup', 'history', 'timeline']));
}, 240_000);
