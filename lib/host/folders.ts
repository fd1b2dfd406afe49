import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import path from 'node:path';

/** The package finds itself by name, which works from the source and from the build alike. */
export const packageFile = (): string =>
  createRequire(import.meta.url).resolve('countersign/package.json');

export const extensionFolder = (): string => path.join(packageFile(), '../dist/chrome-mv3');

function usersDataFolder(): string {
  const chosen = process.env.XDG_DATA_HOME ?? '';
  if (path.isAbsolute(chosen)) return chosen;
  if (process.platform === 'darwin') return path.join(homedir(), 'Library/Application Support');
  if (process.platform === 'win32') {
    return process.env.LOCALAPPDATA ?? path.join(homedir(), 'AppData/Local');
  }
  return path.join(homedir(), '.local/share');
}

export const dataFolder = (): string => path.join(usersDataFolder(), 'countersign');

/** A host's JSON configuration passes through no shell, so nothing else would expand a `~`. */
export const resolvePath = (given: string): string =>
  path.resolve(given.replace(/^~(?=$|[/\\])/, () => homedir()));
