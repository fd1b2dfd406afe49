import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { vi } from 'vitest';
import { storeTrust } from '../../lib/host/trust-store';

/** A policy file that the hosts of this folder trust. */
export async function trustedPolicy(folder: string, policy: object): Promise<string> {
  const file = path.join(folder, 'countersign.json');
  await writeFile(file, JSON.stringify(policy));
  vi.stubEnv('XDG_CONFIG_HOME', path.join(folder, 'config'));
  await storeTrust(file, await readFile(file));
  vi.unstubAllEnvs();
  return file;
}
