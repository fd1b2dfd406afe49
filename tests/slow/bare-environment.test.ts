// Starts the installed command as a desktop MCP host does. Installing needs the npm registry.
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../lib/host/find-browser';
import { skipsDesktop, startDesktop } from '../support/desktop';
import { processesWith } from '../support/processes';
import { scratchFolder } from '../support/scratch';
import { startSite } from '../support/site';

const ROOT = path.resolve(import.meta.dirname, '../..');
const isLinux = process.platform === 'linux';
let prefix: string;

beforeAll(async () => {
  prefix = mkdtempSync(path.join(tmpdir(), 'countersign-test-'));
  const source = path.join(prefix, 'source');
  cpSync(path.join(ROOT, 'dist'), path.join(source, 'dist'), { recursive: true });
  // Without its scripts, so that npm takes this build.
  const manifest = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  writeFileSync(path.join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  await promisify(execFile)('npm', [
    'install',
    '--global',
    '--install-links',
    '--prefix',
    prefix,
    source,
  ]);
}, 300_000);
afterAll(() => rmSync(prefix, { recursive: true, force: true }));

/** `env -i` drops even the few variables that the SDK passes on. */
async function navigateWith(variables: Record<string, string>, url: string) {
  const home = scratchFolder();
  const env = {
    HOME: home,
    PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
    CHROME_PATH: findBrowser(),
    ...variables,
  };
  const transport = new StdioClientTransport({
    command: '/usr/bin/env',
    args: [
      '-i',
      ...Object.entries(env).map((pair) => pair.join('=')),
      path.join(prefix, 'bin/countersign'),
      'mcp',
    ],
    cwd: '/',
    stderr: 'pipe',
  });
  const stderr = text(transport.stderr as Readable);
  const client = new Client({ name: 'Desktop', version: '1' });
  await client.connect(transport);
  const result = await client
    .callTool({ name: 'browser_navigate', arguments: { url } })
    .finally(() => client.close());
  await expect.poll(() => processesWith(home)).toEqual([]);
  return {
    isError: Boolean(result.isError),
    told: JSON.stringify(result.content),
    stderr: await stderr,
  };
}

test.skipIf(!isLinux)('with no display, a call says which variables to add', async () => {
  const { isError, told } = await navigateWith({}, 'about:blank');
  expect(isError).toBe(true);
  expect(told).toMatch(/no display.*DISPLAY and XAUTHORITY.*DBUS_SESSION_BUS_ADDRESS/);
});

test.skipIf(!isLinux || skipsDesktop)(
  'with DISPLAY added it works, and names what the keyring lacks',
  async () => {
    const [desktop, site] = await Promise.all([startDesktop(), startSite()]);
    onTestFinished(desktop.close);
    onTestFinished(site.close);
    const { isError, told, stderr } = await navigateWith(
      { DISPLAY: desktop.display },
      site.url('effect/opened'),
    );
    expect(isError, told).toBe(false);
    expect(site.hits.map(({ name }) => name)).toEqual(['opened']);
    expect(stderr).toContain('Add DBUS_SESSION_BUS_ADDRESS and XDG_CURRENT_DESKTOP');
  },
);
