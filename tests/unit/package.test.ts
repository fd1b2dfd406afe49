import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { EXTENSION_ID, EXTENSION_KEY } from '../../lib/model/names';
import manifest from '../../package.json';
import lock from '../../package-lock.json';

test('the lock file names no registry, so it installs from any', () => {
  expect(Object.entries(lock.packages).filter(([, entry]) => 'resolved' in entry)).toEqual([]);
});

test('the lock file agrees with package.json', () => {
  expect(lock.packages[''].dependencies).toEqual(manifest.dependencies);
  expect(lock.packages[''].devDependencies).toEqual(manifest.devDependencies);
});

test("the extension's id is the one that Chrome derives from its key", () => {
  const digest = createHash('sha256').update(EXTENSION_KEY, 'base64').digest('hex').slice(0, 32);
  expect(digest.replace(/./g, (hex) => 'abcdefghijklmnop'.charAt(Number.parseInt(hex, 16)))).toBe(
    EXTENSION_ID,
  );
});
