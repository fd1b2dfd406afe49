// The relay's HTTP and WebSocket server.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { LIMITS } from '../../model/limits';
import { Tokens, turnAway } from './admission';

/** What stands behind one token. */
export interface TokenHandler {
  /** The body of `/json/version`. */
  version(): Promise<object>;
  /** The socket is paused, and is the handler's to resume. */
  enter(socket: WebSocket, userAgent: string | undefined): void;
}

export class RelayServer {
  port = 0;
  private readonly tokens = new Tokens<TokenHandler>();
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
    return this.tokens.add(token, handler);
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
    for (const socket of this.sockets.clients) socket.terminate();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const admission = this.tokens.admit(request, this.port);
    const send = (status: number, type: string, body: string) =>
      void response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
    if ('status' in admission) return send(admission.status, 'text/plain', admission.reason);
    if (admission.path !== 'json/version') {
      return send(404, 'text/plain', 'Over HTTP the relay serves only /json/version.');
    }
    send(200, 'application/json', JSON.stringify(await admission.behind.version()));
  }

  private upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    stream.on('error', () => stream.destroy());
    const admission = this.tokens.admit(request, this.port);
    if ('status' in admission) return void turnAway(stream, admission);
    this.sockets.handleUpgrade(request, stream, head, (socket) => {
      // ws closes the socket after a bad frame, with the code that says why.
      socket.on('error', () => {});
      socket.pause();
      admission.behind.enter(socket, request.headers['user-agent']);
    });
  }
}
