// How wrappers find the one keeper of a browser. The profile holds numbered files, each naming a
// socket, and the highest number counts. A dead keeper is outbid, never deleted, so that two who
// find it dead together cannot both take its place.
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { link, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { connect, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { codeOf } from '../../host/failure';
import { ownFolder } from '../../host/profile';
import type { BrowserFlags } from './channel';

async function folderFor(flags: BrowserFlags): Promise<string> {
  const kind = flags.attach ? 'attached' : 'launched';
  const browser = flags.connect
    ? createHash('sha256').update(flags.connect).digest('hex').slice(0, 16)
    : kind;
  const folder = path.join(ownFolder(flags.profile), 'keepers', browser);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

const numbersIn = async (folder: string): Promise<number[]> =>
  (await readdir(folder)).filter((name) => /^\d+$/.test(name)).map(Number);

const highestIn = async (folder: string) => Math.max(0, ...(await numbersIn(folder)));

async function dial(folder: string, number: number): Promise<Socket | undefined> {
  try {
    const socket = connect({ path: await readFile(path.join(folder, String(number)), 'utf8') });
    await once(socket, 'connect');
    return socket;
  } catch {
    return undefined;
  }
}

export async function dialKeeper(flags: BrowserFlags): Promise<Socket | undefined> {
  const folder = await folderFor(flags);
  return dial(folder, await highestIn(folder));
}

/** Listens in a folder that only this account can enter. A profile's path can be too long for a socket. */
export async function listenPrivately(server: Server): Promise<{ address: string; home: string }> {
  const home = await mkdtemp(path.join(tmpdir(), 'countersign-keeper-'));
  const address =
    process.platform === 'win32'
      ? `\\\\.\\pipe\\countersign-${randomUUID()}`
      : path.join(home, 'socket');
  await once(server.listen(address), 'listening');
  return { address, home };
}

/** Makes this address the keeper's, unless a live one has the place. It must be listening already. */
export async function claim(flags: BrowserFlags, address: string): Promise<boolean> {
  const folder = await folderFor(flags);
  const last = await highestIn(folder);
  const rival = await dial(folder, last);
  rival?.destroy();
  if (rival) return false;

  const draft = path.join(folder, `draft-${randomUUID()}`);
  await writeFile(draft, address, { mode: 0o600 });
  try {
    await link(draft, path.join(folder, String(last + 1)));
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  } finally {
    await rm(draft);
  }
  const numbers = await numbersIn(folder);
  if (numbers.some((number) => number > last + 1)) return false;
  const outbid = numbers.filter((number) => number <= last);
  await Promise.all(outbid.map((number) => rm(path.join(folder, `${number}`), { force: true })));
  return true;
}
