// The relay's HTTP and WebSocket server, and who may come in.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { LIMITS } from '../../model/limits';

/** What stands behind one token. */
export interface TokenHandler {
  /** The body of `/json/version`. */
  version(): Promise<object>;
  /** The socket is paused, and is the handler's to resume. */
  enter(socket: WebSocket, userAgent: string | undefined): void;
}

type Admission = { handler: TokenHandler; path: string } | { status: number; reason: string };

/** Looking up a digest takes no longer for a token that is nearly right. */
const digest = (token: string) => createHash('sha256').update(token).digest('hex');

export class RelayServer {
  port = 0;
  private readonly handlers = new Map<string, TokenHandler>();
  private readonly server = createServer((request, response) => void this.serve(request, response));
  private readonly sockets = new WebSocketServer({
    noServer: true,
    // Up to here a message that is too long gets an error of its own. Past it the socket is closed.
    maxPayload: 2 * LIMITS.relayMessageBytes,
    // A task for each message keeps commands in order, however many awaits each passes.
    allowSynchronousEvents: false,
  });

  async listen(port: number): Promise<void> {
    this.server.on('upgrade', (request, socket, head) => this.upgrade(request, socket, head));
    await once(this.server.listen(port, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
  }

  /** Gives the function that retires the token. */
  open(token: string, handler: TokenHandler): () => void {
    const key = digest(token);
    this.handlers.set(key, handler);
    return () => this.handlers.get(key) === handler && this.handlers.delete(key);
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
    for (const socket of this.sockets.clients) socket.terminate();
  }

  private admit({ headers, url = '' }: IncomingMessage): Admission {
    const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${this.port}`);
    if (!hosts.includes(headers.host?.toLowerCase() ?? '')) {
      return {
        status: 403,
        reason: 'The Host header must be 127.0.0.1 or localhost, with the port.',
      };
    }
    // Some WebSocket libraries give the server's own address, where no page can be.
    if (
      headers.origin !== undefined &&
      !hosts.some((host) => headers.origin === `http://${host}`)
    ) {
      return { status: 403, reason: 'A web page may not connect to the relay.' };
    }
    const [token = '', ...rest] = (url.split('?')[0] ?? '').split('/').filter(Boolean);
    const handler = this.handlers.get(digest(token));
    if (handler) return { handler, path: rest.join('/') };
    return { status: 401, reason: 'The token is wrong. Use the whole endpoint, with its path.' };
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const admission = this.admit(request);
    const send = (status: number, type: string, body: string) =>
      void response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
    if ('status' in admission) return send(admission.status, 'text/plain', admission.reason);
    if (admission.path !== 'json/version') {
      return send(404, 'text/plain', 'Over HTTP the relay serves only /json/version.');
    }
    send(200, 'application/json', JSON.stringify(await admission.handler.version()));
  }

  private upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    stream.on('error', () => stream.destroy());
    const admission = this.admit(request);
    if ('status' in admission) {
      const { status, reason } = admission;
      const headers = `Connection: close\r\nContent-Length: ${Buffer.byteLength(reason)}`;
      stream.once('finish', () => stream.destroy());
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${reason}`);
      return;
    }
    this.sockets.handleUpgrade(request, stream, head, (socket) => {
      // ws closes the socket after a bad frame, with the code that says why.
      socket.on('error', () => {});
      socket.pause();
      admission.handler.enter(socket, request.headers['user-agent']);
    });
  }
}
