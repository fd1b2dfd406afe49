// `countersign mcp`: wiring only.
import { once } from 'node:events';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { keyringWarning } from '../host/desktop';
import { Failure } from '../host/failure';
import { aborted, interruptionSignal } from '../host/interruption';
import { loadPolicy } from '../host/policy-file';
import { portFailure } from '../host/port';
import { checkReportFile } from '../host/run';
import { Browser } from '../mcp/browser';
import { ActionsByCall } from '../mcp/call-actions';
import { DecisionNotice } from '../mcp/decisions';
import { defaultServer, ENDPOINT, type ServerCommand } from '../mcp/default-server';
import { type Endpoint, openEndpoint } from '../mcp/endpoint';
import { firstRoot, plainName, projectIn } from '../mcp/identity';
import { McpProxy } from '../mcp/proxy';
import { ToolResult } from '../mcp/result';
import { serverSecrets } from '../mcp/server-secrets';
import { knownServer, newPictures } from '../mcp/servers/known';
import { Supervisor } from '../mcp/supervisor';
import { LIMITS } from '../model/limits';
import type { CommandFlags } from './flags';
import { policyWarnings } from './lines';
import { warn } from './terminal';

/** Two windows of one host have the same flags, and only the first can have the port. */
async function endpointOn(port: number, relayPort: () => Promise<number>): Promise<Endpoint> {
  try {
    return await openEndpoint(port, relayPort);
  } catch (error) {
    warn(`${portFailure(port, error).message} Using a free port for now.`);
    return openEndpoint(0, relayPort);
  }
}

export async function runMcp(flags: CommandFlags, words: string[], version: string): Promise<void> {
  if (flags.agents.length > 1) throw new Failure('mcp serves one agent: give --agent once.');
  const policy = flags.policy ? await loadPolicy(flags.policy) : undefined;
  for (const text of policy ? policyWarnings(policy, Date.now()) : []) warn(text);
  checkReportFile(flags.report, flags.policy);
  const keyring = !flags.connect && !flags.attach && keyringWarning(flags.headless);
  if (keyring) warn(keyring);
  const interruption = interruptionSignal();

  const actions = new ActionsByCall();
  const notice = new DecisionNotice();
  let workspace = process.cwd();
  const browser: Browser = new Browser({
    flags,
    policy,
    warn,
    secrets: serverSecrets(words, process.env),
    token: () => endpoint.token,
    onLink(link) {
      actions.listenTo(link);
      notice.listenTo(link);
    },
    async identify() {
      const { clientInfo, capabilities } = proxy.hostHello ?? {};
      if (capabilities?.roots) workspace = (await firstRoot(proxy.toHost)) ?? workspace;
      return {
        agent: flags.agents[0] ?? plainName(clientInfo?.name ?? ''),
        project: flags.project ?? projectIn(workspace),
      };
    },
  });
  const endpoint = await endpointOn(flags.port ?? 0, async () => (await browser.join()).port);

  const [given, ...rest] = words;
  const server: ServerCommand = given ? { command: [given, ...rest] } : defaultServer();
  const [program, ...args] = server.command;
  const drivesBrowser = args.some((word) => word.includes(ENDPOINT));
  if (!drivesBrowser) warn(`The command has no ${ENDPOINT}, so every one of its tools will ask.`);
  const command = server.command.join(' ');
  if (command.includes('chrome-devtools-mcp') && !/performance-?crux/i.test(command))
    warn(
      'Without --no-performance-crux, Chrome DevTools MCP sends the addresses that it traces to Google.',
    );

  const supervisor: Supervisor = new Supervisor({
    actions,
    drivesBrowser,
    takenTab: browser.takenTab,
    link: async () => (await browser.join()).link,
    server: () => knownServer(proxy.serverHello?.serverInfo.name ?? ''),
    maySave: newPictures(() => [workspace, process.cwd()]),
    noticeStop: () => proxy.wrapped.noticeStop(),
    forward: async (params, signal) =>
      ToolResult.parse(await proxy.toServer.request({ method: 'tools/call', params }, signal)),
  });
  const proxy: McpProxy = new McpProxy({
    command: [program, ...args.map((word) => word.replaceAll(ENDPOINT, endpoint.url))],
    run: async (call, signal) => notice.before(await supervisor.call(call, signal), signal),
    actions,
    waits: [browser.question, browser.takenTab],
    waitMs: flags.wait * 1000,
    version,
    inOwnBrowser: flags.attach,
    warn,
  });

  try {
    await proxy.wrapped.start();
    const maxBufferSize = LIMITS.relayMessageBytes;
    const closed = new Promise<void>((resolve) => {
      proxy.host.onclose = resolve;
    });
    await proxy.host.connect(new StdioServerTransport(undefined, undefined, { maxBufferSize }));
    await Promise.race([once(process.stdin, 'end'), closed, aborted(interruption)]);
  } finally {
    // The endpoint goes first, so that nothing that the server does on its way out can ask or run.
    await browser.endRun().finally(async () => {
      endpoint.close();
      await Promise.all([proxy.host.close(), proxy.wrapped.close(), browser.leave()]);
      server.tidy?.();
    });
  }
}
