import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request as httpRequest, type IncomingMessage } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { messageOf } from '../host/failure';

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

  // The relay checks again, but a request that it would refuse must not open the browser.
  function admits({ url = '', headers }: IncomingMessage): boolean {
    const given = Buffer.from(url.split(/[/?]/)[1] ?? '');
    return (
      given.length === token.length &&
      timingSafeEqual(given, Buffer.from(token)) &&
      [`127.0.0.1:${port}`, `localhost:${port}`].includes(headers.host ?? '') &&
      headers.origin === undefined
    );
  }

  server.on('request', async (request, response) => {
    if (!admits(request)) return void response.writeHead(403).end();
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
    const refuse = (status: string) => void socket.end(`HTTP/1.1 ${status}\r\n\r\n`);
    if (!admits(request)) return refuse('403 Forbidden');
    const target = await relayPort().catch(() => undefined);
    if (target === undefined) return refuse('502 Bad Gateway');
    const headers = Object.entries({ ...request.headers, host: `127.0.0.1:${target}` });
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
