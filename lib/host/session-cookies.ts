// Many sign-ins are session cookies, which Chrome keeps only if it is to restore the last session.
// So it is told to, and finds no tabs to reopen.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export const KEEP_SESSION_COOKIES = '--restore-last-session';

const inside = (folder: string, name: RegExp): string[] =>
  readdirSync(folder)
    .filter((each) => name.test(each))
    .map((each) => path.join(folder, each));

/** The person has chosen "Continue where you left off". */
const wantsTabsBack = (folder: string): boolean =>
  inside(folder, /^(Secure )?Preferences$/).some((file) =>
    /"restore_on_startup":\s*1\b/.test(readFileSync(file, 'utf8')),
  );

/** Call it just before the launch, with no browser on the profile. */
export function forgetOpenTabs(profile: string): void {
  const preferences = path.join(profile, 'Default/Preferences');
  mkdirSync(path.dirname(preferences), { recursive: true, mode: 0o700 });
  // Chrome ignores the switch in a profile that has no preferences yet.
  if (!existsSync(preferences)) writeFileSync(preferences, '{}', { mode: 0o600 });
  const files = inside(profile, /^(Default|Profile \d+)$/)
    .filter((folder) => !wantsTabsBack(folder))
    .flatMap((folder) => inside(folder, /^(Encrypted)?Sessions(_Encrypted)?$/))
    .flatMap((folder) => inside(folder, /^(Session|Apps)_/));
  for (const file of files) rmSync(file, { force: true });
}
