import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { downloadNote, findBrowser } from '../../../lib/host/find-browser';
import { scratchFolder } from '../../support/scratch';

let folder: string;

function program(name: string, mode = 0o755): string {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, '', { mode });
  return file;
}

function pretend(platform: NodeJS.Platform) {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
}

beforeEach(() => {
  folder = scratchFolder();
  for (const name of ['PATH', 'HOME', 'XDG_DATA_HOME', 'LOCALAPPDATA']) vi.stubEnv(name, folder);
  vi.stubEnv('CHROME_PATH', undefined);
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test('CHROME_PATH comes first, as a path or as a command', () => {
  program('chromium');
  const chosen = program('my browser');
  for (const given of [chosen, ` ${chosen} `, 'my browser']) {
    vi.stubEnv('CHROME_PATH', given);
    expect(findBrowser()).toBe(chosen);
  }
});

test('a wrong CHROME_PATH is named, and no other browser is taken instead', () => {
  program('chromium');
  for (const wrong of [path.join(folder, 'absent'), folder, program('text', 0o644)]) {
    vi.stubEnv('CHROME_PATH', wrong);
    expect(findBrowser).toThrow(`CHROME_PATH: ${wrong} is not a program`);
  }
});

test('on Linux it looks along PATH, for Chrome before Chromium', () => {
  pretend('linux');
  vi.stubEnv('CHROME_PATH', '');
  const chromium = program('chromium');
  expect(findBrowser()).toBe(chromium);
  const chrome = program('google-chrome');
  expect(findBrowser()).toBe(chrome);
});

test('on macOS it looks among the applications', () => {
  pretend('darwin');
  program('Applications/Google Chrome.app/Contents/MacOS/Google Chrome');
  expect(findBrowser()).toMatch(/Applications\/Google Chrome.app\/Contents\/MacOS\/Google Chrome$/);
});

test('on Windows it takes an installed browser, else the downloaded one, else Edge, else says what to do', () => {
  pretend('win32');
  expect(findBrowser).toThrow('No browser was found. Install Chrome or Chromium');
  const edge = program('Microsoft/Edge/Application/msedge.exe');
  expect(findBrowser()).toBe(edge);
  const downloaded = program('countersign/browser/chrome.exe');
  writeFileSync(downloadNote(), downloaded);
  expect(findBrowser()).toBe(downloaded);
  const installed = program('Google/Chrome/Application/chrome.exe');
  expect(findBrowser()).toBe(installed);
});
