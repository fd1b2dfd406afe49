import { appendFileSync, cpSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import puppeteer from 'puppeteer';
import { expect, onTestFinished, test } from 'vitest';
import { launchChrome } from '../support/chrome';
import { Extension } from '../support/extension';
import { startCountersign } from '../support/relay';
import { scratchFolder } from '../support/scratch';
import { startSite } from '../support/site';

const ROOT = path.resolve(import.meta.dirname, '../..');

test('a lasting profile runs a rebuilt extension, and keeps its records', async () => {
  const site = await startSite();
  onTestFinished(site.close);
  const [copy, profile] = [scratchFolder(), scratchFolder()];
  for (const name of ['dist', 'package.json']) {
    cpSync(path.join(ROOT, name), path.join(copy, name), { recursive: true });
  }
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(copy, 'node_modules'));

  for (const build of ['first', 'second']) {
    const greeting = `\n;fetch('${site.url(`effect/${build}`)}');`;
    appendFileSync(path.join(copy, 'dist/chrome-mv3/background.js'), greeting);
    const relay = await startCountersign(['--headless', '--profile', profile, '--agent', build], {
      cli: path.join(copy, 'dist/cli.js'),
    });
    onTestFinished(async () => void (await relay.stop()));
    await expect.poll(() => site.hits.map(({ name }) => name)).toContain(build);
    const page = await (await puppeteer.connect({ browserWSEndpoint: relay.endpoint })).newPage();
    await page.goto(site.page('<button>Send</button>'));
    await expect(page.click('button')).rejects.toThrow('Parked:');
    await relay.stop();
  }

  const chrome = await launchChrome({ profile });
  onTestFinished(chrome.close);
  const records = await (await Extension.open(chrome.browser)).records();
  expect(records.map(({ session }) => session.agent)).toEqual(['first', 'second']);
}, 180_000);
