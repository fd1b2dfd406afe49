import { statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ownFolder, portFile, rememberedPort, tokenFor } from '../../../lib/host/profile';
import { scratchFolder } from '../../support/scratch';

test('a token lasts, and is tied to its profile and its name', async () => {
  const [profile, other] = [scratchFolder(), scratchFolder()];
  const token = await tokenFor(profile, 'a');
  expect(token).toMatch(/^[\da-f]{32}$/);
  expect(await tokenFor(profile, 'a')).toBe(token);
  const others = [tokenFor(profile, 'b'), tokenFor(profile, undefined), tokenFor(other, 'a')];
  expect(new Set([token, ...(await Promise.all(others))]).size).toBe(4);
});

test('commands that start together agree on one secret, which only its owner can read', async () => {
  const profile = path.join(scratchFolder(), 'new', 'profile');
  const tokens = await Promise.all(Array.from({ length: 10 }, () => tokenFor(profile, 'a')));
  expect(new Set(tokens).size).toBe(1);
  expect(statSync(path.join(ownFolder(profile), 'secret')).mode & 0o777).toBe(0o600);
});

test('an emptied secret never yields a token that could be guessed', async () => {
  const profile = scratchFolder();
  await tokenFor(profile, 'a');
  writeFileSync(path.join(ownFolder(profile), 'secret'), '');
  await expect(tokenFor(profile, 'a')).rejects.toThrow('secret is damaged');
});

test('the port file may be edited by hand', async () => {
  const profile = scratchFolder();
  await tokenFor(profile, 'a');
  expect(await rememberedPort(profile)).toBeUndefined();
  writeFileSync(portFile(profile), '\ufeff9333\r\n');
  expect(await rememberedPort(profile)).toBe(9333);
  writeFileSync(portFile(profile), 'port');
  await expect(rememberedPort(profile)).rejects.toThrow('holds no port number');
});
