import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, existsSync } from 'node:fs';
import { chown, copyFile, mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { until } from './person';

const run = promisify(execFile);
const CACHE = path.resolve(import.meta.dirname, '../../.cache/gitea');
/** Gitea refuses to run as root, so root runs it as `nobody`. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

export interface Gitea {
  url(page?: string): string;
  user: string;
  password: string;
  /** The seeded repository, as `user/name`. It has a README and no issues. */
  repository: string;
  /** Calls the REST API as the user: the server's own word on what happened. */
  api(route: string, method?: string, body?: object): Promise<Response>;
  /** The cookies of a signed-in session, for `setCookie` or `addCookies`. */
  signIn(): Promise<{ name: string; value: string; domain: string; path: string }[]>;
  close(): Promise<void>;
}

const onPath = (name: string) =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find(existsSync);

async function findGitea(): Promise<string> {
  const named = process.env.GITEA_PATH;
  if (named && !existsSync(named)) throw new Error(`GITEA_PATH is ${named}, which does not exist.`);
  const cached = path.join(CACHE, 'bin/gitea');
  const found = named || onPath('gitea') || (existsSync(cached) && cached);
  if (found) return found;
  if (!onPath('micromamba'))
    throw new Error(
      'These tests need Gitea. Put gitea on PATH, set GITEA_PATH, or install micromamba, which they then use to get it from conda-forge.',
    );
  console.log(`Installing Gitea from conda-forge into ${CACHE}`);
  // Two test files may get here at once, so each installs apart and the first to finish wins.
  const own = `${CACHE}-${process.pid}`;
  await run('micromamba', [
    'create',
    '-y',
    '-q',
    '--no-deps',
    '-p',
    own,
    '-c',
    'conda-forge',
    'gitea',
  ]);
  await rename(own, CACHE).catch(() => rm(own, { recursive: true }));
  return cached;
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

const configuration = (home: string, port: number) => `
WORK_PATH = ${home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[ui.notification]
EVENT_SOURCE_UPDATE_TIME = -1
[log]
LEVEL = Warn
`;

/** A real Gitea on a free loopback port, offline, with one user and one repository. */
export async function startGitea(): Promise<Gitea> {
  const installed = await findGitea();
  const home = await mkdtemp(path.join(tmpdir(), 'countersign-gitea-'));
  const [port, user, password] = [await freePort(), 'tester', 'correct-horse-battery'];
  // `nobody` may not be able to enter the folder that Gitea is installed in.
  const program = NOBODY ? path.join(home, 'gitea') : installed;
  if (NOBODY) await copyFile(installed, program, constants.COPYFILE_FICLONE);
  const config = path.join(home, 'app.ini');
  await writeFile(config, configuration(home, port));
  await mkdir(path.join(home, 'data'));
  for (const owned of [home, config, path.join(home, 'data')])
    if (NOBODY) await chown(owned, NOBODY.uid, NOBODY.gid);

  const options = { ...NOBODY, cwd: home, env: { PATH: process.env.PATH, HOME: home } };
  const flags = ['--config', config, '--work-path', home];
  await run(program, [...flags, 'migrate'], options);
  const account = ['--username', user, '--password', password, '--email', `${user}@example.test`];
  await run(program, [...flags, 'admin', 'user', 'create', ...account], options);

  const server = spawn(program, [...flags, 'web'], options);
  const exited = once(server, 'exit');
  let log = '';
  for (const stream of [server.stdout, server.stderr])
    stream.on('data', (chunk) => {
      log += chunk;
    });

  const url = (page = '') => `http://127.0.0.1:${port}/${page}`;
  const gitea: Gitea = {
    url,
    user,
    password,
    repository: `${user}/notes`,
    api: (route, method = 'GET', body) =>
      fetch(url(`api/v1/${route}`), {
        method,
        headers: {
          authorization: `Basic ${btoa(`${user}:${password}`)}`,
          'content-type': 'application/json',
        },
        body: body && JSON.stringify(body),
      }),
    async signIn() {
      const answer = await fetch(url('user/login'), {
        method: 'POST',
        body: new URLSearchParams({ user_name: user, password }),
        redirect: 'manual',
      });
      if (answer.status !== 303) throw new Error(`Gitea answered ${answer.status} to signing in.`);
      const pairs = answer.headers.getSetCookie().map((line) => line.split(/[=;]/, 2));
      return [...new Map(pairs as [string, string][])]
        .filter(([, value]) => value)
        .map(([name, value]) => ({ name, value, domain: '127.0.0.1', path: '/' }));
    },
    async close() {
      server.kill('SIGKILL');
      await exited;
      await rm(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };

  try {
    await until('Gitea to answer', async () => {
      if (server.exitCode !== null) throw new Error(`Gitea stopped:\n${log}`);
      return (await fetch(url('api/healthz')).catch(() => undefined))?.ok || undefined;
    });
    const made = await gitea.api('user/repos', 'POST', { name: 'notes', auto_init: true });
    if (!made.ok) throw new Error(`Gitea made no repository: ${await made.text()}\n${log}`);
    return gitea;
  } catch (error) {
    await gitea.close();
    throw error;
  }
}
