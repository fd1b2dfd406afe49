import { expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { Approvals } from '../support/approvals';
import { EXTENSION_DIR, loadExtension } from '../support/chrome';
import { Extension } from '../support/extension';
import { until } from '../support/person';

const alone = extensionAlone();

test('a tab that was open while the extension was loaded anew is gated, and only once', async () => {
  const { browser } = alone.chrome;
  const page = await alone.open(`<button onclick="effect('done')">Go</button>`);
  await page.click('button');
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['done']);

  await alone.extension.page.close();
  await loadExtension(browser, EXTENSION_DIR);
  alone.extension = await Extension.open(browser);
  alone.approvals = new Approvals(alone.extension);
  await until('the new worker to know the tab', async () =>
    JSON.stringify(await alone.extension.request({ type: 'tabs' })).includes('webdriver')
      ? true
      : undefined,
  );

  await page.click('button');
  await alone.approvals.next();
  expect(await alone.effects()).toEqual(['done']);
  await alone.approvals.allow();
  await expect.poll(alone.effects).toEqual(['done', 'done']);
  expect((await alone.records()).map(({ outcome }) => outcome)).toEqual(['allowed', 'allowed']);
});
