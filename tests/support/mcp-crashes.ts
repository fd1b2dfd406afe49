import { expect, onTestFinished } from 'vitest';
import { browsersOn, childrenOf, startHost } from './mcp';
import type { RealServer } from './mcp-servers';
import { scratchFolder } from './scratch';
import { startSite } from './site';

/** Kills the server, then the browser, each during a call of an unattended run. */
export async function checkCrashesCostOneCall(server: RealServer): Promise<void> {
  const site = await startSite();
  onTestFinished(site.close);
  const host = await startHost(['--headless', ...server.words], { folder: scratchFolder() });
  onTestFinished(host.close);
  const crashes = [
    [() => childrenOf(host.pid).filter(({ keeps }) => !keeps), 'The wrapped MCP server stopped'],
    [() => browsersOn(host), 'The browser closed or crashed'],
  ] as const;
  for (const [victims, cause] of crashes) {
    const driver = server.drive(host);
    await driver.open(site.url('mcp.html'));
    site.hits.length = 0;
    const call = host.call(...driver.evaluate(`() => new Promise(() => fetch('/effect/began'))`));
    await expect.poll(() => site.hits).toHaveLength(1);
    for (const { pid } of victims()) process.kill(pid, 'SIGKILL');
    expect(await call).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
  }
  expect((await server.drive(host).open(site.url('mcp.html'))).text).toContain('Orders');
}
