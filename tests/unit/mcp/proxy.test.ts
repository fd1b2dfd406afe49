import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import {
  ListRootsRequestSchema,
  type Progress,
  ResultSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ActionsByCall } from '../../../lib/mcp/call-actions';
import { McpProxy } from '../../../lib/mcp/proxy';
import { ToolResult } from '../../../lib/mcp/result';
import { SMALL_SERVER, seenBySmall } from '../../support/mcp';

// Each test starts a server's process.
vi.setConfig({ testTimeout: 30_000 });

const ROOTS = [{ uri: 'file:///projects/shop', name: 'Shop' }];

async function connect(args = [SMALL_SERVER]) {
  const warn = vi.fn();
  const proxy: McpProxy = new McpProxy({
    command: [process.execPath, ...args],
    version: '9.9.9',
    actions: new ActionsByCall(),
    waitMs: 0,
    warn,
    run: async (params, signal) =>
      ToolResult.parse(await proxy.toServer.request({ method: 'tools/call', params }, signal)),
  });
  const client = new Client(
    { name: 'editor', version: '2.0.0' },
    { capabilities: { roots: { listChanged: true } } },
  );
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: ROOTS }));
  const notified: string[] = [];
  client.fallbackNotificationHandler = async ({ method }) => void notified.push(method);
  onTestFinished(() => proxy.wrapped.close());
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await proxy.host.connect(ours);
  await client.connect(theirs);
  return { client, notified, warn };
}

test('each side meets the other, and the instructions gain ours', async () => {
  const { client } = await connect();
  expect((await seenBySmall(client)).client).toEqual({ name: 'editor', version: '2.0.0' });
  expect(client.getServerCapabilities()).toEqual({
    tools: { listChanged: true },
    resources: { subscribe: true },
    prompts: {},
  });
  expect(client.getInstructions()).toMatch(/Refused[\s\S]*Notes are kept for a week.$/);
});

test('our own tools are listed once, and hide a namesake, with a warning', async () => {
  const { client, warn } = await connect();
  const first = await client.listTools();
  const second = await client.listTools({ cursor: first.nextCursor });
  expect([...first.tools, ...second.tools].map(({ name }) => name)).toEqual([
    'echo',
    'request_approval',
    'ask_user',
    'request_sign_in',
    'wait_for_approval',
    'request_permission',
    'list_decisions',
    'picture',
  ]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('ask_user is hidden')]]);
});

test('a tool that the whole list lacks is an error, and goes no further', async () => {
  const { client } = await connect();
  const { nextCursor } = await client.listTools();
  await client.callTool({ name: 'browser_snapshot' });
  await client.listTools({ cursor: nextCursor });
  expect(await client.callTool({ name: 'browser_snapshot' })).toMatchObject({ isError: true });
  await client.callTool({ name: 'echo', arguments: {} });
  expect((await seenBySmall(client)).calls).toEqual(['browser_snapshot', 'echo']);
});

test('results, prompts, roots and unknown methods pass unchanged', async () => {
  const { client } = await connect();
  expect(await client.callTool({ name: 'echo', arguments: { a: [1, 'é'] } })).toEqual({
    content: [{ type: 'text', text: '{"a":[1,"é"]}' }],
    structuredContent: { a: [1, 'é'] },
    _meta: { from: 'small' },
  });
  expect((await client.getPrompt({ name: 'p' })).messages[0]?.content).toEqual({
    type: 'text',
    text: 'Prompt p',
  });
  expect((await client.callTool({ name: 'roots' })).content).toEqual([
    { type: 'text', text: JSON.stringify({ roots: ROOTS }) },
  ]);
  const odd = { method: 'small/odd', params: { n: 1 } };
  expect(await client.request(odd, ResultSchema)).toEqual({ echoed: odd });
});

test('an image past the SDK’s own 10 MB passes', async () => {
  const { client } = await connect();
  const result = await client.callTool({ name: 'picture', arguments: { bytes: 9_000_000 } });
  expect((result.content as { data: string }[])[0]?.data.length).toBe(12_000_000);
});

test('an error keeps its code, message and data', async () => {
  const { client } = await connect();
  await expect(client.readResource({ uri: 'small://gone' })).rejects.toMatchObject({
    code: -32002,
    message: 'MCP error -32002: No such note',
    data: { uri: 'small://gone' },
  });
});

test('progress, notifications and cancellations pass both ways', async () => {
  const { client, notified } = await connect();
  const progress: Progress[] = [];
  await client.callTool({ name: 'steps' }, undefined, { onprogress: (p) => progress.push(p) });
  expect(progress).toEqual([1, 2].map((progress) => ({ progress, total: 2 })));
  expect(notified).toEqual(['notifications/tools/list_changed']);

  await client.sendRootsListChanged();
  const cancel = new AbortController();
  const hanging = client.callTool({ name: 'hang' }, undefined, { signal: cancel.signal });
  await expect.poll(async () => (await seenBySmall(client)).calls).toContain('hang');
  cancel.abort();
  await expect(hanging).rejects.toThrow();
  await expect
    .poll(() => seenBySmall(client))
    .toMatchObject({ cancelled: 1, notified: ['notifications/roots/list_changed'] });
});

test('a tool call sent as a notification does not reach the server', async () => {
  const { client } = await connect();
  await client.notification({ method: 'tools/call', params: { name: 'echo' } });
  expect(await seenBySmall(client)).toMatchObject({ calls: [], notified: [] });
});

test('after a crash the next request starts the server, with its subscriptions', async () => {
  const { client } = await connect();
  await client.request(
    { method: 'resources/subscribe', params: { uri: 'small://a' } },
    ResultSchema,
  );
  await expect(client.callTool({ name: 'crash' })).rejects.toThrow('stopped before it answered');
  expect(await seenBySmall(client)).toMatchObject({
    calls: [],
    subscribed: ['small://a'],
    client: { name: 'editor' },
  });
});

test('a command that is no MCP server is named', async () => {
  await expect(connect(['-e', ''])).rejects.toThrow('exited before it answered as an MCP server');
});
