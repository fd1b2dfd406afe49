import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Sent {
  at: number;
  method: string;
  url: string;
  body: string;
}

/** The browser's only way out. It leads to one app, and is the witness of what left. */
export async function startProxy(origin: string) {
  const sent: Sent[] = [];
  const server = createServer(async (incoming, outgoing) => {
    const { url = '', method = '', headers } = incoming;
    const body = await buffer(incoming).catch(() => undefined);
    if (!body || !url.startsWith(`${origin}/`)) return outgoing.destroy();
    if (method !== 'GET') sent.push({ at: Date.now(), method, url, body: body.toString() });
    request(url, { method, headers, agent: false }, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.rawHeaders);
      answer.pipe(outgoing);
    })
      .on('error', () => outgoing.destroy())
      .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    /** Every request but the GETs. */
    sent,
    chromeFlags: [`--proxy-server=127.0.0.1:${port}`, '--proxy-bypass-list=<-loopback>'],
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
