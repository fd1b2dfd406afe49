// The least that a gate on CDP can cost. It passes every message on unread, lets each paused
// request go at once, and judges nothing. Run with the browser's endpoint, it prints its own.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';

const PAUSED_TYPES = ['Document', 'XHR', 'Fetch', 'Ping'];

async function connect(): Promise<WebSocket> {
  const socket = new WebSocket(process.argv[2] ?? '', { perMessageDeflate: false });
  await once(socket, 'open');
  return socket.on('close', () => process.exit());
}

const [forClient, forRequests] = [await connect(), await connect()];
let id = 0;
const send = (method: string, params: object) =>
  forRequests.send(JSON.stringify({ id: ++id, method, params }));
forRequests.on('message', (data) => {
  const { method, params } = JSON.parse(data.toString());
  if (method) send('Fetch.continueRequest', { requestId: params.requestId });
});
send('Fetch.enable', { patterns: PAUSED_TYPES.map((resourceType) => ({ resourceType })) });

const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
server.on('connection', (client) => {
  client.on('message', (data) => forClient.send(data, { binary: false }));
  forClient.on('message', (data) => client.send(data, { binary: false }));
});
await once(server, 'listening');
console.log(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
