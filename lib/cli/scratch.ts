// What `demo` and `doctor` share: a profile, a site and a Puppeteer agent that are all thrown away.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import puppeteer, { type Page } from 'puppeteer-core';

export interface Scratch {
  folder: string;
  profile: string;
  origin: string;
}

export async function withScratch<T>(
  site: RequestListener,
  work: (scratch: Scratch) => Promise<T>,
): Promise<T> {
  const server = createServer(site);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const folder = await mkdtemp(path.join(tmpdir(), 'countersign-'));
  try {
    return await work({ folder, profile: path.join(folder, 'profile'), origin });
  } finally {
    server.close().closeAllConnections();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The connection ends with its endpoint. */
export async function agentPage(endpoint: string): Promise<Page> {
  const browser = await puppeteer.connect({
    browserWSEndpoint: endpoint,
    defaultViewport: null,
    // A call lasts as long as the person takes.
    protocolTimeout: 0,
  });
  const [open] = await browser.pages();
  return open ?? browser.newPage();
}
