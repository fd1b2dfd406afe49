import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request as httpRequest, type IncomingMessage } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { messageOf } from '../host/failure';
import { Tokens, turnAway } from '../relay/server/admission';

/** What `{endpoint}` stands for. It outlives the browser, and exists before there is one. */
export interface Endpoint {
  url: string;
  token: string;
  close(): void;
}

/** Passes bytes on to the relay, whose port `relayPort` gives, opening the browser if it must. */
export async function openEndpoint(
  wantedPort: number,
  relayPort: () => Promise<number>,
): Promise<Endpoint> {
  const token = randomBytes(16).toString('hex');
  const server = createServer();
  await once(server.listen(wantedPort, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  // The relay checks again, but a request that it would turn away must not open the browser.
  const tokens = new Tokens<typeof relayPort>();
  tokens.add(token, relayPort);

  server.on('request', async (request, response) => {
    const admission = tokens.admit(request, port);
    if ('status' in admission)
      return void response.writeHead(admission.status).end(admission.reason);
    try {
      const onward = httpRequest({ host: '127.0.0.1', port: await relayPort(), path: request.url });
      const [answer]: IncomingMessage[] = await once(onward.end(), 'response');
      answer?.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    } catch (error) {
      response.writeHead(502).end(messageOf(error));
    }
  });

  const sockets = new Set<Duplex>();
  server.on('upgrade', async (request, socket, head) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket)).on('error', () => socket.destroy());
    const admission = tokens.admit(request, port);
    if ('status' in admission) return turnAway(socket, admission);
    const target = await relayPort().catch(messageOf);
    if (typeof target === 'string') return turnAway(socket, { status: 502, reason: target });
    // An Origin that was admitted names our port, and not the relay's.
    const { origin: _, ...given } = request.headers;
    const headers = Object.entries({ ...given, host: `127.0.0.1:${target}` });
    const lines = headers.map(([name, value]) => `${name}: ${value}\r\n`).join('');
    const onward = connect({ host: '127.0.0.1', port: target, noDelay: true });
    onward.write(`GET ${request.url} HTTP/1.1\r\n${lines}\r\n`, 'latin1');
    onward.write(head);
    pipeline(socket, onward, socket, () => undefined);
  });

  return {
    url: `ws://127.0.0.1:${port}/${token}`,
    token,
    close() {
      server.close().closeAllConnections();
      for (const socket of sockets) socket.destroy();
    },
  };
}
