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

export async function firstRoot(host: Pick<Peer, 'pass'>): Promise<string | undefined> {
  try {
    const answer = await host.pass(
      { method: 'roots/list' },
      AbortSignal.timeout(ROOTS_PATIENCE_MS),
    );
    const { roots } = ListRootsResultSchema.parse(answer);
    return roots[0] && fileURLToPath(roots[0].uri);
  } catch {
    return undefined;
  }
}
