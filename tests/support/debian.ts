import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { onPath, run } from './servers';

async function areInstalled(packages: string[]): Promise<boolean> {
  const query = await run('dpkg-query', ['--status', ...packages]).catch(() => {});
  return query?.stdout.match(/^Status: .* installed$/gm)?.length === packages.length;
}

export async function installDebianPrograms(packages: string[]): Promise<void> {
  if (await areInstalled(packages)) return;
  if (process.getuid?.() !== 0 || !onPath('apt-get'))
    throw new Error(`These tests need Debian's packages ${packages.join(' ')}.`);
  console.error(`Set-up: installing ${packages.join(', ')} with apt`);
  const flags = ['-qq', '-o', 'DPkg::Lock::Timeout=300'];
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // One source that cannot be reached fails the update, though the install may well work.
  await run('apt-get', [...flags, 'update']).catch(() => {});
  await run('apt-get', [...flags, 'install', '-y', '--no-install-recommends', ...packages], {
    env,
  });
}

/** For a web app, whose installing would start a web server on every interface. */
export async function unpackDebianPackages(packages: string[], cwd: string): Promise<void> {
  await mkdir(cwd);
  await run('apt-get', ['-qq', 'download', ...packages], { cwd });
  for (const archive of await readdir(cwd)) {
    await run('dpkg-deb', ['--extract', archive, '.'], { cwd });
    await rm(path.join(cwd, archive));
  }
}
