// Chrome's lock names a host and a process number. A crash leaves it behind, and the number is later
// given to some other program, so the number alone says nothing.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { readlink, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { hostname } from 'node:os';
import path from 'node:path';
import { Failure } from './failure';

export const profileInUse = (profile: string, by = 'another browser'): Failure =>
  new Failure(
    `The profile ${profile} is locked: it is in use by ${by}. Close that, or choose another with --profile.`,
  );

function commandLines(): string[] {
  if (process.platform !== 'linux')
    return execFileSync('ps', ['-A', '-ww', '-o', 'command='], { encoding: 'utf8' }).split('\n');
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
      } catch {
        return '';
      }
    });
}

/** Finds a browser that is still starting, or whose socket is inside a sandbox. */
const isNamedByProcess = (profile: string): boolean =>
  commandLines().some(
    (line) => `${line} `.includes(` --user-data-dir=${profile} `) && !line.includes(' --type='),
  );

/** Finds a browser that was given the profile by another path, or has it by default. */
async function answersOnSocket(profile: string): Promise<boolean> {
  try {
    const socket = connect({ path: await readlink(path.join(profile, 'SingletonSocket')) });
    await once(socket, 'connect');
    socket.destroy();
    return true;
  } catch {
    return false;
  }
}

/**
 * Fails if a browser has the profile, since a second one would open a window in the first. A stale
 * lock is removed: if its number now is another Chrome's, a new Chrome would kill that one.
 */
export async function checkLock(profile: string): Promise<void> {
  const lock = path.join(profile, 'SingletonLock');
  const [, host, pid] = /^(.*)-(\d+)$/.exec(await readlink(lock).catch(() => '')) ?? [];
  if (host === undefined) return;
  if ((await answersOnSocket(profile)) || isNamedByProcess(profile))
    throw profileInUse(profile, `another browser (process ${pid})`);
  if (host === hostname()) return rm(lock, { force: true });
  throw new Failure(
    `The profile ${profile} is locked by a browser on another computer, ${host}. If none runs there, or this computer had that name, delete ${lock}.`,
  );
}
