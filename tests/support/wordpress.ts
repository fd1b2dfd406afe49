import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import path from 'node:path';
import { installDebianPrograms, unpackDebianPackages } from './debian';
import {
  APP_FIXTURES,
  answers,
  type Cookie,
  cached,
  freePort,
  onPath,
  run,
  Teardown,
} from './servers';

const FIXTURE = path.join(APP_FIXTURES, 'wordpress');
/** None of these starts a service. */
const PROGRAMS = ['php-cli', 'php-mysql', 'php-xml', 'php-mbstring', 'mariadb-server-core'];
const FILES = [
  'wordpress',
  'wordpress-theme-twentytwentythree',
  'libjs-underscore',
  'libjs-cropper',
  'php-getid3',
];

export interface WordPress {
  url(page?: string): string;
  /** Calls the REST API as the administrator, with a route such as `posts?status=draft`. */
  api(route: string, method?: string, body?: object): Promise<Response>;
  /** The administrator's session, for `setCookie` or `addCookies`. */
  cookies: Cookie[];
  close(): Promise<void>;
}

export async function installWordPress(): Promise<string> {
  await installDebianPrograms(PROGRAMS);
  const site = 'usr/share/wordpress';
  const folder = await cached('wordpress', async (cwd) => {
    await unpackDebianPackages(FILES, cwd);
    await writeFile(
      path.join(cwd, site, 'wp-config.php'),
      "<?php require getenv('SITE_CONFIG');\n",
    );
  });
  return path.join(folder, site);
}

/** A new WordPress on a free loopback port, offline, with its own database and one administrator. */
export async function startWordPress(): Promise<WordPress> {
  const root = await installWordPress();
  return Teardown.around(async (teardown) => {
    const home = await mkdtemp(path.join(tmpdir(), 'countersign-wordpress-'));
    teardown.remove(home);
    const [data, socket] = [path.join(home, 'data'), path.join(home, 'socket')];
    await mkdir(path.join(data, 'wordpress'), { recursive: true });
    await teardown.serve(
      [
        onPath('mariadbd') ?? 'mariadbd',
        '--no-defaults',
        `--user=${userInfo().username}`,
        `--datadir=${data}`,
        `--socket=${socket}`,
        // It has no accounts, and is reached only by a socket in a private folder.
        '--skip-networking',
        '--skip-grant-tables',
        '--innodb=OFF',
        '--default-storage-engine=MyISAM',
      ],
      {},
      () => existsSync(socket),
    );

    const host = `127.0.0.1:${await freePort()}`;
    const url = (page = '') => `http://${host}/${page}`;
    const env = {
      PATH: process.env.PATH,
      SITE_CONFIG: path.join(FIXTURE, 'config.php'),
      SITE_HOST: host,
      SITE_SOCKET: socket,
    };
    const installed = await run('php', [path.join(FIXTURE, 'install.php')], { cwd: root, env });
    const { credentials, cookies } = JSON.parse(installed.stdout);
    await teardown.serve(['php', '-q', '-S', host], { cwd: root, env }, () =>
      answers(url('readme.html')),
    );
    return {
      url,
      cookies: Object.entries<string>(cookies).map(([name, value]) => ({
        name,
        value: encodeURIComponent(value),
        domain: '127.0.0.1',
        path: '/',
      })),
      api: (route: string, method = 'GET', body?: object) =>
        fetch(url(`?rest_route=/wp/v2/${route.replace('?', '&')}`), {
          method,
          headers: {
            authorization: `Basic ${btoa(credentials)}`,
            'content-type': 'application/json',
          },
          body: body && JSON.stringify(body),
        }),
    };
  });
}
