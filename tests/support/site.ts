import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';

const PAGES = path.resolve(import.meta.dirname, '../fixtures/site');
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
};

export interface Hit {
  method: string;
  /** The path after `/effect/`, or the name that the page gave to `effect()`. */
  name: string;
  query: string;
  body: string;
}

export interface SeenRequest {
  method: string;
  path: string;
  query: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Site {
  /** On 127.0.0.1. `redirect?to=URL` redirects. */
  url(page: string): string;
  /** The same server as another site, on localhost. */
  otherUrl(page: string): string;
  /** Serves this markup from now on, and gives its URL. */
  page(html: string): string;
  /** Every request to `/effect/…` and every call of `effect()`, in order. */
  hits: Hit[];
  /** Every request but those of `effect()`, in order. One that is not a GET succeeds at any path. */
  requests: SeenRequest[];
  /** Takes a WebSocket at any path. */
  socketUrl(path?: string): string;
  /** Every WebSocket message, in order. */
  messages: { path: string; data: string }[];
  /** Empties `hits`, `requests` and `messages`. */
  forget(): void;
  close(): Promise<void>;
}

/** Serves a folder, and logs what reaches `/effect/…`: the proof that an action ran. */
export async function startSite(folder = PAGES): Promise<Site> {
  const hits: Hit[] = [];
  const requests: SeenRequest[] = [];
  const messages: Site['messages'] = [];
  const madePages = new Map<string, string>();
  const server = createServer({ maxHeaderSize: 2 ** 22 }, async (request, response) => {
    const { pathname, search } = new URL(request.url ?? '/', 'http://site');
    const send = (status: number, type: string, body: string | Buffer) =>
      response
        .writeHead(status, {
          'content-type': `${type}; charset=utf-8`,
          'access-control-allow-origin': '*',
          'access-control-allow-methods': '*',
          'access-control-allow-headers': 'authorization',
          // `no-store` can keep a page out of the back/forward cache.
          'cache-control': search === '?cacheable' ? 'no-cache' : 'no-store',
        })
        .end(body);
    const done = () => send(200, 'text/html', '<title>Done</title><h1>Done</h1>');
    const { method = '', headers } = request;
    const body = await text(request).catch(() => '');
    if (pathname === '/witness') {
      const [name, said] = JSON.parse(decodeURIComponent(atob(search.slice(1))));
      hits.push({ method, name, query: '', body: said });
      return done();
    }
    requests.push({ method, path: pathname, query: search, headers, body });
    if (pathname === '/redirect')
      return response
        .writeHead(method === 'GET' ? 302 : 307, {
          location: new URLSearchParams(search).get('to') ?? '',
        })
        .end();
    if (pathname.startsWith('/effect/')) {
      const name = pathname.slice('/effect/'.length);
      if (name === 'signed-in') response.setHeader('set-cookie', 'visit=42x');
      hits.push({ method, name, query: search, body });
      return done();
    }
    const page =
      madePages.get(pathname) ??
      (await readFile(path.join(folder, pathname)).catch(() => undefined));
    if (page === undefined) return method === 'GET' ? send(404, 'text/plain', 'Not found') : done();
    return send(200, TYPES[path.extname(pathname)] ?? 'text/plain', page);
  });
  const sockets = new WebSocketServer({ server }).on('connection', (socket, { url = '/' }) => {
    socket.on('message', (data) => messages.push({ path: url, data: data.toString() }));
    socket.on('error', () => socket.terminate());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = (page: string) => `http://127.0.0.1:${port}/${page}`;
  return {
    url,
    otherUrl: (page) => `http://localhost:${port}/${page}`,
    page(html) {
      const name = `made-${madePages.size}.html`;
      const head =
        '<!doctype html><html lang="en"><title>Fixture</title><script src="/effect.js"></script>';
      madePages.set(`/${name}`, head + html);
      return url(name);
    },
    socketUrl: (name = '') => `ws://127.0.0.1:${port}/${name}`,
    hits,
    requests,
    messages,
    forget() {
      for (const log of [hits, requests, messages]) log.length = 0;
    },
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
