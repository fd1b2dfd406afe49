import { expect, test } from 'vitest';
import { isKeepAlive } from '../../../lib/sockets/keep-alive';

const URL = 'wss://example.com/socket';

test.each([
  'ping',
  'PONG',
  '\n',
  '{"type":"ping","id":4}',
  '{"ping":1700000000}',
  '[null,"7","phoenix","heartbeat",{}]',
  '["{\\"msg\\":\\"pong\\"}"]',
  '{"type":6}\u001e',
  '\uFFFD\0',
])('%j is a keep-alive', (body) => expect(isKeepAlive(URL, body)).toBe(true));

test.each(['ping me later', '{"type":"chat","text":"ping"}', '{"ping":true,"text":"hello"}', '2'])(
  '%j keeps its place',
  (body) => expect(isKeepAlive(URL, body)).toBe(false),
);

test('a lone 2 or 3 is a keep-alive for Engine.IO', () => {
  const url = `${URL}.io/?EIO=4&transport=websocket`;
  expect(['2', '3', '42["chat"]'].map((body) => isKeepAlive(url, body))).toEqual([
    true,
    true,
    false,
  ]);
});
