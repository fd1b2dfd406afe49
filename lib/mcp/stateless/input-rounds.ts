// A stateless host cannot be sent a request. One of its own is answered with `input_required`
// instead, and it sends that again with the answers. Our work on it goes on meanwhile, so a call is
// asked about once and runs once, however many rounds it takes.
import { randomUUID } from 'node:crypto';
import { ErrorCode, type Request, type Result } from '@modelcontextprotocol/sdk/types.js';
import { z } from '../../model/zod';
import { Changes, deferred, onEnd } from '../../relay/cdp/waiting';
import { paramsOf, rpcError } from '../peer';

const Retry = z.object({
  requestState: z.string().optional(),
  inputResponses: z.record(z.string(), z.looseObject({})).default({}),
});

interface InputRequest {
  request: Request;
  answer(result: Result | undefined): void;
}

interface Work {
  result: Promise<Result>;
  cancel: AbortController;
  isDone: boolean;
  /** What the last round asked, by key. */
  asked: Map<string, InputRequest>;
  /** The progress token that the work began with. */
  token: unknown;
}

export class InputRounds {
  private readonly changes = new Changes();
  private readonly unasked = new Map<string, InputRequest>();
  /** By `requestState`. */
  private readonly betweenRounds = new Map<string, Work>();
  private readonly tokens = new Map<unknown, unknown>();

  /** Resolves once the host has answered, in the next request of its that is open. */
  async ask({ method, params }: Request, signal?: AbortSignal): Promise<Result> {
    const key = randomUUID();
    const { promise, resolve: answer } = deferred<Result | undefined>();
    this.unasked.set(key, { request: { method, params }, answer });
    if (signal) onEnd(signal, () => answer(undefined));
    this.changes.notify();
    const result = await promise;
    this.unasked.delete(key);
    if (result) return result;
    throw rpcError(ErrorCode.InternalError, `The host did not answer ${method}.`);
  }

  /** The progress token of the round that is open now, for work that began with this one. */
  tokenNow(token: unknown): unknown {
    return this.tokens.get(token);
  }

  async serve(
    request: Request,
    signal: AbortSignal,
    begin: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const token = request.params?._meta?.progressToken;
    const work = this.resumed(request) ?? this.begun(begin, token);
    this.tokens.set(work.token, token);
    const hasNews = () => work.isDone || this.unasked.size > 0;
    // Another open request can take the questions first.
    while (!hasNews() && !signal.aborted) await this.changes.until(hasNews, { signal });
    this.tokens.delete(work.token);
    if (signal.aborted) work.cancel.abort(signal.reason);
    if (signal.aborted || work.isDone) return work.result;

    work.asked = new Map(this.unasked);
    this.unasked.clear();
    const requestState = randomUUID();
    this.betweenRounds.set(requestState, work);
    const inputRequests = Object.fromEntries([...work.asked].map(([key, q]) => [key, q.request]));
    return { resultType: 'input_required', inputRequests, requestState };
  }

  private begun(begin: (signal: AbortSignal) => Promise<Result>, token: unknown): Work {
    const cancel = new AbortController();
    const result = begin(cancel.signal);
    const work: Work = { result, cancel, token, isDone: false, asked: new Map() };
    void Promise.allSettled([result]).then(() => {
      work.isDone = true;
      this.changes.notify();
    });
    return work;
  }

  private resumed(request: Request): Work | undefined {
    const { requestState, inputResponses } = paramsOf(Retry, request);
    if (requestState === undefined) return undefined;
    const work = this.betweenRounds.get(requestState);
    if (!work) throw rpcError(ErrorCode.InvalidParams, 'This requestState is unknown, or used up.');
    this.betweenRounds.delete(requestState);
    for (const [key, { answer }] of work.asked) answer(inputResponses[key]);
    return work;
  }
}
