import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';

const PAGES = path.resolve(import.meta.dirname, '../fixtures/site');
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
};

export interface Hit {
  method: string;
  /** The path after `/effect/`. */
  name: string;
  query: string;
  body: string;
}

export interface Site {
  /** On 127.0.0.1. */
  url(page: string): string;
  /** The same server as another site, on localhost. */
  otherUrl(page: string): string;
  /** Serves this markup from now on, and gives its URL. */
  page(html: string): string;
  /** Every request to `/effect/…`, in order. */
  hits: Hit[];
  close(): Promise<void>;
}

/** Serves a folder, and logs what reaches `/effect/…`: the proof that an action ran. */
export async function startSite(folder = PAGES): Promise<Site> {
  const hits: Hit[] = [];
  const madePages = new Map<string, string>();
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url ?? '/', 'http://site');
    const send = (status: number, type: string, body: string | Buffer) =>
      response
        .writeHead(status, {
          'content-type': `${type}; charset=utf-8`,
          'access-control-allow-origin': '*',
          'cache-control': 'no-store',
        })
        .end(body);
    if (pathname.startsWith('/effect/')) {
      const body = await text(request).catch(() => '');
      const name = pathname.slice('/effect/'.length);
      if (name === 'signed-in') response.setHeader('set-cookie', 'visit=42x');
      hits.push({ method: request.method ?? '', name, query: search, body });
      return send(200, 'text/html', '<title>Done</title><h1>Done</h1>');
    }
    const page =
      madePages.get(pathname) ??
      (await readFile(path.join(folder, pathname)).catch(() => undefined));
    if (page === undefined) return send(404, 'text/plain', 'Not found');
    return send(200, TYPES[path.extname(pathname)] ?? 'text/plain', page);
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
    hits,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
