// Installs the packages of tests/fixtures/apps when they are missing, and builds its pages.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

export const FIXTURES = path.resolve(import.meta.dirname, '../../fixtures/apps');
export const BUILT_PAGES = path.join(FIXTURES, 'dist');

function install(): void {
  const lock = readFileSync(path.join(FIXTURES, 'package-lock.json'), 'utf8');
  const installed = path.join(FIXTURES, 'node_modules/.installed-lock');
  if (existsSync(installed) && readFileSync(installed, 'utf8') === lock) return;
  console.error('Set-up: installing the packages of the app pages');
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], {
    cwd: FIXTURES,
    stdio: 'inherit',
    shell: process.platform === 'win32',
  });
  writeFileSync(installed, lock);
}

export async function setup(): Promise<void> {
  install();
  await build({
    absWorkingDir: FIXTURES,
    entryPoints: ['pages/*'],
    outdir: BUILT_PAGES,
    bundle: true,
    // This also chooses React's production build.
    minify: true,
    jsx: 'automatic',
    // The project's own settings would compile the JSX for Preact.
    tsconfigRaw: {},
  });
}
