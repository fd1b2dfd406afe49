import { appendFile, mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { installDebianPrograms, unpackDebianPackages } from './debian';
import { answers, cached, freePort, run, Teardown } from './servers';

const PROGRAMS = ['php-cli', 'php-sqlite3', 'php-intl', 'php-xml', 'php-mbstring'];
const SITE = 'usr/share/mediawiki';
export const ADMINISTRATOR = { name: 'Tester', password: 'a wiki for the tests' };

export async function installMediaWiki(): Promise<string> {
  await installDebianPrograms(PROGRAMS);
  const folder = await cached('mediawiki', async (cwd) => {
    await unpackDebianPackages(['mediawiki', 'mediawiki-classes'], cwd);
    const inSite = (name: string) => path.join(cwd, SITE, name);
    // These are links into /var/lib.
    for (const name of ['extensions', 'LocalSettings.php']) await rm(inSite(name));
    await rename(inSite('extensions-core'), inSite('extensions'));
  });
  return path.join(folder, SITE);
}

/** A new MediaWiki on a free loopback port, with these pages and one administrator. */
export async function startMediaWiki(pages: Record<string, string>) {
  const cwd = await installMediaWiki();
  return Teardown.around(async (teardown) => {
    const home = await mkdtemp(path.join(tmpdir(), 'countersign-mediawiki-'));
    teardown.remove(home);
    const host = `127.0.0.1:${await freePort()}`;
    const url = (page = '') => `http://${host}/${page}`;
    const settings = path.join(home, 'LocalSettings.php');
    const options = { cwd, env: { PATH: process.env.PATH, MW_CONFIG_FILE: settings } };
    const flags = {
      dbtype: 'sqlite',
      dbpath: home,
      confpath: home,
      server: `http://${host}`,
      scriptpath: '',
      pass: ADMINISTRATOR.password,
      extensions: 'WikiEditor',
    };
    const install = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
    await run(
      'php',
      ['maintenance/install.php', ...install, 'Garden', ADMINISTRATOR.name],
      options,
    );
    await appendFile(settings, `\n$wgPingback = false;\n$wgCacheDirectory = __DIR__;\n`);
    for (const [title, text] of Object.entries(pages)) {
      const editing = run('php', ['maintenance/edit.php', title], options);
      editing.child.stdin?.end(text);
      await editing;
    }
    await teardown.serve(['php', '-q', '-d', 'opcache.enable_cli=1', '-S', host], options, () =>
      answers(url('api.php?action=query&format=json')),
    );
    return { url };
  });
}
