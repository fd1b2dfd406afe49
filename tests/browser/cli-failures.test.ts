// Each thing that stops a launch gets a message that names it, and exit code 1.
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { processesWith } from '../support/processes';
import { runCli, spawnCli } from '../support/relay';
import { scratchFolder } from '../support/scratch';

function fakeBrowser(script: string): string {
  const file = path.join(scratchFolder(), 'browser');
  writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return file;
}

async function failure(args: string[], CHROME_PATH: string): Promise<string> {
  const { code, stdout, stderr } = await runCli(args, { env: { CHROME_PATH } });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}

async function failureBeforeLaunch(...args: string[]): Promise<string> {
  const browser = fakeBrowser('touch "$0.ran"');
  const stderr = await failure(args, browser);
  expect(existsSync(`${browser}.ran`)).toBe(false);
  return stderr;
}

/** A port with a server that is not Chrome, and hangs up. */
async function busyPort(): Promise<number> {
  const server = createServer((request) => request.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

test('no display, without --headless', async () => {
  expect(await failureBeforeLaunch('start')).toMatch(/no display.*--headless/);
});

test('a busy port', async () => {
  const port = String(await busyPort());
  expect(await failureBeforeLaunch('start', '--headless', '--port', port)).toContain(
    `Port ${port} is already in use`,
  );
});

test('an invalid policy', async () => {
  const policy = path.join(scratchFolder(), 'policy.json');
  writeFileSync(policy, '{\n"rulez": []}');
  expect(await failureBeforeLaunch('start', '--headless', '--policy', policy)).toMatch(
    /policy\.json[\s\S]*rulez/,
  );
});

test('a report that could not be written', async () => {
  expect(await failureBeforeLaunch('start', '--headless', '--report', scratchFolder())).toContain(
    'Cannot write the report',
  );
});

test('a --connect URL with no Chrome behind it', async () => {
  const url = `ws://127.0.0.1:${await busyPort()}/devtools/browser/gone`;
  expect(await failureBeforeLaunch('start', '--connect', url)).toContain(
    `Cannot connect to Chrome at ${url}`,
  );
});

test('a wrong CHROME_PATH', async () => {
  const absent = path.join(scratchFolder(), 'chrome');
  expect(await failure(['start', '--headless'], absent)).toContain(`CHROME_PATH: ${absent}`);
});

test('a browser that cannot start, in its own words', async () => {
  const browser = fakeBrowser('echo "libnss3.so: cannot open" >&2; exit 127');
  expect(await failure(['start', '--headless'], browser)).toContain(
    'exited with code 127.\nlibnss3.so: cannot open',
  );
});

test('a report for a profile with no run', async () => {
  expect(await failureBeforeLaunch('report')).toContain('There is no report');
});

test('Ctrl-C while the browser starts leaves no process', async () => {
  const browser = fakeBrowser('cat <&3 >/dev/null');
  const running = await spawnCli(['start', '--headless'], { env: { CHROME_PATH: browser } });
  await expect.poll(() => processesWith(browser)).not.toEqual([]);
  expect(await running.stop('SIGINT')).toEqual({ code: 130, stdout: '', stderr: '' });
  expect(processesWith(browser)).toEqual([]);
});
