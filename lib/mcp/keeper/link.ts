import { fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import type { Socket } from 'node:net';
import path from 'node:path';
import { Failure } from '../../host/failure';
import { packageFile } from '../../host/folders';
import { z } from '../../model/zod';
import type { Ended, EndpointEvents } from '../../relay/api';
import { dialKeeper } from './address';
import { type BrowserFlags, FromKeeper, type Order, receive, send } from './channel';

/** A keeper can be on its way out just as we reach it, and so can the next. */
const ATTEMPTS = 5;

type Greeting = Extract<FromKeeper, { type: 'ready' | 'failed' }>;
type Answer = Extract<FromKeeper, { type: 'answer' }>;

/** A wrapper's connection to the keeper. */
export class Link extends EventEmitter<EndpointEvents> {
  /** Undefined if the keeper left without one. */
  readonly greeting: Promise<Greeting | undefined>;
  readonly closed: Promise<void>;
  lost = false;
  private lastId = 0;
  private readonly unanswered = new Map<number, (answer?: Answer) => void>();

  constructor(private readonly socket: Socket) {
    super();
    this.closed = new Promise((resolve) =>
      socket.once('close', () => {
        this.lost = true;
        for (const settle of this.unanswered.values()) settle();
        resolve();
      }),
    );
    this.greeting = new Promise((greet) => {
      socket.once('close', () => greet(undefined));
      receive(socket, FromKeeper, (message) => {
        if (message.type === 'answer') this.unanswered.get(message.id)?.(message);
        else if (message.type === 'waiting') this.emit('waiting', message);
        else if (message.type === 'ended') this.emit('ended', message);
        else if (message.type === 'dialog') this.emit('dialog', message);
        else greet(message);
      });
    });
  }

  /** Resolves with nothing once the link is lost. Aborting withdraws a proposal. */
  async order(order: Order, signal?: AbortSignal): Promise<Ended | undefined> {
    if (this.lost) return undefined;
    const id = ++this.lastId;
    const withdraw = () => void this.order({ type: 'withdraw', order: id }).catch(() => undefined);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', withdraw);
    const answer = await new Promise<Answer | undefined>((settle) => {
      this.unanswered.set(id, settle);
      send(this.socket, { id, order });
    });
    this.unanswered.delete(id);
    signal?.removeEventListener('abort', withdraw);
    if (answer?.error) throw new Failure(`The gate did not answer: ${answer.error}`);
    return answer?.ended;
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

/** Joins the keeper of this browser, and starts one if there is none. */
export async function joinKeeper(flags: BrowserFlags): Promise<Joined> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    let socket = await dialKeeper(flags);
    const release = socket ? undefined : await startKeeper(flags);
    socket ??= await dialKeeper(flags);
    const link = socket && new Link(socket);
    const greeting = await link?.greeting;
    release?.();
    if (link && greeting?.type === 'ready') return { link, ...greeting };
    await link?.leave();
    if (greeting?.type === 'failed') throw new Failure(greeting.cause);
  }
  throw new Failure('The process that keeps the browser stopped each time that it was started.');
}
