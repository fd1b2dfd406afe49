// Gets the programs that npm does not: a browser, and a desktop for tests.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../lib/host/failure';
import { downloadNote, lookForBrowser } from '../lib/host/find-browser';

/** Each command, and the Debian package that has it. */
const DESKTOP = { Xvfb: 'xvfb', openbox: 'openbox', xdotool: 'xdotool' };

const say = (text: string) => console.error(`Set-up: ${text}`);

const isInstalled = (command: string) =>
  (process.env.PATH ?? '').split(path.delimiter).some((dir) => existsSync(path.join(dir, command)));

const canUseApt = () => process.getuid?.() === 0 && isInstalled('apt-get');

/** On Ubuntu, apt's chromium is only a stand-in for a snap. */
const isDebian = () =>
  existsSync('/etc/os-release') && /^ID="?debian"?$/m.test(readFileSync('/etc/os-release', 'utf8'));

function aptInstall(packages: string[]): void {
  say(`installing ${packages.join(', ')} with apt`);
  const aptGet = (...args: string[]) =>
    spawnSync('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=120', ...args], {
      stdio: ['ignore', 'ignore', 'inherit'],
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    }).status === 0;
  // One source that cannot be reached fails the update, though the install may well work.
  aptGet('update');
  if (!aptGet('install', '-y', '--no-install-recommends', ...packages)) {
    say(`apt could not install ${packages.join(', ')}`);
  }
}

async function downloadBrowser(): Promise<void> {
  const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import(
    '@puppeteer/browsers'
  );
  const cacheDir = path.dirname(downloadNote());
  say(`no browser is installed, so downloading Chrome for Testing into ${cacheDir}`);
  try {
    const platform = detectBrowserPlatform();
    if (!platform) throw new Error('there is no build for this platform');
    const browser = Browser.CHROME;
    const buildId = await resolveBuildId(browser, platform, 'stable');
    const installed = await install({
      browser,
      buildId,
      cacheDir,
      downloadProgressCallback: 'default',
    });
    writeFileSync(downloadNote(), installed.executablePath);
  } catch (error) {
    throw new Error(
      `the download failed: ${messageOf(error)}. Install Chrome or Chromium, or set CHROME_PATH to its executable.`,
    );
  }
}

async function getBrowser(): Promise<void> {
  if (!lookForBrowser() && canUseApt() && isDebian()) aptInstall(['chromium', 'fonts-liberation']);
  if (!lookForBrowser()) await downloadBrowser();
  say(`using the browser at ${lookForBrowser()}`);
}

function getDesktop(): void {
  const missing = Object.entries(DESKTOP).flatMap(([command, name]) =>
    isInstalled(command) ? [] : [name],
  );
  if (missing.length === 0) return;
  if (canUseApt()) aptInstall(missing);
  else say(`the tests that use a real mouse need ${missing.join(', ')}, which it cannot install`);
}

export async function getTools(wanted: string[]): Promise<void> {
  try {
    if (wanted.includes('browser')) await getBrowser();
    if (wanted.includes('desktop')) getDesktop();
  } catch (error) {
    say(messageOf(error));
    process.exit(1);
  }
}
