import { constants, existsSync } from 'node:fs';
import { chown, copyFile, mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { answers, type Cookie, freePort, fromCondaForge, onPath, run, Teardown } from './servers';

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
  signIn(): Promise<Cookie[]>;
  close(): Promise<void>;
}

export async function findGitea(): Promise<string> {
  const named = process.env.GITEA_PATH;
  if (named && !existsSync(named)) throw new Error(`GITEA_PATH is ${named}, which does not exist.`);
  const found = named || onPath('gitea');
  if (found) return found;
  const otherwise = 'Put it on PATH, set GITEA_PATH';
  return path.join(await fromCondaForge('gitea', ['--no-deps', 'gitea'], otherwise), 'gitea');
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
CSRF_COOKIE_NAME = csrf-${port}
PASSWORD_HASH_ALGO = pbkdf2_v1
[session]
COOKIE_NAME = gitea-${port}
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
  return Teardown.around(async (teardown) => {
    const home = await mkdtemp(path.join(tmpdir(), 'countersign-gitea-'));
    teardown.remove(home);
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

    const url = (page = '') => `http://127.0.0.1:${port}/${page}`;
    await teardown.serve([program, ...flags, 'web'], options, () => answers(url('api/healthz')));
    const gitea: Omit<Gitea, 'close'> = {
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
        if (answer.status !== 303)
          throw new Error(`Gitea answered ${answer.status} to signing in.`);
        const pairs = answer.headers.getSetCookie().map((line) => line.split(/[=;]/, 2));
        return [...new Map(pairs as [string, string][])]
          .filter(([, value]) => value)
          .map(([name, value]) => ({ name, value, domain: '127.0.0.1', path: '/' }));
      },
    };
    const made = await gitea.api('user/repos', 'POST', { name: 'notes', auto_init: true });
    if (!made.ok) throw new Error(`Gitea made no repository: ${await made.text()}`);
    return gitea;
  });
}
