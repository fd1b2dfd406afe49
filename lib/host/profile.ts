// Our own files in a browser profile. Chrome ignores the folder that holds them.
import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from '../model/zod';
import { codeOf, Failure, messageOf } from './failure';

export const ownFolder = (profile: string): string => path.join(profile, 'countersign');
export const portFile = (profile: string): string => path.join(ownFolder(profile), 'port');

export async function createProfile(profile: string): Promise<void> {
  try {
    await mkdir(ownFolder(profile), { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Failure(`Cannot use ${profile} as a profile: ${messageOf(error)}`);
  }
}

async function readIfThere(file: string): Promise<string | undefined> {
  try {
    return (await readFile(file, 'utf8')).trim();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw new Failure(`Cannot read ${file}: ${messageOf(error)}`);
  }
}

/** A link appears whole or not at all, so two commands that start together agree on one secret. */
async function createSecret(file: string): Promise<void> {
  const draft = `${file}-${randomUUID()}`;
  await writeFile(draft, randomBytes(32).toString('hex'), { mode: 0o600, flush: true });
  try {
    await link(draft, file);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    await rm(draft);
  }
}

async function secretOf(profile: string): Promise<string> {
  const file = path.join(ownFolder(profile), 'secret');
  const secret = await readIfThere(file);
  if (secret === undefined) {
    await createProfile(profile);
    await createSecret(file);
    return secretOf(profile);
  }
  if (/^[\da-f]{64}$/.test(secret)) return secret;
  throw new Failure(`${file} is damaged. Delete it, then give your clients their new endpoints.`);
}

/** Always the same for a profile and a name, and of no use for working out another name's. */
export async function tokenFor(profile: string, agent: string | undefined): Promise<string> {
  return createHmac('sha256', await secretOf(profile))
    .update(agent ?? '')
    .digest('hex')
    .slice(0, 32);
}

export async function rememberedPort(profile: string): Promise<number | undefined> {
  const text = await readIfThere(portFile(profile));
  if (text === undefined) return undefined;
  const port = z.coerce.number().int().min(1).max(65_535).safeParse(text);
  if (port.success) return port.data;
  throw new Failure(`${portFile(profile)} holds no port number. Delete it to have one picked.`);
}

export const rememberPort = (profile: string, port: number): Promise<void> =>
  writeFile(portFile(profile), `${port}\n`);
