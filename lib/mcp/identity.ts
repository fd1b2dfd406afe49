import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { ListRootsResultSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Peer } from './peer';

/** Some hosts say that they have roots, and never answer. */
const ROOTS_PATIENCE_MS = 3_000;
const NAME_LENGTH = 100;

/** A name from the host, held to what `--agent` and `--project` accept. */
export const plainName = (name: string): string | undefined =>
  name
    .normalize()
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '')
    .trim()
    .slice(0, NAME_LENGTH) || undefined;

export const projectIn = (folder: string): string | undefined => plainName(path.basename(folder));

export async function firstRoot(host: Peer): Promise<string | undefined> {
  try {
    const options = { timeout: ROOTS_PATIENCE_MS };
    const { roots } = await host.request({ method: 'roots/list' }, ListRootsResultSchema, options);
    return roots[0] && fileURLToPath(roots[0].uri);
  } catch {
    return undefined;
  }
}
