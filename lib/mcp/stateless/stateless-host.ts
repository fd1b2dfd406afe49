import {
  ErrorCode,
  LATEST_PROTOCOL_VERSION,
  type Notification,
  type Request,
  type RequestId,
  type Result,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from '../../model/zod';
import { type Peer, paramsOf, rpcError } from '../peer';
import { HostSubscriptions, Listen } from './host-subscriptions';
import { InputRounds } from './input-rounds';
import {
  CAPABILITIES,
  CLIENT_INFO,
  LOG_LEVEL,
  Named,
  SERVER_INFO,
  STATELESS,
  UNSUPPORTED_VERSION,
  VERSION,
  withoutMeta,
} from './revision';

const Envelope = z.object({
  _meta: z.object({ [CAPABILITIES]: z.looseObject({}), [CLIENT_INFO]: Named.optional() }),
});
const Hello = z.object({
  capabilities: z.looseObject({}),
  serverInfo: Named,
  instructions: z.string().optional(),
});

const MAY_NEED_INPUT = ['tools/call', 'prompts/get', 'resources/read'];
const CACHEABLE = /\/(list|read|discover)$/;

type Serve = (request: Request, signal?: AbortSignal) => Promise<Result>;

/** Makes a host on the stateless revision look like one that has sent `initialize`. */
export class StatelessHost implements Pick<Peer, 'pass' | 'tell'> {
  private readonly rounds = new InputRounds();
  private readonly subscriptions: HostSubscriptions;
  private hello?: Promise<z.infer<typeof Hello>>;

  constructor(
    private readonly host: Pick<Peer, 'tell'>,
    private readonly serve: Serve,
    private readonly onInitialized: () => Promise<void>,
  ) {
    this.subscriptions = new HostSubscriptions(host, (method, params) => serve({ method, params }));
  }

  async answer(request: Request, id: RequestId, signal: AbortSignal): Promise<Result> {
    const requested = request.params?._meta?.[VERSION];
    // A later revision could have a way to call a tool that we would not know for one.
    if (requested !== STATELESS) {
      const data = { supported: [STATELESS], requested };
      throw rpcError(UNSUPPORTED_VERSION, `Unsupported protocol version: ${requested}`, data);
    }
    this.hello ??= this.greet(paramsOf(Envelope, request)._meta).catch((error) => {
      this.hello = undefined;
      throw error;
    });
    const { serverInfo, capabilities, instructions } = await this.hello;
    // In this revision a log message belongs to one request, and the server's name none.
    const { logging: _, ...offered } = capabilities;
    const result: Result =
      request.method === 'server/discover'
        ? { supportedVersions: [STATELESS], capabilities: offered, instructions }
        : await this.resultOf(request, id, signal);
    return {
      resultType: 'complete',
      ...(CACHEABLE.test(request.method) && { ttlMs: 0, cacheScope: 'private' }),
      ...result,
      _meta: { ...result._meta, [SERVER_INFO]: serverInfo },
    };
  }

  pass(request: Request, signal?: AbortSignal): Promise<Result> {
    return this.rounds.ask(request, signal);
  }

  async tell(notification: Notification): Promise<void> {
    const { method, params } = notification;
    if (method !== 'notifications/progress') return this.subscriptions.tell(notification);
    const progressToken = this.rounds.tokenNow(params?.progressToken);
    if (progressToken !== undefined)
      await this.host.tell({ method, params: { ...params, progressToken } });
  }

  private async greet(envelope: z.infer<typeof Envelope>['_meta']) {
    const params = {
      protocolVersion: LATEST_PROTOCOL_VERSION,
      capabilities: envelope[CAPABILITIES],
      clientInfo: envelope[CLIENT_INFO] ?? { name: '', version: '' },
    };
    const hello = Hello.parse(await this.serve({ method: 'initialize', params }));
    await this.onInitialized();
    return hello;
  }

  private async resultOf(request: Request, id: RequestId, signal: AbortSignal): Promise<Result> {
    const { method } = request;
    if (method === 'subscriptions/listen') {
      await this.subscriptions.listen(id, paramsOf(Listen, request).notifications, signal);
      return {};
    }
    if (method === 'initialize')
      throw rpcError(ErrorCode.MethodNotFound, `${STATELESS} has no initialize.`);
    const params = withoutMeta(request.params ?? {}, VERSION, CAPABILITIES, CLIENT_INFO, LOG_LEVEL);
    const serve = (signal: AbortSignal) => this.serve({ method, params }, signal);
    return MAY_NEED_INPUT.includes(method)
      ? this.rounds.serve(request, signal, serve)
      : serve(signal);
  }
}
