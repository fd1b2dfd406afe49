// Shell scripts stand in for the browsers, and fail with Chromium's own words.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { installationOf } from '../../../lib/host/confinement';
import { keyringWarning } from '../../../lib/host/desktop';
import { findBrowser } from '../../../lib/host/find-browser';
import { launchBrowser } from '../../../lib/host/launch';
import { scratchFolder } from '../../support/scratch';

let home: string;

function script(name: string, text = ''): string {
  const file = path.join(home, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return file;
}

beforeEach(() => {
  home = scratchFolder();
  for (const name of ['HOME', 'XDG_DATA_HOME']) vi.stubEnv(name, home);
  vi.spyOn(process, 'platform', 'get').mockReturnValue('linux');
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test('a Flatpak is found by its id, and is given the two folders', () => {
  const app = script('flatpak/exports/bin/org.chromium.Chromium');
  vi.stubEnv('CHROME_PATH', 'org.chromium.Chromium');
  expect(findBrowser()).toBe(app);
  expect(installationOf(app, '/p', '/e').command.join(' ')).toBe(
    'flatpak run --filesystem=/p --filesystem=/e:ro org.chromium.Chromium',
  );
});

test('a snap gets folders of its own for those that it cannot reach', () => {
  const link = path.join(home, 'snap/bin/chromium');
  mkdirSync(path.dirname(link), { recursive: true });
  symlinkSync(script('bin/snap'), link);
  const own = expect.stringContaining(path.join(home, 'snap/chromium/common/countersign'));
  for (const snap of [link, script('chromium-browser', 'exec /snap/bin/chromium "$@"')]) {
    expect(installationOf(snap, path.join(home, '.local/p'), '/usr/lib/e')).toMatchObject({
      profile: own,
      extension: own,
    });
    const open = { profile: path.join(home, 'p'), extension: path.join(home, 'e') };
    expect(installationOf(snap, open.profile, open.extension)).toMatchObject(open);
  }
});

test.each([
  ['Failed to create /p/SingletonLock: Permission denied (13)', 21, /cannot write.*denied/],
  ['Failed to create /p/SingletonLock: File exists (17)', 21, /is locked/],
  ['Missing X server or $DISPLAY', 1, /add to the server's "env" DISPLAY and XAUTHORITY/],
])('a browser that says "%s" gets its true cause', async (words, code, cause) => {
  vi.stubEnv('CHROME_PATH', script('browser', `echo '${words}' >&2; exit ${code}`));
  const { exited } = launchBrowser({ profile: home, headless: true });
  expect((await exited)?.message).toMatch(cause);
});

test('the variables that the keyring lacks are named', () => {
  vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', undefined);
  vi.stubEnv('XDG_CURRENT_DESKTOP', 'GNOME');
  expect(keyringWarning(false)).toContain('Add DBUS_SESSION_BUS_ADDRESS to');
  vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', 'unix:path=/run/user/1000/bus');
  expect(keyringWarning(false)).toBeUndefined();
});
