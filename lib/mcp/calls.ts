// A call lasts as long as the person takes, but a host's request does not. This joins the two.
import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Progress } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../host/failure';
import { sentenceFor } from '../policy/sentence';
import type { ActionsByCall } from './call-actions';
import { argumentOf } from './own-tools';
import type { PersonWait } from './person-wait';
import { failed, joined, said, type ToolCall, type ToolResult } from './result';

const TICK_MS = 2_000;
/** Progress must grow. Ours grows by little, so that the server's own can still follow it. */
const TICK_PROGRESS = 0.01;
/** How many results stay to be asked for again. */
const KEPT = 50;

export interface HostRequest {
  signal: AbortSignal;
  progress(progress: Progress): void;
}

export interface CallsOptions {
  actions: Pick<ActionsByCall, 'waiting' | 'delayedSince'>;
  waits?: PersonWait[];
  run(call: ToolCall, signal: AbortSignal): Promise<ToolResult>;
  /** How long a host's request may wait for a person before it answers "Still waiting". 0 is for ever. */
  waitMs: number;
}

interface Running {
  id: string;
  call: ToolCall;
  startedAt: number;
  cancel: AbortController;
  result: Promise<ToolResult>;
  /** The host was told its id. */
  named?: boolean;
  /** The host was told "Still waiting", and has heard nothing of its end. */
  unheard?: boolean;
  ended?: boolean;
  listeners: Set<HostRequest['progress']>;
}

const isRepeat = (a: ToolCall, b: ToolCall) =>
  a.name === b.name && isDeepStrictEqual(a.arguments ?? {}, b.arguments ?? {});

export class Calls {
  private readonly running = new Map<string, Running>();

  constructor(private readonly options: CallsOptions) {}

  async answer(call: ToolCall, request: HostRequest): Promise<ToolResult> {
    if (call.name === 'wait_for_approval') return this.resume(call, request);
    const earlier = [...this.running.values()].find(
      (one) => one.unheard && isRepeat(one.call, call),
    );
    if (!earlier) {
      const result = await this.attend(this.start(call), request);
      const news = request.signal.aborted ? [] : this.takeNews();
      return news.length > 0 ? joined(result, ...news) : result;
    }
    const note = 'This repeats a call that was still waiting. It was not run a second time.';
    return joined(await this.attend(earlier, request), said(note));
  }

  /** Takes the wrapped server's progress, and says whether the token was a call's. */
  takeProgress(token: unknown, progress: Progress): boolean {
    const running = this.running.get(String(token));
    for (const listener of running?.listeners ?? []) listener(progress);
    return running !== undefined;
  }

  private async resume(call: ToolCall, request: HostRequest): Promise<ToolResult> {
    try {
      const id = argumentOf('wait_for_approval', call);
      const running = this.running.get(id);
      if (running) return await this.attend(running, request);
      const unheard = [...this.running.values()].filter((one) => one.unheard).map((one) => one.id);
      return failed(`No call has the id "${id}". Still waiting: ${unheard.join(', ') || 'none'}.`);
    } catch (error) {
      return failed(messageOf(error));
    }
  }

  private start(call: ToolCall): Running {
    const id = `call-${randomBytes(4).toString('hex')}`;
    const cancel = new AbortController();
    // The host's token ends with its request, and the call may outlast that.
    const tracked = call._meta?.progressToken !== undefined;
    const sent = tracked ? { ...call, _meta: { ...call._meta, progressToken: id } } : call;
    const startedAt = Date.now();
    const result = this.options.run(sent, cancel.signal);
    const running: Running = { id, call, startedAt, cancel, result, listeners: new Set() };
    this.running.set(id, running);
    void Promise.allSettled([result]).then(() => {
      running.ended = true;
    });
    return running;
  }

  /** For a model that went on with other work. Once it has heard, the same call is a new one. */
  private takeNews(): ToolResult[] {
    const news = [...this.running.values()].filter(({ unheard, ended }) => unheard && ended);
    for (const running of news) this.settle(running, false);
    return news.map(({ id, call }) =>
      said(
        `The ${call.name} call that was still waiting has ended. Before you repeat it, get its result: call wait_for_approval with {"id": "${id}"}.`,
      ),
    );
  }

  private waitingFor(): string {
    const wait = this.options.waits?.find(({ isOpen }) => isOpen);
    if (wait) return `for ${wait.what}`;
    const sentences = [...this.options.actions.waiting.values()].map(sentenceFor);
    return sentences.length > 0
      ? `for the user’s decision: ${sentences.join('; ')}`
      : 'for its end';
  }

  private async attend(running: Running, request: HostRequest): Promise<ToolResult> {
    const { actions, waits = [], waitMs } = this.options;
    const { id, listeners } = running;
    const since = Date.now();
    // One of the ticks falls on the limit.
    const tickMs = waitMs ? waitMs / Math.ceil(waitMs / TICK_MS) : TICK_MS;
    let reached = Number.NEGATIVE_INFINITY;
    const report = (progress: Progress) => {
      if (progress.progress <= reached) return;
      reached = progress.progress;
      request.progress(progress);
    };
    const cancel = () => running.cancel.abort();
    listeners.add(report);
    request.signal.addEventListener('abort', cancel);
    if (request.signal.aborted) cancel();

    let ticking: NodeJS.Timeout | undefined;
    const impatience = new Promise<undefined>((giveUp) => {
      ticking = setInterval(() => {
        if (![actions, ...waits].some((each) => each.delayedSince(running.startedAt))) return;
        if (waitMs && Date.now() - since + tickMs / 2 >= waitMs) return giveUp(undefined);
        const progress = Math.max(reached, 0) + TICK_PROGRESS;
        report({ progress, message: `Waiting ${this.waitingFor()}` });
      }, tickMs);
    });
    let result: ToolResult | undefined;
    let overdue = false;
    try {
      result = await Promise.race([running.result, impatience]);
      overdue = !result;
    } finally {
      clearInterval(ticking);
      listeners.delete(report);
      request.signal.removeEventListener('abort', cancel);
      this.settle(running, overdue);
    }
    return (
      result ??
      said(
        `Still waiting ${this.waitingFor()}.\nThis call is still waiting and has no result yet. Do not repeat it: call wait_for_approval with {"id": "${id}"}.`,
      )
    );
  }

  /** Forgets a call whose id the host never learned, and the oldest of those that it has collected. */
  private settle(running: Running, overdue: boolean): void {
    if (overdue) running.named = true;
    running.unheard = overdue;
    if (!running.named) this.running.delete(running.id);
    const collected = [...this.running.values()].filter((one) => one.named && !one.unheard);
    for (const { id } of collected.slice(0, -KEPT)) this.running.delete(id);
  }
}
