import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { hostname } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkLock } from '../../../lib/host/profile-lock';
import { scratchFolder } from '../../support/scratch';

/** The lock names a process that lives and is no browser: this one. */
function lockedProfile(host = hostname()): string {
  const profile = scratchFolder();
  symlinkSync(`${host}-${process.pid}`, path.join(profile, 'SingletonLock'));
  return profile;
}

test('a lock whose number now belongs to another program is removed', async () => {
  const profile = lockedProfile();
  await checkLock(profile);
  expect(readdirSync(profile)).toEqual([]);
});

test('a lock holds while its socket answers', async () => {
  const profile = lockedProfile();
  const server = createServer((socket) => socket.end());
  onTestFinished(() => void server.close());
  await once(server.listen(path.join(profile, 's')), 'listening');
  symlinkSync(path.join(profile, 's'), path.join(profile, 'SingletonSocket'));
  await expect(checkLock(profile)).rejects.toThrow('in use by another browser');
});

test('a lock holds while a process runs on the profile', async () => {
  const profile = lockedProfile();
  const browser = spawn('sh', ['-c', 'read line', 'chrome', `--user-data-dir=${profile}`]);
  onTestFinished(() => void browser.kill());
  await once(browser, 'spawn');
  await expect(checkLock(profile)).rejects.toThrow('in use by another browser');
});

test('another computer’s lock is named, and left', async () => {
  const profile = lockedProfile('other-laptop');
  await expect(checkLock(profile)).rejects.toThrow(/other-laptop.*delete .*SingletonLock/);
  expect(readdirSync(profile)).toEqual(['SingletonLock']);
});
