// Runs before anything is installed, so it imports only from Node.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '..');

const readJson = (file) => JSON.parse(readFileSync(path.join(root, file), 'utf8'));

export function fail(message) {
  console.error(`Set-up: ${message}`);
  process.exit(1);
}

/** Ends this process too if the command fails. Its output goes to stderr, which `npm pack` leaves free. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: [0, 2, 2], ...options });
  if (status !== 0) fail(`"${[command, ...args].join(' ')}" failed. ${error?.message ?? ''}`);
}

/** The packages of package.json that are absent, or not at the version of the lock file. */
function missingPackages() {
  const { dependencies, devDependencies } = readJson('package.json');
  const locked = readJson('package-lock.json').packages;
  return Object.keys({ ...dependencies, ...devDependencies }).filter((name) => {
    const manifest = `node_modules/${name}/package.json`;
    if (!existsSync(path.join(root, manifest))) return true;
    return readJson(manifest).version !== locked[`node_modules/${name}`]?.version;
  });
}

export function installDependencies() {
  const missing = missingPackages();
  if (missing.length === 0) return;
  const folder = lstatSync(path.join(root, 'node_modules'), { throwIfNoEntry: false });
  if (folder?.isSymbolicLink()) {
    fail(`node_modules is a link, so it is not ours to change. It lacks: ${missing.join(', ')}`);
  }
  console.error('Set-up: installing the npm packages');
  const args = [
    'ci',
    '--include=dev',
    '--no-audit',
    '--no-fund',
    // No package needs its install script, and our own `prepare` would build a second time.
    '--ignore-scripts',
    // An outer npm passes its flags down in the environment.
    '--global=false',
    '--location=project',
    '--dry-run=false',
  ];
  run('npm', args, { shell: process.platform === 'win32' });
}
