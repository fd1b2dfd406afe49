import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import config from '../../wxt.config';

test('the docs explain every permission of the manifest, and no other', () => {
  const { permissions, host_permissions } = config.manifest as Record<string, string[]>;
  const page = readFileSync(new URL('../../docs/permissions.md', import.meta.url), 'utf8');
  const explained = [...page.matchAll(/^\| `(.+?)` \|/gm)].map(([, name]) => name);
  expect(explained.sort()).toEqual([permissions, host_permissions].flat().sort());
});
