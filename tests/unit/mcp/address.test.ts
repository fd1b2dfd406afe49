import { once } from 'node:events';
import { rm, stat } from 'node:fs/promises';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { claim, dialKeeper, listenPrivately } from '../../../lib/mcp/keeper/address';
import type { BrowserFlags } from '../../../lib/mcp/keeper/channel';
import { scratchFolder } from '../../support/scratch';

async function candidate(flags: BrowserFlags) {
  const server = createServer((socket) => socket.on('error', () => undefined).end());
  const { address, home } = await listenPrivately(server);
  onTestFinished(() => rm(home, { recursive: true }).then(() => void server.close()));
  return { server, home, claim: () => claim(flags, address) };
}

test('of many that start together one wins, also over a dead keeper', async () => {
  const flags = { profile: scratchFolder(), headless: true };
  for (let round = 0; round < 5; round++) {
    expect(await dialKeeper(flags)).toBeUndefined();
    const candidates = await Promise.all(Array.from({ length: 8 }, () => candidate(flags)));
    const won = await Promise.all(candidates.map((one) => one.claim()));
    const [winner, ...others] = candidates.filter((_, index) => won[index]);
    expect(others).toEqual([]);
    const socket = await dialKeeper(flags);
    expect(socket).toBeDefined();
    socket?.destroy();
    if (winner) await once(winner.server.close(), 'close');
  }
});

test('each --connect has a keeper of its own, in a folder closed to other accounts', async () => {
  const profile = scratchFolder();
  for (const connect of [undefined, 'ws://127.0.0.1:1/a', 'ws://127.0.0.1:1/b']) {
    const one = await candidate({ profile, headless: false, connect });
    expect(await one.claim()).toBe(true);
    expect((await stat(one.home)).mode & 0o777).toBe(0o700);
  }
});
