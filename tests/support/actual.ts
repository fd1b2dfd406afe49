import { fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFile, mkdir, mkdtemp, readFile, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { APP_FIXTURES, answers, cached, freePort, fromCondaForge, run, Teardown } from './servers';

const FIXTURE = path.join(APP_FIXTURES, 'actual');
const LEAST_NODE = 22;

/** Amounts are in cents. */
export interface Books {
  transactions: {
    id: string;
    account: string;
    payee: string | null;
    notes: string | null;
    amount: number;
  }[];
  categories: { name: string; budgeted: number }[];
}

export interface Actual {
  url(page?: string): string;
  password: string;
  /** The name of the seeded budget, which has the accounts Checking and Savings. */
  budget: string;
  /** What the server holds, as another client gets it by syncing. */
  read(): Promise<Books>;
  close(): Promise<void>;
}

async function findNode(): Promise<string> {
  if (Number.parseInt(process.versions.node, 10) >= LEAST_NODE) return process.execPath;
  const otherwise = `Run them on Node ${LEAST_NODE} or later`;
  const bin = await fromCondaForge(`node-${LEAST_NODE}`, [`nodejs=${LEAST_NODE}`], otherwise);
  return path.join(bin, 'node');
}

export async function installActual(): Promise<{ node: string; packages: string }> {
  const lock = await readFile(path.join(FIXTURE, 'package-lock.json'));
  const version = createHash('sha256').update(lock).digest('hex').slice(0, 8);
  const folder = await cached(`actual-${version}`, async (cwd) => {
    await mkdir(cwd);
    for (const file of ['package.json', 'package-lock.json'])
      await copyFile(path.join(FIXTURE, file), path.join(cwd, file));
    // The fixture overrides better-sqlite3 with a version that comes built, so no script need run.
    await run('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd });
  });
  return { node: await findNode(), packages: path.join(folder, 'node_modules') };
}

/** A new Actual Budget on a free loopback port, with one budget. */
export async function startActual(): Promise<Actual> {
  const { node, packages } = await installActual();
  return Teardown.around(async (teardown) => {
    const home = await mkdtemp(path.join(tmpdir(), 'countersign-actual-'));
    teardown.remove(home);
    const [port, password, budget] = [await freePort(), 'correct-horse-battery', 'Household'];
    const url = (page = '') => `http://127.0.0.1:${port}/${page}`;
    const env = {
      NODE_ENV: 'production',
      ACTUAL_HOSTNAME: '127.0.0.1',
      ACTUAL_PORT: `${port}`,
      ACTUAL_DATA_DIR: home,
    };
    const program = path.join(packages, '@actual-app/sync-server/build/bin/actual-server.js');
    await teardown.serve([node, program], { cwd: home, env }, () => answers(url('health')));
    await fetch(url('account/bootstrap'), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ password }),
    });

    const script = path.join(home, 'books.mjs');
    await copyFile(path.join(FIXTURE, 'books.js'), script);
    await symlink(packages, path.join(home, 'node_modules'));
    const client = fork(script, [url().slice(0, -1), password, home, budget], {
      execPath: node,
      execArgv: [],
      env: {},
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const exited = once(client, 'exit');
    teardown.add(() => {
      client.kill('SIGKILL');
      return exited;
    });
    const reply = () =>
      Promise.race([
        once(client, 'message').then(([message]) => message),
        exited.then(() => Promise.reject(new Error("Actual's second client stopped."))),
      ]);
    let latest = reply();
    await latest;
    const read = (): Promise<Books> => {
      latest = latest.then(() => client.send('read') && reply());
      return latest;
    };
    return { url, password, budget, read };
  });
}
