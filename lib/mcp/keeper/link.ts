import { fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import type { Socket } from 'node:net';
import path from 'node:path';
import { Failure, messageOf } from '../../host/failure';
import { packageFile } from '../../host/folders';
import { z } from '../../model/zod';
import { type Ended, type EndpointEvents, NO_SITE_OPEN } from '../../relay/api';
import { during } from '../../relay/cdp/waiting';
import { dialKeeper } from './address';
import {
  type BrowserFlags,
  type FunctionsOf,
  KEEPER,
  openChannel,
  WRAPPER,
  type WrapperProposal,
} from './channel';

/** A keeper can be on its way out just as we reach it, and so can the next. */
const ATTEMPTS = 5;

type Keeper = FunctionsOf<typeof KEEPER>;

/** A wrapper's connection to the keeper. */
export class Link extends EventEmitter<EndpointEvents> {
  readonly closed: Promise<void>;
  private readonly keeper;
  private lastProposal = 0;

  constructor(private readonly socket: Socket) {
    super();
    this.keeper = openChannel(
      socket,
      { ours: WRAPPER, theirs: KEEPER },
      {
        waiting: async (event) => void this.emit('waiting', event),
        ended: async (event) => void this.emit('ended', event),
        covered: async (event) => void this.emit('covered', event),
        visited: async (event) => void this.emit('visited', event),
        decided: async () => void this.emit('decided'),
        taken: async (isTaken) => void this.emit('taken', isTaken),
        dialog: async (event) => void this.emit('dialog', event),
      },
    );
    this.closed = new Promise((resolve) => socket.once('close', () => resolve()));
  }

  get lost(): boolean {
    return this.keeper.$closed;
  }

  /** Resolves with nothing once the link is lost. */
  async call<Name extends keyof Keeper>(name: Name, ...args: Parameters<Keeper[Name]>) {
    try {
      return await this.keeper.$call(name, ...(args as never));
    } catch (error) {
      if (this.lost) return undefined;
      const isWorded = name === 'join' || messageOf(error) === NO_SITE_OPEN;
      throw new Failure(`${isWorded ? '' : 'The gate did not answer: '}${messageOf(error)}`);
    }
  }

  /** Aborting withdraws the proposal. */
  async propose(
    how: 'propose' | 'proposeIfRestricted',
    proposal: WrapperProposal,
    signal: AbortSignal,
  ): Promise<Ended | undefined> {
    const id = ++this.lastProposal;
    const withdraw = () => void this.call('withdraw', id).catch(() => undefined);
    signal.throwIfAborted();
    signal.addEventListener('abort', withdraw);
    return this.call(how, id, proposal).finally(() =>
      signal.removeEventListener('abort', withdraw),
    );
  }

  /** For the last member, resolves only once the browser has gone. */
  leave(): Promise<void> {
    this.socket.end();
    return this.closed;
  }
}

const Started = z.union([z.literal('started'), z.object({ cause: z.string() })]);

/** Gives the way to let go of it: until then it waits for us, even with no member. */
async function startKeeper(flags: BrowserFlags): Promise<() => void> {
  const keeper = fork(path.join(packageFile(), '../dist/cli.js'), ['mcp-keeper'], {
    detached: true,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const release = () => {
    if (keeper.connected) keeper.disconnect();
  };
  keeper.unref();
  keeper.send(flags);
  const [word] = await Promise.race([once(keeper, 'message'), once(keeper, 'disconnect')]);
  const started = Started.catch({ cause: 'it exited at once' }).parse(word);
  if (started === 'started') return release;
  release();
  throw new Failure(`Cannot start the process that keeps the browser: ${started.cause}`);
}

export interface Joined {
  link: Link;
  port: number;
  headless: boolean;
}

/** Joins the keeper of this browser, and starts one if there is none. Aborting gives up the wait for its browser. */
export async function joinKeeper(flags: BrowserFlags, signal: AbortSignal): Promise<Joined> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    let socket = await dialKeeper(flags);
    const release = socket ? undefined : await startKeeper(flags);
    socket ??= await dialKeeper(flags);
    const link = socket && new Link(socket);
    const [joined] = await Promise.allSettled([link && during(signal, link.call('join'))]);
    release?.();
    if (link && joined.status === 'fulfilled' && joined.value) return { link, ...joined.value };
    await link?.leave();
    if (joined.status === 'rejected') throw joined.reason;
    if (signal.aborted) throw new Failure('Countersign is shutting down.');
  }
  throw new Failure('The process that keeps the browser stopped each time that it was started.');
}
