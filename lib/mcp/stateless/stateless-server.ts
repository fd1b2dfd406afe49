import { ErrorCode, type Request, type Result } from '@modelcontextprotocol/sdk/types.js';
import { z } from '../../model/zod';
import { type Peer, rpcError } from '../peer';
import type { Wrapped } from '../wrapped';
import {
  CAPABILITIES,
  CLIENT_INFO,
  LIST_CHANGES,
  LOG_LEVEL,
  Named,
  SERVER_INFO,
  STATELESS,
  VERSION,
  withoutMeta,
} from './revision';

const MOST_ROUNDS = 10;

const Discovered = z.object({
  supportedVersions: z.array(z.string()).refine((versions) => versions.includes(STATELESS)),
  capabilities: z.record(z.string(), z.looseObject({})),
  instructions: z.string().optional(),
  _meta: z.object({ [SERVER_INFO]: Named.optional() }).optional(),
});

const InputRequired = z.object({
  resultType: z.literal('input_required'),
  inputRequests: z
    .record(z.string(), z.object({ method: z.string(), params: z.looseObject({}).optional() }))
    .default({}),
  requestState: z.string().optional(),
});

/** Makes a server that has only the stateless revision look like one that takes `initialize`. */
export class StatelessServer implements Pick<Wrapped, 'request' | 'tell'> {
  private readonly envelope: Record<string, unknown>;
  private lists: string[] = [];
  private readonly uris = new Set<string>();
  private listening?: AbortController;

  constructor(
    private readonly server: Pick<Wrapped, 'request'>,
    private readonly host: Pick<Peer, 'pass'>,
    hello: { capabilities: object; clientInfo: object },
  ) {
    this.envelope = {
      [VERSION]: STATELESS,
      [CAPABILITIES]: hello.capabilities,
      [CLIENT_INFO]: hello.clientInfo,
    };
  }

  /** Gives what `initialize` would have, but for the version. */
  async discover(): Promise<Result> {
    const found = Discovered.parse(await this.send({ method: 'server/discover' }));
    const { capabilities, instructions, _meta } = found;
    this.lists = LIST_CHANGES.filter(({ list }) => capabilities[list]?.listChanged).map(
      ({ filter }) => filter,
    );
    return { capabilities, instructions, serverInfo: _meta?.[SERVER_INFO] ?? { name: '' } };
  }

  async request(request: Request, signal?: AbortSignal): Promise<Result> {
    const { method, params } = request;
    if (method === 'logging/setLevel') {
      this.envelope[LOG_LEVEL] = params?.level;
      return {};
    }
    if (method === 'resources/subscribe' || method === 'resources/unsubscribe') {
      this.uris[method === 'resources/subscribe' ? 'add' : 'delete'](String(params?.uri));
      this.listen();
      return {};
    }
    if (!this.listening) this.listen();
    return this.complete(request, signal);
  }

  /** This revision has none of the host's notifications, apart from a cancellation. */
  async tell(): Promise<void> {}

  private send({ method, params }: Request, signal?: AbortSignal): Promise<Result> {
    const _meta = { ...params?._meta, ...this.envelope };
    return this.server.request({ method, params: { ...params, _meta } }, signal);
  }

  /** Asks the host for whatever the server needs on the way. */
  private async complete({ method, params }: Request, signal?: AbortSignal): Promise<Result> {
    let retry = {};
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const result = await this.send({ method, params: { ...params, ...retry } }, signal);
      if (result.resultType !== 'input_required') {
        const { resultType: _, ...complete } = withoutMeta(result, SERVER_INFO);
        return complete;
      }
      const { inputRequests, requestState } = InputRequired.parse(result);
      const answers = await Promise.all(
        Object.entries(inputRequests).map(async ([key, asked]) => [
          key,
          await this.host.pass(asked, signal),
        ]),
      );
      retry = { requestState, inputResponses: Object.fromEntries(answers) };
    }
    const message = `The wrapped server still wanted input after ${MOST_ROUNDS} rounds.`;
    throw rpcError(ErrorCode.InternalError, message);
  }

  /** One subscription stands for all of the host's. If it ends, the next request opens it again. */
  private listen(): void {
    this.listening?.abort();
    if (this.lists.length === 0 && this.uris.size === 0) return;
    const listening = new AbortController();
    this.listening = listening;
    const notifications = {
      ...Object.fromEntries(this.lists.map((filter) => [filter, true])),
      resourceSubscriptions: [...this.uris],
    };
    const request = { method: 'subscriptions/listen', params: { notifications } };
    void Promise.allSettled([this.send(request, listening.signal)]).then(() => {
      if (this.listening === listening) this.listening = undefined;
    });
  }
}
