// Finds the browser that the person already uses, by the file in which Chrome says where it can be debugged.
import { lstatSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

/** Where a browser keeps its profiles. */
interface Home {
  folder: string;
  /** For a browser from Snap or Flatpak: a folder that it can read. */
  inReach?: string;
}

export interface OwnChrome extends Home {
  url: string;
}

const LINUX = [
  'google-chrome',
  'google-chrome-beta',
  'google-chrome-unstable',
  'google-chrome-canary',
  'chromium',
  'microsoft-edge',
  'microsoft-edge-beta',
  'microsoft-edge-dev',
];
const FLATPAKS = {
  'com.google.Chrome': 'google-chrome',
  'org.chromium.Chromium': 'chromium',
  'com.microsoft.Edge': 'microsoft-edge',
};
const CHROMES = ['Google/Chrome', 'Google/Chrome Beta', 'Google/Chrome Dev', 'Chromium'];
const EDGES = ['Edge', 'Edge Beta', 'Edge Dev'];
const MAC = [...CHROMES, 'Google/Chrome Canary', ...EDGES.map((name) => `Microsoft ${name}`)];
const WINDOWS = [...CHROMES, 'Google/Chrome SxS', ...EDGES.map((name) => `Microsoft/${name}`)];

function usualHomes(): Home[] {
  const { env, platform } = process;
  const inHome = (...parts: string[]) => path.join(homedir(), ...parts);
  if (platform === 'darwin')
    return MAC.map((name) => ({ folder: inHome('Library/Application Support', name) }));
  if (platform === 'win32') {
    const local = env.LOCALAPPDATA ?? inHome('AppData/Local');
    return WINDOWS.map((name) => ({ folder: path.join(local, name, 'User Data') }));
  }
  const config = env.CHROME_CONFIG_HOME || env.XDG_CONFIG_HOME || inHome('.config');
  const snap = inHome('snap/chromium/common');
  return [
    ...(env.CHROME_USER_DATA_DIR ? [{ folder: env.CHROME_USER_DATA_DIR }] : []),
    ...LINUX.map((name) => ({ folder: path.join(config, name) })),
    { folder: path.join(snap, 'chromium'), inReach: snap },
    ...Object.entries(FLATPAKS).map(([app, name]) => ({
      folder: inHome('.var/app', app, 'config', name),
      inReach: inHome('.var/app', app, 'data'),
    })),
  ];
}

/** Chrome leaves `DevToolsActivePort` behind when it exits, and its port may since be anyone's. */
const isLocked = (folder: string): boolean =>
  ['SingletonLock', 'lockfile'].some((name) =>
    lstatSync(path.join(folder, name), { throwIfNoEntry: false }),
  );

function debuggedIn(home: Home): (OwnChrome & { since: number })[] {
  const file = path.join(home.folder, 'DevToolsActivePort');
  try {
    const [, port, route] =
      /^(\d{1,5})\r?\n(\/devtools\/browser[\w/-]*)\s*$/.exec(readFileSync(file, 'utf8')) ?? [];
    if (!port || !isLocked(home.folder)) return [];
    return [{ ...home, url: `ws://127.0.0.1:${port}${route}`, since: statSync(file).mtimeMs }];
  } catch {
    return [];
  }
}

/** One that runs on `profile` comes first, and then the one in which debugging began last. */
export const findOwnChromes = (profile: string): OwnChrome[] => [
  ...debuggedIn({ folder: profile }),
  ...usualHomes()
    .flatMap(debuggedIn)
    .sort((a, b) => b.since - a.since),
];
