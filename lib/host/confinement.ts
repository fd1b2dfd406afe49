// A browser from Snap or Flatpak sees only part of the disk, and must see the profile and the extension.
import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

const LONGEST_WRAPPER = 10_000;

/** How to run a browser, and the folders as it is to be given them. */
export interface Installation {
  command: [string, ...string[]];
  profile: string;
  /** If this is not the built extension's own folder, it needs a copy first. */
  extension: string;
}

/** The name of the snap that this program runs. Ubuntu's `chromium-browser` is a script that does. */
export function snapOf(executable: string): string | undefined {
  if (path.basename(realpathSync(executable)) === 'snap' && /\/snap\/bin\/[^/]+$/.test(executable))
    return path.basename(executable);
  if (statSync(executable).size > LONGEST_WRAPPER) return undefined;
  return /^\s*exec \/snap\/bin\/([\w-]+)/m.exec(readFileSync(executable, 'utf8'))?.[1];
}

/** A snap can use the home folder apart from what is hidden there. */
const isOpenToSnap = (folder: string) => !path.relative(homedir(), folder).startsWith('.');

export function installationOf(
  executable: string,
  profile: string,
  extension: string,
): Installation {
  if (/\/flatpak\/exports\/bin\/[^/]+$/.test(executable)) {
    const folders = [`--filesystem=${profile}`, `--filesystem=${extension}:ro`];
    const app = path.basename(executable);
    return { command: ['flatpak', 'run', ...folders, app], profile, extension };
  }
  const snap = snapOf(executable);
  if (!snap) return { command: [executable], profile, extension };

  const inReach = (folder: string, kind: string) => {
    if (isOpenToSnap(folder)) return folder;
    const name = createHash('sha256').update(folder).digest('hex').slice(0, 12);
    return path.join(homedir(), 'snap', snap, 'common/countersign', `${kind}-${name}`);
  };
  return {
    command: [executable],
    // A snap has a /tmp of its own, which suits a profile that is to be thrown away.
    profile:
      profile.startsWith('/tmp/') && !profile.startsWith(homedir())
        ? profile
        : inReach(profile, 'profile'),
    extension: inReach(extension, 'extension'),
  };
}
