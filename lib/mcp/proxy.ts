// Joins the host to the wrapped server. Everything but tool calls passes through.
import {
  ErrorCode,
  LATEST_PROTOCOL_VERSION,
  type Notification,
  ProgressNotificationParamsSchema,
  type Request,
  type Result,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js';
import { Failure } from '../host/failure';
import { z } from '../model/zod';
import { Calls, type CallsOptions } from './calls';
import { ListedTools } from './listed-tools';
import { IN_OWN_BROWSER, INSTRUCTIONS, isOwnTool, OWN_TOOLS } from './own-tools';
import { Peer, paramsOf, rpcError } from './peer';
import { failed, ToolCall, type ToolResult } from './result';
import { ACKNOWLEDGED, isStateless, Named, SUBSCRIPTION, withoutMeta } from './stateless/revision';
import { StatelessHost } from './stateless/stateless-host';
import { StatelessServer } from './stateless/stateless-server';
import { withRoomForWords, withStructuredWords } from './structured';
import { Wrapped, type WrappedOptions } from './wrapped';

const HostHello = z.looseObject({
  protocolVersion: z.string(),
  capabilities: z.looseObject({}),
  clientInfo: Named,
});
const ServerHello = z.looseObject({
  capabilities: z.looseObject({}),
  serverInfo: Named,
  instructions: z.string().optional(),
});
const ToolList = z.looseObject({ tools: z.array(Named), nextCursor: z.string().nullish() });

export interface ProxyOptions
  extends Pick<WrappedOptions, 'command' | 'warn'>,
    Pick<CallsOptions, 'actions' | 'waits' | 'run' | 'waitMs'> {
  version: string;
  /** With `--attach`. */
  inOwnBrowser?: boolean;
}

/** A task's result is fetched later, past the place where the outcome is written into it. */
function withoutTasks({ tasks: _, extensions, ...others }: Record<string, unknown>) {
  if (!extensions) return others;
  const { 'io.modelcontextprotocol/tasks': _tasks, ...kept } = Object(extensions);
  return { ...others, extensions: kept };
}

export class McpProxy {
  readonly host = new Peer();
  readonly wrapped: Wrapped;
  /** Each side as one that takes `initialize`, whichever revision it speaks. */
  toHost: Pick<Peer, 'pass' | 'tell'> = this.host;
  toServer: Pick<Wrapped, 'request' | 'tell'>;
  hostHello?: z.infer<typeof HostHello>;
  serverHello?: z.infer<typeof ServerHello>;
  private initializing?: Promise<Result>;
  private readonly calls: Calls;
  private readonly listed = new ListedTools();
  private readonly hidden = new Set<string>();
  private readonly outputSchemas = new Map<string, unknown>();

  constructor(private readonly options: ProxyOptions) {
    const { host } = this;
    this.calls = new Calls(options);
    this.wrapped = new Wrapped({
      ...options,
      onRequest: (request, signal) => this.toHost.pass(request, signal),
      onNotification: (notification) => this.fromServer(notification),
    });
    this.toServer = this.wrapped;
    const stateless = new StatelessHost(
      host,
      (request, signal) => this.fromHost(request, signal),
      () => this.toServer.tell({ method: 'notifications/initialized' }),
    );
    host.fallbackRequestHandler = (request, { signal, requestId }) => {
      this.toHost = isStateless(request) ? stateless : host;
      return isStateless(request)
        ? stateless.answer(request, requestId, signal)
        : this.fromHost(request, signal);
    };
    host.fallbackNotificationHandler = async (notification) => {
      // A lax server would run a `tools/call` that came with no id.
      if (notification.method.startsWith('notifications/')) await this.toServer.tell(notification);
    };
  }

  private async fromServer(notification: Notification): Promise<void> {
    if (notification.method === 'notifications/progress') {
      const { progressToken, ...progress } = ProgressNotificationParamsSchema.parse(
        notification.params,
      );
      if (this.calls.takeProgress(progressToken, progress)) return;
    }
    if (notification.method === 'notifications/tools/list_changed') this.listed.forget();
    const { method, params } = notification;
    if (method !== ACKNOWLEDGED)
      await this.toHost.tell({ method, params: params && withoutMeta(params, SUBSCRIPTION) });
  }

  private async fromHost(request: Request, signal = new AbortController().signal): Promise<Result> {
    if (request.method === 'initialize') return this.initialize(request);
    await this.initializing?.catch(() => undefined);
    if (!this.serverHello) throw rpcError(ErrorCode.MethodNotFound, 'Send initialize first.');
    if (request.method === 'tools/list') return this.listTools(request, signal);
    if (request.method !== 'tools/call') return this.toServer.request(request, signal);

    const call = paramsOf(ToolCall, request);
    return withStructuredWords(
      await this.callTool(call, signal),
      this.outputSchemas.get(call.name),
    );
  }

  private async callTool(call: ToolCall, signal: AbortSignal): Promise<ToolResult> {
    if (!isOwnTool(call.name) && this.listed.lacks(call.name)) {
      return failed(`There is no tool named "${call.name}". Nothing was done.`);
    }
    const progressToken = call._meta?.progressToken;
    return this.calls.answer(call, {
      signal,
      progress: (progress) => {
        if (progressToken === undefined || signal.aborted) return;
        const params = { ...progress, progressToken };
        void this.toHost.tell({ method: 'notifications/progress', params });
      },
    });
  }

  private async initialize(request: Request): Promise<Result> {
    const hello = paramsOf(HostHello, request);
    this.hostHello = hello;
    // A later version could have a way to call a tool that we would not know for one.
    const protocolVersion = SUPPORTED_PROTOCOL_VERSIONS.includes(hello.protocolVersion)
      ? hello.protocolVersion
      : LATEST_PROTOCOL_VERSION;
    const capabilities = withoutTasks(hello.capabilities);
    this.initializing = this.greetServer({ ...hello, capabilities, protocolVersion }).then(
      (answer) => {
        this.serverHello = ServerHello.parse(answer);
        const { capabilities, instructions } = this.serverHello;
        return {
          ...answer,
          capabilities: { tools: {}, ...withoutTasks(capabilities) },
          serverInfo: { name: 'countersign', title: 'Countersign', version: this.options.version },
          instructions: [INSTRUCTIONS, this.options.inOwnBrowser && IN_OWN_BROWSER, instructions]
            .filter(Boolean)
            .join('\n\n'),
        };
      },
    );
    return this.initializing;
  }

  /** A server that has only the stateless revision answers `initialize` with an error. */
  private async greetServer(hello: z.infer<typeof HostHello>): Promise<Result> {
    try {
      return await this.wrapped.request({ method: 'initialize', params: hello });
    } catch (error) {
      if (error instanceof Failure) throw error;
      const server = new StatelessServer(this.wrapped, this.toHost, hello);
      const answer = await server.discover().catch(() => Promise.reject(error));
      this.toServer = server;
      return { ...answer, protocolVersion: hello.protocolVersion };
    }
  }

  private async listTools(request: Request, signal: AbortSignal): Promise<Result> {
    if (!this.serverHello?.capabilities.tools) return { tools: OWN_TOOLS };
    const page = ToolList.parse(await this.toServer.request(request, signal));
    const names = page.tools.map(({ name }) => name);
    this.listed.addPage(names, !request.params?.cursor, !page.nextCursor);
    for (const name of names.filter((name) => isOwnTool(name) && !this.hidden.has(name))) {
      this.hidden.add(name);
      this.options.warn(`The wrapped server's tool ${name} is hidden by Countersign's own.`);
    }
    const theirs = page.tools.filter(({ name }) => !isOwnTool(name));
    for (const tool of theirs) {
      tool.outputSchema &&= withRoomForWords(tool.outputSchema);
      this.outputSchemas.set(tool.name, tool.outputSchema);
    }
    return { ...page, tools: request.params?.cursor ? theirs : [...theirs, ...OWN_TOOLS] };
  }
}
