import type { Protocol } from 'devtools-protocol';
import { heldRequestOf } from '../../model/paused-request';
import type { HeldRequest } from '../../model/request';
import { DebuggerDeadEnd } from './dead-end';
import type { DebuggerSession } from './debugger-session';

type Paused = Protocol.Fetch.RequestPausedEvent;

export interface Candidate {
  request: HeldRequest;
  frameId: string | undefined;
  /** Resolves to whether it left. */
  send(): Promise<boolean>;
  /** Unless it has left, it may wait for long, and so has to outlast a detach. */
  secure?(): void;
}

/** Resolves to whether the request left. The signal aborts when it no longer can. */
export type Judge = (candidate: Candidate, signal: AbortSignal) => Promise<boolean>;

interface Undecided {
  paused: Paused;
  giveUp: AbortController;
  inDeadEnd?: Promise<void>;
}

/** Pauses the requests of one CDP session until they are judged. */
export class PausedRequests {
  private readonly undecided = new Set<Undecided>();
  private readonly judging = new Set<Promise<void>>();
  private readonly deadEnd: DebuggerDeadEnd;

  constructor(
    private readonly session: DebuggerSession,
    private readonly judge: Judge,
  ) {
    this.deadEnd = new DebuggerDeadEnd(session);
    session.on('Fetch.requestPaused', (paused) => this.onPaused(paused));
    session.on('Network.loadingFailed', ({ requestId }) => {
      for (const { paused, giveUp } of this.undecided)
        if (paused.networkId === requestId) giveUp.abort('aborted');
    });
  }

  /** Word of a script comes after it has run, so whatever it may load has to be paused already. */
  start(): Promise<void> {
    return this.session.send('Fetch.enable', { patterns: [{ urlPattern: 'http*' }] });
  }

  /** Resolves once every request that was paused has left or failed. */
  async drained(): Promise<void> {
    while (this.judging.size > 0) await Promise.all(this.judging);
  }

  private onPaused(paused: Paused): void {
    const { requestId, request } = paused;
    if (this.deadEnd.takes(paused)) return;
    // A preflight sends nothing.
    if (request.method === 'OPTIONS')
      return void this.session.attempt('Fetch.continueRequest', { requestId });
    const judging = this.hold(paused).then(() => void this.judging.delete(judging));
    this.judging.add(judging);
  }

  private async hold(paused: Paused): Promise<void> {
    const { session, deadEnd } = this;
    const { requestId, frameId } = paused;
    const giveUp = new AbortController();
    const signal = AbortSignal.any([giveUp.signal, session.signal]);
    const held: Undecided = { paused, giveUp };
    this.undecided.add(held);
    const send = async () => {
      if (!this.undecided.delete(held) || signal.aborted) return false;
      if (!held.inDeadEnd) return session.attempt('Fetch.continueRequest', { requestId });
      await held.inDeadEnd;
      return deadEnd.leave(paused);
    };
    const secure = () => {
      if (!this.undecided.has(held) || held.inDeadEnd) return;
      // Only this tells of a request that its page gives up, and it costs every request five events.
      void session.attempt('Network.enable', { maxTotalBufferSize: 0, maxPostDataSize: 0 });
      held.inDeadEnd = deadEnd.enter(paused, signal);
    };
    const judged = async () =>
      this.judge({ request: heldRequestOf(paused), frameId, send, secure }, signal);
    const left = await judged().catch(() => false);
    this.undecided.delete(held);
    if (left) return;
    await held.inDeadEnd;
    // An aborted navigation leaves its tab as it was, where any other failure shows an error page.
    await session.attempt('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  }
}
