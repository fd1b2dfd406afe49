import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { type CallToolResult, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { findBrowser } from '../../lib/host/find-browser';
import { CLI } from './chrome';
import { processesWith } from './processes';

const require = createRequire(import.meta.url);
const devtoolsManifest = require
  .resolve('chrome-devtools-mcp')
  .replace(/(?<=chrome-devtools-mcp)[/\\].*/, '/package.json');

/** What follows the flags, to wrap each server. With nothing, it is Playwright MCP. */
export const DEVTOOLS_COMMAND = [
  '--',
  process.execPath,
  path.join(devtoolsManifest, '..', require(devtoolsManifest).bin['chrome-devtools-mcp']),
  '--wsEndpoint={endpoint}',
  '--no-usage-statistics',
  '--no-performance-crux',
];
export const SMALL_SERVER = path.resolve(import.meta.dirname, '../fixtures/mcp/small-server.js');
export const SMALL_MCP = ['--', process.execPath, SMALL_SERVER];

export interface Told {
  text: string;
  isError: boolean;
  content: CallToolResult['content'];
}

export interface HostOptions {
  /** Holds the profile, the configuration and the working folder. */
  folder: string;
  name?: string;
  root?: string;
  /** An X display, for a browser with a window. */
  display?: string;
  env?: Record<string, string>;
}

/** An MCP host with no model: the SDK's client, on the built `countersign mcp`. */
export interface McpHost {
  client: Client;
  pid: number;
  profile: string;
  stderr(): string;
  /** Whatever the client could not read as protocol. */
  errors: Error[];
  call(name: string, args?: Record<string, unknown>, options?: RequestOptions): Promise<Told>;
  close(): Promise<void>;
}

export async function startHost(words: string[], options: HostOptions): Promise<McpHost> {
  const { folder, name = 'test-host', root, display } = options;
  const profile = path.join(folder, 'profile');
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp', '--profile', profile, ...words],
    cwd: folder,
    stderr: 'pipe',
    env: {
      CHROME_PATH: findBrowser(),
      XDG_CONFIG_HOME: path.join(folder, 'config'),
      TMPDIR: folder,
      ...(display && { DISPLAY: display }),
      CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
      ...options.env,
    },
  });
  let stderr = '';
  transport.stderr?.on('data', (text) => {
    stderr += text;
  });
  const client = new Client(
    { name, version: '1.0.0' },
    { capabilities: root ? { roots: {} } : {} },
  );
  if (root) {
    const roots = [{ uri: pathToFileURL(root).href }];
    client.setRequestHandler(ListRootsRequestSchema, () => ({ roots }));
  }
  const errors: Error[] = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(transport).catch((error) => {
    throw new Error(`${error.message}\n${stderr}`);
  });
  return {
    client,
    profile,
    errors,
    pid: Number(transport.pid),
    stderr: () => stderr,
    async call(name, args = {}, options) {
      const result = await client.callTool({ name, arguments: args }, undefined, options);
      const { content, isError = false } = result as CallToolResult;
      const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
      return { text, isError, content };
    },
    close: () => client.close(),
  };
}

/** What the small server has seen, read without a tool call. */
export async function seenBySmall(client: Client) {
  const [seen] = (await client.readResource({ uri: 'small://seen' })).contents;
  return JSON.parse(seen && 'text' in seen ? seen.text : '');
}

export const browsersOn = ({ profile }: McpHost) =>
  processesWith(`--user-data-dir=${profile}`).filter(({ command }) => !command.includes('--type='));

/** The processes that this one started. */
export const childrenOf = (pid: number) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'ppid=,pid=,command='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => ({ line, ids: line.trim().split(/\s+/, 2).map(Number) }))
    .filter(({ ids }) => ids[0] === pid)
    .map(({ line, ids }) => ({ pid: Number(ids[1]), keeps: line.includes('mcp-keeper') }));
