// What the starters of the real apps share: getting a program once, and running it on loopback.
import { execFile, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';

export const run = promisify(execFile);
export const APP_FIXTURES = path.resolve(import.meta.dirname, '../fixtures/apps');
const CACHE = path.resolve(import.meta.dirname, '../../.cache');
const STARTING_MS = 120_000;

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
}

export const onPath = (name: string): string | undefined =>
  [...(process.env.PATH ?? '').split(path.delimiter), '/usr/sbin']
    .map((folder) => path.join(folder, name))
    .find(existsSync);

/** The folder of this name in the cache. If it is not there yet, `fill` makes it. */
export async function cached(name: string, fill: (folder: string) => Promise<unknown>) {
  const folder = path.join(CACHE, name);
  if (existsSync(folder)) return folder;
  console.error(`Set-up: installing ${name} into ${CACHE}`);
  await mkdir(CACHE, { recursive: true });
  // Two test files may get here at once, so each installs apart and the first to finish wins.
  const own = `${folder}-${process.pid}`;
  try {
    await fill(own);
    await rename(own, folder).catch((error) => existsSync(folder) || Promise.reject(error));
  } finally {
    await rm(own, { recursive: true, force: true });
  }
  return folder;
}

/** Installs a package of conda-forge, and gives its `bin` folder. `otherwise` says how to do without. */
export async function fromCondaForge(name: string, terms: string[], otherwise: string) {
  const folder = await cached(name, async (own) => {
    if (!onPath('micromamba'))
      throw new Error(
        `These tests need ${name}. ${otherwise}, or install micromamba, which they then use to get it from conda-forge.`,
      );
    await run('micromamba', ['create', '-y', '-q', '-p', own, '-c', 'conda-forge', ...terms]);
  });
  return path.join(folder, 'bin');
}

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export const answers = async (url: string): Promise<boolean> =>
  (await fetch(url).catch(() => undefined))?.ok ?? false;

/** Undoes a starter's work, last first. */
export class Teardown {
  private readonly steps: (() => Promise<unknown>)[] = [];

  add(step: () => Promise<unknown>): void {
    this.steps.unshift(step);
  }

  remove(folder: string): void {
    this.add(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  }

  /** Starts a server, and waits until it is ready. */
  async serve(
    [program, ...args]: [string, ...string[]],
    options: SpawnOptions,
    isReady: () => Promise<boolean> | boolean,
  ): Promise<void> {
    const server = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    const exited = once(server, 'exit');
    this.add(() => {
      server.kill('SIGKILL');
      return exited;
    });
    let log = '';
    for (const stream of [server.stdout, server.stderr])
      stream.on('data', (chunk) => {
        log = `${log}${chunk}`.slice(-4000);
      });
    const deadline = Date.now() + STARTING_MS;
    while (!(await isReady())) {
      if (server.exitCode !== null) throw new Error(`${program} stopped:\n${log}`);
      if (Date.now() > deadline) throw new Error(`${program} does not answer:\n${log}`);
      await setTimeout(100);
    }
  }

  /** Gives what `start` makes a `close`, and leaves nothing behind if it fails. */
  static async around<T>(start: (teardown: Teardown) => Promise<T>) {
    const teardown = new Teardown();
    const close = async () => {
      for (const step of teardown.steps.splice(0)) await step();
    };
    try {
      return { ...(await start(teardown)), close };
    } catch (error) {
      await close();
      throw error;
    }
  }
}
