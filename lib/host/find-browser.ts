import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Failure } from './failure';
import { dataFolder, resolvePath } from './folders';

const COMMANDS = ['google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser'];

/** Holds the path of the browser that set-up downloaded. */
export const downloadNote = (): string => path.join(dataFolder(), 'browser', 'executable.txt');

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

const onPath = (command: string): string[] =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, command));

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Chromium'].flatMap((name) =>
      ['/Applications', path.join(homedir(), 'Applications')].map((folder) =>
        path.join(folder, `${name}.app/Contents/MacOS`, name),
      ),
    );
  }
  if (process.platform === 'win32') {
    return ['Google/Chrome', 'Chromium'].flatMap((name) =>
      ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA']
        .flatMap((variable) => process.env[variable] ?? [])
        .map((folder) => path.join(folder, name, 'Application/chrome.exe')),
    );
  }
  return [...COMMANDS.flatMap(onPath), '/opt/google/chrome/chrome'];
}

/** CHROME_PATH, else an installed Chrome or Chromium, else the one that set-up downloaded. */
export function lookForBrowser(): string | undefined {
  const chosen = process.env.CHROME_PATH?.trim();
  if (chosen) {
    const found = [resolvePath(chosen), ...onPath(chosen)].find(isProgram);
    if (found) return found;
    throw new Failure(
      `No browser at CHROME_PATH: ${chosen} is not a program. Point CHROME_PATH at the executable of Chrome or Chromium, or unset it.`,
    );
  }
  const downloaded = existsSync(downloadNote()) ? [readFileSync(downloadNote(), 'utf8')] : [];
  return [...usualPlaces(), ...downloaded].find(isProgram);
}

export function findBrowser(): string {
  const found = lookForBrowser();
  if (found) return found;
  throw new Failure(
    'No browser was found. Install Chrome or Chromium, or set CHROME_PATH to its executable.',
  );
}
