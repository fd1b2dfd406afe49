import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Notification, Request, Result } from '@modelcontextprotocol/sdk/types.js';
import { codeOf, Failure, messageOf } from '../host/failure';
import { LIMITS } from '../model/limits';
import { Peer } from './peer';

export interface WrappedOptions {
  command: [string, ...string[]];
  onRequest(request: Request, signal: AbortSignal): Promise<Result>;
  onNotification(notification: Notification): Promise<void>;
  warn(message: string): void;
}

/** The wrapped server's process. After a crash, the next request starts it again. */
export class Wrapped {
  private running?: Promise<Peer>;
  private transport?: StdioClientTransport;
  private closed = false;
  private stops = 0;
  private hasAnswered = false;
  /** What a new process must be told: `initialize`, then the log level and the subscriptions. */
  private readonly resent = new Map<string, Request>();

  constructor(private readonly options: WrappedOptions) {}

  /** Rejects with a `Failure` if the command cannot run. */
  start(): Promise<Peer> {
    this.running ??= this.spawn();
    return this.running;
  }

  async request(request: Request, signal?: AbortSignal): Promise<Result> {
    const peer = await this.start();
    const result = await peer.pass(request, signal).catch((error) => {
      throw peer.transport ? error : this.stopped();
    });
    this.hasAnswered = true;
    this.remember(request);
    return result;
  }

  async tell(notification: Notification): Promise<void> {
    const peer = await this.running?.catch(() => undefined);
    await peer?.tell(notification);
  }

  /** Gives a way to ask whether the process has stopped since now, with or without a request open. */
  noticeStop(): () => Promise<Failure | undefined> {
    const before = this.stops;
    return async () => {
      // The relay can learn of its end before we do.
      await this.running?.then((peer) => peer.pass({ method: 'ping' })).catch(() => undefined);
      return this.stops > before ? this.stopped() : undefined;
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.transport?.close();
  }

  private stopped(): Failure {
    const program = this.options.command[0];
    return new Failure(
      this.hasAnswered
        ? 'The wrapped MCP server stopped before it answered, so this call may have been done in part. The next call starts it again: read the page before you repeat anything.'
        : `The wrapped command (${program}) exited before it answered as an MCP server. Its own messages are on standard error.`,
    );
  }

  private remember(request: Request): void {
    const { method, params } = request;
    if (method === 'initialize' || method === 'logging/setLevel') this.resent.set(method, request);
    if (method === 'resources/subscribe') this.resent.set(`uri ${params?.uri}`, request);
    if (method === 'resources/unsubscribe') this.resent.delete(`uri ${params?.uri}`);
  }

  private async spawn(): Promise<Peer> {
    if (this.closed) throw new Failure('Countersign is shutting down.');
    const { onRequest, onNotification, warn } = this.options;
    const [command, ...args] = this.options.command;
    const peer = new Peer();
    peer.fallbackRequestHandler = (request, { signal }) => onRequest(request, signal);
    peer.fallbackNotificationHandler = onNotification;
    peer.onclose = () => {
      this.running = undefined;
      this.stops += 1;
      if (!this.closed) warn(`The wrapped server (${command}) has stopped.`);
    };
    const transport = new StdioClientTransport({
      command,
      args,
      // The host chose this environment for the server. The SDK would pass on only a few names.
      env: process.env as Record<string, string>,
      maxBufferSize: LIMITS.relayMessageBytes,
    });
    this.transport = transport;
    try {
      await peer.connect(transport);
    } catch (error) {
      peer.onclose = undefined;
      this.running = undefined;
      const cause = codeOf(error) === 'ENOENT' ? 'no such command' : messageOf(error);
      throw new Failure(`Cannot run ${command}: ${cause}.`);
    }
    for (const request of this.resent.values()) {
      await peer.pass(request).catch(() => {
        if (!peer.transport) throw this.stopped();
      });
      if (request.method === 'initialize') await peer.tell({ method: 'notifications/initialized' });
    }
    return peer;
  }
}
