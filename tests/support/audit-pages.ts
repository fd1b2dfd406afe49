import axe from 'axe-core';
import { expect, onTestFinished, vi } from 'vitest';
import { type Chrome, launchChrome } from './chrome';
import { startSite } from './site';
import { tour } from './tour';

export function launchIn(language: string): Promise<Chrome> {
  // Chrome on Linux takes its language from the environment, and elsewhere from the flag.
  vi.stubEnv('LANGUAGE', language);
  onTestFinished(() => void vi.unstubAllEnvs());
  return launchChrome({ args: [`--lang=${language}`] });
}

/** Fails if a page has an axe-core violation or spills sideways, in either theme. */
export async function auditPages(language: string): Promise<void> {
  const [chrome, site] = await Promise.all([launchIn(language), startSite()]);
  onTestFinished(async () => void (await Promise.all([chrome.close(), site.close()])));
  const faults: string[] = [];
  const visited: string[] = [];

  await tour(chrome.browser, site.url('compose.html'), language, async (name, page) => {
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
}
