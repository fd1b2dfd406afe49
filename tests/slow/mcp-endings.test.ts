// Whatever ends while a call waits for the person, nothing runs and the record says why.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Desktop, skipsDesktop, startDesktop } from '../support/desktop';
import { browsersOn, childrenOf, type McpHost, startHost } from '../support/mcp';
import { type RealServer, SERVERS } from '../support/mcp-servers';
import { isAlive, processesWith } from '../support/processes';
import { runCli } from '../support/relay';
import { scratchFolder } from '../support/scratch';
import { type Site, startSite } from '../support/site';

describe.skipIf(skipsDesktop)(
  'with a browser of its own, on a screen',
  { timeout: 120_000 },
  () => {
    let site: Site;
    let desktop: Desktop;
    beforeAll(async () => {
      [site, desktop] = await Promise.all([startSite(), startDesktop()]);
    });
    afterAll(() => Promise.all([site.close(), desktop.close()]));

    async function hostOf({ words }: RealServer) {
      const folder = scratchFolder();
      const report = path.join(folder, 'report.md');
      const { display } = desktop;
      const host = await startHost(['--report', report, ...words], { folder, display });
      onTestFinished(host.close);
      return { host, report };
    }

    async function waitingClick(host: McpHost, server: RealServer) {
      const driver = server.drive(host);
      await driver.open(site.url('mcp.html'));
      const progress: unknown[] = [];
      const told = host.call(...driver.click('Ping'), {
        onprogress: ({ message }) => progress.push(message),
      });
      told.catch(() => undefined);
      await expect.poll(() => progress[0]).toContain('Ping');
      return { told };
    }

    test.each(SERVERS)('$title: a crash of it or of the browser ends the wait', async (server) => {
      const { host } = await hostOf(server);
      const crashes = [
        [
          () => childrenOf(host.pid).filter(({ keeps }) => !keeps),
          'The wrapped MCP server stopped',
        ],
        [() => browsersOn(host), 'The browser closed or crashed'],
      ] as const;
      for (const [victims, cause] of crashes) {
        const { told } = await waitingClick(host, server);
        for (const { pid } of victims()) process.kill(pid, 'SIGKILL');
        expect(await told).toMatchObject({
          isError: true,
          text: expect.stringMatching(`^${cause}`),
        });
        expect((await told).text).toContain('Not done:\n- Click the button “Ping”');
      }
      await waitingClick(host, server);
      expect(site.hits).toEqual([]);
      expect(host.errors).toEqual([]);
    });

    const [playwright] = SERVERS as [RealServer];

    test.each(['SIGINT', 'SIGTERM'])('%s withdraws it, and writes the report', async (signal) => {
      const { host, report } = await hostOf(playwright);
      const { told } = await waitingClick(host, playwright);
      const started = childrenOf(host.pid).map(({ pid }) => pid);
      process.kill(host.pid, signal);
      expect((await told).text).toMatch(/^Withdrawn: /);
      await expect.poll(() => isAlive(host.pid)).toBe(false);
      expect(await readFile(report, 'utf8')).toMatch(/Otherwise not done[\s\S]*Ping.*withdrawn/i);
      expect(processesWith(host.profile)).toEqual([]);
      await expect.poll(() => started.filter(isAlive)).toEqual([]);
      expect(site.hits).toEqual([]);
    });

    test('a kill of the wrapper leaves no process, and a report that says so', async () => {
      const { host } = await hostOf(playwright);
      await waitingClick(host, playwright);
      const started = childrenOf(host.pid).map(({ pid }) => pid);
      process.kill(host.pid, 'SIGKILL');
      await expect.poll(() => started.filter(isAlive)).toEqual([]);
      expect(processesWith(host.profile)).toEqual([]);
      expect((await runCli(['report', '--profile', host.profile])).stdout).toContain('killed');
      expect(site.hits).toEqual([]);
    });
  },
);
