import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import puppeteer from 'puppeteer';
import { expect, onTestFinished, test, vi } from 'vitest';
import { storeTrust } from '../../lib/host/trust-store';
import { fetchAfterTasks } from '../support/barrier';
import { startCountersign } from '../support/relay';
import { scratchFolder } from '../support/scratch';
import { startSite } from '../support/site';

test('an edit to a trusted file loosens nothing, in its run or the next', async () => {
  const site = await startSite();
  onTestFinished(site.close);
  const folder = scratchFolder();
  const [file, report] = [path.join(folder, 'countersign.json'), path.join(folder, 'report.md')];
  const rules = [{ verdict: 'allow', site: '127.0.0.1', kinds: ['click'] }];
  writeFileSync(file, JSON.stringify({ rules }));
  vi.stubEnv('XDG_CONFIG_HOME', folder);
  await storeTrust(file, readFileSync(file));
  vi.unstubAllEnvs();

  async function launch() {
    const flags = ['--headless', '--policy', file, '--report', report];
    const relay = await startCountersign(flags, { env: { XDG_CONFIG_HOME: folder } });
    onTestFinished(async () => void (await relay.stop()));
    const page = await (await puppeteer.connect({ browserWSEndpoint: relay.endpoint })).newPage();
    const click = async (name: string, host = '127.0.0.1') => {
      const url = site.page(`<button onclick="effect('${name}')">${name}</button>`);
      await page.goto(url.replace('127.0.0.1', host));
      await page.click('button');
    };
    const passBarrier = async () => {
      await page.goto(site.page(''));
      await page.evaluate(fetchAfterTasks(site.url('effect.js')));
    };
    return { relay, click, passBarrier };
  }

  const trusted = await launch();
  const consents = [{ effect: 'destroy', sites: ['127.0.0.1'], expires: '2099-01-01' }];
  writeFileSync(file, JSON.stringify({ rules, consents, blockedSites: ['localhost'] }));
  await trusted.click('Go');
  await expect(trusted.click('Delete')).rejects.toThrow('Parked:');
  await trusted.passBarrier();
  expect((await trusted.relay.stop()).stderr).not.toContain('untrusted');

  const edited = await launch();
  await expect(edited.click('Go')).rejects.toThrow('Parked:');
  await expect(edited.click('Delete')).rejects.toThrow('Parked:');
  await expect(edited.click('Go', 'localhost')).rejects.toThrow('is a blocked site');
  await edited.passBarrier();
  expect((await edited.relay.stop()).stderr).toContain(`${file} is untrusted`);
  expect(readFileSync(report, 'utf8')).toMatch(/untrusted|not trusted/);
  expect(site.hits.map(({ name }) => name)).toEqual(['Go']);
}, 120_000);
