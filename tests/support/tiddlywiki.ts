import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

const TIDDLYWIKI = createRequire(import.meta.url).resolve('tiddlywiki/tiddlywiki.js');

export interface Wiki {
  url: string;
  /** The text of a note as the server has it, if it has it. */
  saved(title: string): Promise<string | undefined>;
  close(): Promise<void>;
}

export async function startWiki(): Promise<Wiki> {
  const folder = await mkdtemp(path.join(tmpdir(), 'countersign-wiki-'));
  await promisify(execFile)(process.execPath, [TIDDLYWIKI, folder, '--init', 'server']);
  const server = spawn(
    process.execPath,
    [TIDDLYWIKI, folder, '--listen', 'port=0', 'host=127.0.0.1'],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const url = await new Promise<string>((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(`${chunk}`) ?? [];
      if (address) resolve(address);
    });
    server.once('exit', () => reject(new Error('TiddlyWiki did not start')));
  });
  return {
    url,
    async saved(title) {
      const response = await fetch(`${url}/recipes/default/tiddlers/${encodeURIComponent(title)}`);
      return response.ok ? (await response.json()).text : undefined;
    },
    async close() {
      server.kill();
      await once(server, 'exit');
      await rm(folder, { recursive: true, force: true });
    },
  };
}
