import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Failure } from './failure';
import { dataFolder, resolvePath } from './folders';

const CHROME = {
  linux: [
    'google-chrome-stable',
    'google-chrome',
    'chromium',
    'chromium-browser',
    '/opt/google/chrome/chrome',
    '/snap/bin/chromium',
  ],
  mac: ['Google Chrome', 'Chromium'],
  windows: ['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe'],
};
const EDGE = {
  linux: ['microsoft-edge-stable', 'microsoft-edge', '/opt/microsoft/msedge/msedge'],
  mac: ['Microsoft Edge'],
  windows: ['Microsoft/Edge/Application/msedge.exe'],
};
const FLATPAKS = ['com.google.Chrome', 'org.chromium.Chromium', 'com.microsoft.Edge'];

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

function placesOf(browser: typeof CHROME): string[] {
  if (process.platform === 'darwin') {
    return browser.mac.flatMap((name) =>
      ['/Applications', path.join(homedir(), 'Applications')].map((folder) =>
        path.join(folder, `${name}.app/Contents/MacOS`, name),
      ),
    );
  }
  if (process.platform === 'win32') {
    return browser.windows.flatMap((file) =>
      ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA']
        .flatMap((variable) => process.env[variable] ?? [])
        .map((folder) => path.join(folder, file)),
    );
  }
  return browser.linux.flatMap((name) => (path.isAbsolute(name) ? name : onPath(name)));
}

const flatpaks = (): string[] =>
  FLATPAKS.flatMap((app) =>
    [path.dirname(dataFolder()), '/var/lib'].map((folder) =>
      path.join(folder, 'flatpak/exports/bin', app),
    ),
  );

/** CHROME_PATH, else an installed Chrome or Chromium, the one that set-up downloaded, Edge, or a Flatpak. */
export function lookForBrowser(): string | undefined {
  const chosen = process.env.CHROME_PATH?.trim();
  if (chosen) {
    const found = [
      resolvePath(chosen),
      ...onPath(chosen),
      ...flatpaks().filter((file) => path.basename(file) === chosen),
    ].find(isProgram);
    if (found) return found;
    throw new Failure(
      `No browser at CHROME_PATH: ${chosen} is not a program. Point CHROME_PATH at the executable of Chrome, Chromium or Edge, or unset it.`,
    );
  }
  const downloaded = existsSync(downloadNote()) ? [readFileSync(downloadNote(), 'utf8')] : [];
  return [...placesOf(CHROME), ...downloaded, ...placesOf(EDGE), ...flatpaks()].find(isProgram);
}

export function findBrowser(): string {
  const found = lookForBrowser();
  if (found) return found;
  throw new Failure(
    'No browser was found. Install Chrome or Chromium (or Edge), or set CHROME_PATH to its executable.',
  );
}
