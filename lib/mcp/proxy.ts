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
import { z } from '../model/zod';
import { Calls, type CallsOptions } from './calls';
import { ListedTools } from './listed-tools';
import { INSTRUCTIONS, isOwnTool, OWN_TOOLS } from './own-tools';
import { Peer, rpcError } from './peer';
import { failed, ToolCall } from './result';
import { Wrapped, type WrappedOptions } from './wrapped';

const Named = z.looseObject({ name: z.string() });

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
    Pick<CallsOptions, 'actions' | 'run'> {
  version: string;
}

function paramsOf<T>(schema: z.ZodType<T>, { params }: Request): T {
  const parsed = schema.safeParse(params);
  if (parsed.success) return parsed.data;
  throw rpcError(ErrorCode.InvalidParams, z.prettifyError(parsed.error));
}

export class McpProxy {
  readonly host = new Peer();
  readonly wrapped: Wrapped;
  hostHello?: z.infer<typeof HostHello>;
  serverHello?: z.infer<typeof ServerHello>;
  private initializing?: Promise<Result>;
  private readonly calls: Calls;
  private readonly listed = new ListedTools();
  private readonly hidden = new Set<string>();
  private readonly withOutputSchema = new Set<string>();

  constructor(private readonly options: ProxyOptions) {
    const { host } = this;
    this.calls = new Calls({
      ...options,
      hasOutputSchema: (tool) => this.withOutputSchema.has(tool),
    });
    this.wrapped = new Wrapped({
      ...options,
      onRequest: (request, signal) => host.pass(request, signal),
      onNotification: (notification) => this.fromServer(notification),
    });
    host.fallbackRequestHandler = (request, { signal }) => this.fromHost(request, signal);
    host.fallbackNotificationHandler = async (notification) => {
      // A lax server would run a `tools/call` that came with no id.
      if (notification.method.startsWith('notifications/')) await this.wrapped.tell(notification);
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
    await this.host.tell(notification);
  }

  private async fromHost(request: Request, signal: AbortSignal): Promise<Result> {
    if (request.method === 'initialize') return this.initialize(request);
    await this.initializing?.catch(() => undefined);
    if (!this.serverHello) throw rpcError(ErrorCode.MethodNotFound, 'Send initialize first.');
    if (request.method === 'tools/list') return this.listTools(request, signal);
    if (request.method !== 'tools/call') return this.wrapped.request(request, signal);

    const call = paramsOf(ToolCall, request);
    if (!isOwnTool(call.name) && this.listed.lacks(call.name)) {
      return failed(`There is no tool named "${call.name}". Nothing was done.`);
    }
    const progressToken = call._meta?.progressToken;
    return this.calls.answer(call, {
      signal,
      progress: (progress) => {
        if (progressToken === undefined || signal.aborted) return;
        const params = { ...progress, progressToken };
        void this.host.tell({ method: 'notifications/progress', params });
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
    this.initializing = this.wrapped
      .request({ ...request, params: { ...hello, protocolVersion } })
      .then((answer) => {
        this.serverHello = ServerHello.parse(answer);
        const { capabilities, instructions } = this.serverHello;
        // A task's result is fetched later, past the place where the outcome is written into it.
        const { tasks: _, ...offered } = capabilities;
        return {
          ...answer,
          capabilities: { tools: {}, ...offered },
          serverInfo: { name: 'countersign', title: 'Countersign', version: this.options.version },
          instructions: [INSTRUCTIONS, instructions].filter(Boolean).join('\n\n'),
        };
      });
    return this.initializing;
  }

  private async listTools(request: Request, signal: AbortSignal): Promise<Result> {
    if (!this.serverHello?.capabilities.tools) return { tools: OWN_TOOLS };
    const page = ToolList.parse(await this.wrapped.request(request, signal));
    const names = page.tools.map(({ name }) => name);
    this.listed.addPage(names, !request.params?.cursor, !page.nextCursor);
    for (const name of names.filter((name) => isOwnTool(name) && !this.hidden.has(name))) {
      this.hidden.add(name);
      this.options.warn(`The wrapped server's tool ${name} is hidden by Countersign's own.`);
    }
    const theirs = page.tools.filter(({ name }) => !isOwnTool(name));
    for (const { name, outputSchema } of theirs) if (outputSchema) this.withOutputSchema.add(name);
    return { ...page, tools: request.params?.cursor ? theirs : [...theirs, ...OWN_TOOLS] };
  }
}
