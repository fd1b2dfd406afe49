import puppeteer from 'puppeteer';
import { expect, onTestFinished, test } from 'vitest';
import { launchChrome } from '../support/chrome';
import { skipsDesktop, startDesktop } from '../support/desktop';
import { Extension } from '../support/extension';
import { spawnCli, startCountersign } from '../support/relay';
import { scratchFolder } from '../support/scratch';
import { startSite } from '../support/site';

test.skipIf(skipsDesktop)(
  'session cookies, rules and history outlast sign-in and the runs around it',
  async () => {
    const [desktop, site] = await Promise.all([startDesktop(), startSite()]);
    onTestFinished(desktop.close);
    onTestFinished(site.close);
    const profile = scratchFolder();
    const withExtension = async <T>(use: (extension: Extension) => Promise<T>) => {
      const chrome = await launchChrome({ profile });
      return use(await Extension.open(chrome.browser)).finally(chrome.close);
    };
    /** Gives the cookies that the run began with. */
    const run = async (cookie: string) => {
      const relay = await startCountersign(['--headless', '--profile', profile]);
      onTestFinished(async () => void (await relay.stop()));
      const browser = await puppeteer.connect({ browserWSEndpoint: relay.endpoint });
      expect((await browser.pages()).map((page) => page.url())).toEqual(['about:blank']);
      const page = await browser.newPage();
      const url = site.page(`<button>Send</button><script>document.cookie = '${cookie}'</script>`);
      await page.goto(url);
      await expect(page.click('button')).rejects.toThrow('Parked:');
      await relay.stop();
      return site.requests.find(({ path }) => url.endsWith(path))?.headers.cookie;
    };

    await withExtension((extension) => extension.addRule({ verdict: 'deny', site: 'example.com' }));
    await run('first=1');
    const url = site.page(`<script>
    effect('opened', JSON.stringify([navigator.webdriver, document.cookie]));
    document.cookie = 'visit=42x';
    effect('in');
  </script>`);
    const signIn = await spawnCli(['sign-in', url.replace('http://', ''), '--profile', profile], {
      env: { DISPLAY: desktop.display },
    });
    onTestFinished(async () => void (await signIn.stop()));
    await expect.poll(() => site.hits.map(({ name }) => name), { timeout: 40_000 }).toContain('in');
    expect(site.hits.find(({ name }) => name === 'opened')?.body).toBe('[false,"first=1"]');
    expect(await signIn.stop()).toMatchObject({ code: 0 });

    expect(await run('second=2')).toBe('first=1; visit=42x');
    await withExtension(async (extension) => {
      expect((await extension.overview()).rules).toHaveLength(1);
      const parked = (await extension.records()).filter(({ outcome }) => outcome === 'parked');
      expect(parked).toHaveLength(2);
    });
  },
  180_000,
);
