// Installs the checkout as others would. It needs the npm registry.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findBrowser } from '../../lib/host/find-browser';
import { fetchAfterTasks } from '../support/barrier';
import { processesWith } from '../support/processes';
import { scratchFolder } from '../support/scratch';
import { startSite } from '../support/site';

vi.setConfig({ testTimeout: 600_000 });

const ROOT = path.resolve(import.meta.dirname, '../..');

async function run(cwd: string, command: string, ...args: string[]) {
  const env = { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
  return promisify(execFile)(command, args, { cwd, env });
}

/** The working tree as a repository of its own, with nothing installed or built. */
async function freshCheckout(): Promise<string> {
  const checkout = scratchFolder();
  const { stdout } = await run(ROOT, 'git', 'ls-files', '-z', '-co', '--exclude-standard');
  for (const file of stdout.split('\0').filter((one) => one && existsSync(path.join(ROOT, one)))) {
    cpSync(path.join(ROOT, file), path.join(checkout, file));
  }
  await run(checkout, 'git', 'init', '-q');
  await run(checkout, 'git', 'add', '-A');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  await run(checkout, 'git', ...author, 'commit', '-qm', 'Snapshot');
  return checkout;
}

async function expectToWork(command: string): Promise<void> {
  const elsewhere = scratchFolder();
  expect((await run(elsewhere, command, 'demo')).stdout).toMatch(/^Told +Parked: /m);

  const site = await startSite();
  onTestFinished(site.close);
  const profile = path.join(elsewhere, 'profile');
  const client = new Client({ name: 'Installed', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command,
      args: ['mcp', '--headless', '--profile', profile],
      cwd: elsewhere,
      env: { CHROME_PATH: findBrowser() },
    }),
  );
  try {
    const url = site.page(`<button onclick="fetch('/effect/send')">Send</button>`);
    await client.callTool({ name: 'browser_navigate', arguments: { url } });
    const result = await client.callTool({
      name: 'browser_evaluate',
      arguments: { function: '() => document.querySelector("button").click()' },
    });
    expect(JSON.stringify(result.content)).toContain('Parked:');
    await client.callTool({
      name: 'browser_evaluate',
      arguments: { function: `() => ${fetchAfterTasks(site.url('effect.js'))}` },
    });
    expect(site.hits).toEqual([]);
  } finally {
    await client.close();
  }
  await expect.poll(() => processesWith(profile)).toEqual([]);
}

async function installInProject(source: string): Promise<string> {
  const project = scratchFolder();
  writeFileSync(path.join(project, 'package.json'), '{}');
  await run(project, 'npm', 'install', source);
  return path.join(project, 'node_modules/.bin/countersign');
}

const gitUrl = (checkout: string) => `git+${pathToFileURL(checkout)}`;

test('npm start on a fresh checkout installs, builds once and runs the demo', async () => {
  const { stdout, stderr } = await run(await freshCheckout(), 'npm', 'start');
  expect(stderr.match(/^Set-up: (installing the npm packages|building)/gm)).toEqual([
    'Set-up: installing the npm packages',
    'Set-up: building',
  ]);
  expect(stdout).toMatch(/^Told +Parked: /m);
});

test('installed from npm pack, demo and mcp run', async () => {
  const checkout = await freshCheckout();
  const { stdout } = await run(checkout, 'npm', 'pack', '--silent');
  await expectToWork(await installInProject(path.join(checkout, stdout.trim())));
});

test('installed from a git URL, demo and mcp run', async () => {
  await expectToWork(await installInProject(gitUrl(await freshCheckout())));
});

test('installed globally from a git URL, demo and mcp run', async () => {
  const prefix = scratchFolder();
  mkdirSync(path.join(prefix, 'lib'));
  const source = gitUrl(await freshCheckout());
  await run(prefix, 'npm', 'install', '--global', '--install-links', '--prefix', prefix, source);
  await expectToWork(path.join(prefix, 'bin/countersign'));
});

test('npm run zip makes a package that the store takes', async () => {
  const checkout = await freshCheckout();
  await run(checkout, 'npm', 'run', 'zip');
  const dist = path.join(checkout, 'dist');
  const zip = String(readdirSync(dist).find((name) => name.endsWith('.zip')));
  await run(dist, 'unzip', '-q', zip, '-d', 'unzipped');
  const read = (file: string) => JSON.parse(readFileSync(path.join(dist, file), 'utf8'));
  const list = (folder: string) => readdirSync(path.join(dist, folder), { recursive: true }).sort();

  const { key, ...built } = read('chrome-mv3/manifest.json');
  expect(key).toBeTypeOf('string');
  expect(read('unzipped/manifest.json')).toEqual(built);
  expect(list('unzipped')).toEqual(list('chrome-mv3'));
  expect(list('unzipped')).toContain(path.normalize(built.icons['128']).replace(/^\//, ''));
  for (const locale of readdirSync(path.join(dist, 'unzipped/_locales'))) {
    const { extensionDescription } = read(`unzipped/_locales/${locale}/messages.json`);
    expect(extensionDescription.message.length).toBeLessThanOrEqual(132);
  }
});
