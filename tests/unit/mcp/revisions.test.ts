// The SDK's second version on both sides of the wrapper, in each pairing of revisions.
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ActionsByCall } from '../../../lib/mcp/call-actions';
import { firstRoot } from '../../../lib/mcp/identity';
import { McpProxy } from '../../../lib/mcp/proxy';
import { joined, said, ToolResult } from '../../../lib/mcp/result';
import { STATELESS, VERSION } from '../../../lib/mcp/stateless/revision';

// Each test starts a server's process.
vi.setConfig({ testTimeout: 30_000 });

const SERVER = path.resolve(import.meta.dirname, '../../fixtures/mcp/stateless-server.js');

test.each([
  { host: 'stateless', server: 'stateless' },
  { host: 'stateless', server: 'earlier' },
  { host: 'earlier', server: 'stateless' },
])('a host on the $host revision works with a server on the $server one', async (sides) => {
  const runs: string[] = [];
  const proxy: McpProxy = new McpProxy({
    command: [process.execPath, SERVER, sides.server === 'stateless' ? 'reject' : 'serve'],
    version: '9.9.9',
    actions: new ActionsByCall(),
    waitMs: 0,
    warn() {},
    async run(params, signal) {
      runs.push(`${params.name} in ${await firstRoot(proxy.toHost)}`);
      const result = await proxy.toServer.request({ method: 'tools/call', params }, signal);
      return joined(said('Allowed'), ToolResult.parse(result));
    },
  });
  onTestFinished(() => proxy.wrapped.close());

  const changed = vi.fn();
  const client = new Client(
    { name: 'editor', version: '2.0.0' },
    {
      capabilities: { roots: {}, elicitation: { form: {} } },
      versionNegotiation: { mode: sides.host === 'stateless' ? { pin: STATELESS } : 'legacy' },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: changed } },
    },
  );
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: 'file:///shop' }] }));
  client.setRequestHandler('elicitation/create', () => ({
    action: 'accept',
    content: { to: 'Ada' },
  }));
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await proxy.host.connect(ours);
  await client.connect(theirs as never);

  expect(client.getServerVersion()?.name).toBe('countersign');
  expect(client.getInstructions()).toMatch(/Refused[\s\S]*Be brief.$/);
  expect([proxy.hostHello?.clientInfo.name, proxy.serverHello?.serverInfo.name]).toEqual([
    'editor',
    'post',
  ]);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['send', 'ask_user']),
  );

  // The client checks the result against the tool's schema, which is a closed one.
  const { structuredContent } = await client.callTool({ name: 'send' });
  expect(structuredContent).toEqual({ to: 'Ada', countersign: 'Allowed\nSent' });
  expect(runs).toEqual(['send in /shop']);

  await client.callTool({ name: 'grow' });
  await expect.poll(() => changed).toHaveBeenCalled();
});

test('a later revision is turned away with the one that is known', async () => {
  const proxy = new McpProxy({
    command: ['never-started'],
    version: '9.9.9',
    actions: new ActionsByCall(),
    waitMs: 0,
    warn() {},
    run: vi.fn(),
  });
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await proxy.host.connect(ours);
  const answer = new Promise((resolve) => {
    theirs.onmessage = resolve;
  });
  const params = { name: 'send', _meta: { [VERSION]: '2099-01-01' } };
  await theirs.send({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
  expect(await answer).toMatchObject({ error: { code: -32022, data: { supported: [STATELESS] } } });
});
