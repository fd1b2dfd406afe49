// One entry for each policy file, holding the hash and the text that a person last trusted there.
// Keeping only the last means that going back to an older, looser version loosens nothing.
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, realpath, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';

const sha256 = (data: Uint8Array | string) => createHash('sha256').update(data).digest('hex');

function configFolder(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  // The XDG specification ignores a relative path, which here would point into the agent's project.
  if (XDG_CONFIG_HOME && path.isAbsolute(XDG_CONFIG_HOME)) return XDG_CONFIG_HOME;
  return (process.platform === 'win32' && APPDATA) || path.join(homedir(), '.config');
}

async function entryFor(file: string, bytes: Uint8Array) {
  // The file's own link is not followed: pointing it at another trusted file is an edit.
  const place = path.join(await realpath(path.dirname(file)), path.basename(file));
  return {
    entry: path.join(configFolder(), 'countersign', 'trusted', sha256(place)),
    line: `${sha256(bytes)}  ${place}\n`,
  };
}

/** `earlier` is the text that was trusted there, if the file has been edited since. */
export async function trustIn(
  file: string,
  bytes: Uint8Array,
): Promise<{ trusted: boolean; earlier?: string }> {
  const { entry, line } = await entryFor(file, bytes);
  const kept = await readFile(entry, 'utf8').catch(() => '');
  if (kept.startsWith(line)) return { trusted: true };
  return { trusted: false, earlier: kept.slice(line.length) || undefined };
}

export async function storeTrust(file: string, bytes: Uint8Array): Promise<void> {
  const { entry, line } = await entryFor(file, bytes);
  await mkdir(path.dirname(entry), { recursive: true, mode: 0o700 });
  const draft = `${entry}.${randomUUID()}`;
  await writeFile(draft, line + new TextDecoder().decode(bytes), { mode: 0o600 });
  await rename(draft, entry);
}
