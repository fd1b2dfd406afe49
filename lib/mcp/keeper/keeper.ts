// The process that owns the browser and the relay, so that they outlive any one wrapper.
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import { messageOf } from '../../host/failure';
import { type Host, openHost } from '../../host/host';
import { aborted, interruptionSignal } from '../../host/interruption';
import { briefly } from '../../host/patience';
import type { Relay } from '../../relay/api';
import { claim, listenPrivately } from './address';
import { BrowserFlags } from './channel';
import { serveMember } from './member';

async function keep(flags: BrowserFlags): Promise<void> {
  const done = new AbortController();
  const ending = AbortSignal.any([done.signal, interruptionSignal()]);
  const sockets = new Set<Socket>();
  let opening: Promise<Host> | undefined;
  let relay: Promise<Relay | undefined> | undefined;

  // The wrapper that started us counts as a member until it lets go, so that we wait for it.
  let members = 1;
  const leave = () => {
    members -= 1;
    if (members === 0) done.abort();
  };
  if (process.connected) process.once('disconnect', leave);
  else leave();

  function lose(): void {
    done.abort();
    for (const socket of sockets) socket.end();
  }

  /** If the browser fails to start, its members hear why, and the next to come tries again. */
  function open(): Promise<Relay | undefined> {
    opening = openHost({ ...flags, port: 0 }, ending);
    const opened = opening.then(
      (host) => {
        // The members hear at once, since their servers are about to fail and will not say why.
        void host.relay.closed.then(() => ending.aborted || setImmediate(lose));
        return host.relay;
      },
      (error) => (ending.aborted ? undefined : Promise.reject(error)),
    );
    opened.catch(() => {
      relay = undefined;
    });
    return opened;
  }

  async function admit(socket: Socket): Promise<void> {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket)).on('error', () => socket.destroy());
    // One who comes too late waits until we have gone, and then starts the next keeper.
    if (ending.aborted) return;
    members += 1;
    relay ??= open();
    await serveMember(socket, { relay, headless: flags.headless }).catch(() => undefined);
    leave();
    // The last member's socket stays open until the browser has gone, so that it can wait for that.
    if (!ending.aborted) socket.end();
  }

  const server = createServer({ allowHalfOpen: true }, admit);
  const { address, home } = await listenPrivately(server);
  try {
    const ours = await claim(flags, address);
    process.send?.('started', () => undefined);
    if (ours) await aborted(ending);
    done.abort();
    await (await opening?.catch(() => undefined))?.close();
  } finally {
    server.close();
    await rm(home, { recursive: true, force: true });
    await briefly(Promise.all([...sockets].map((socket) => once(socket.end(), 'finish'))));
  }
}

/** The hidden command `mcp-keeper`. Its flags come by IPC, since `--connect` is a secret. */
export async function runKeeper(): Promise<void> {
  const [flags] = await once(process, 'message');
  try {
    await keep(BrowserFlags.parse(flags));
  } catch (error) {
    await new Promise((sent) => process.send?.({ cause: messageOf(error) }, sent));
  }
  process.exit();
}
