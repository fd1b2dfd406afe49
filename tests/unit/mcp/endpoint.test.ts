import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { openEndpoint } from '../../../lib/mcp/endpoint';

async function setUp() {
  const relay = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  relay.on('connection', (socket, { url, headers }) =>
    socket.on('message', (data) => socket.send(`${data} ${url} ${headers.host}`)),
  );
  await once(relay, 'listening');
  const { port } = relay.address() as AddressInfo;
  const relayPort = vi.fn(async () => port);
  const endpoint = await openEndpoint(0, relayPort);
  onTestFinished(() => {
    endpoint.close();
    relay.close();
  });
  return { endpoint, relayPort, port };
}

test('a connection reaches the relay with its token, and only then is the browser needed', async () => {
  const { endpoint, relayPort, port } = await setUp();
  expect(relayPort).not.toHaveBeenCalled();
  const socket = new WebSocket(endpoint.url);
  await once(socket, 'open');
  socket.send('hello');
  const [answer] = await once(socket, 'message');
  expect(`${answer}`).toBe(`hello /${endpoint.token} 127.0.0.1:${port}`);
});

test.each([
  ['a wrong token', '401', (url: string) => new WebSocket(url.replace(/.$/, 'x'))],
  [
    'a foreign Host',
    '403',
    (url: string) => new WebSocket(url, { headers: { host: 'evil.test' } }),
  ],
  ['a page’s Origin', '403', (url: string) => new WebSocket(url, { origin: 'https://evil.test' })],
])('%s is turned away with %s, and opens no browser', async (_, status, dial) => {
  const { endpoint, relayPort } = await setUp();
  await expect(once(dial(endpoint.url), 'open')).rejects.toThrow(status);
  expect(relayPort).not.toHaveBeenCalled();
});
