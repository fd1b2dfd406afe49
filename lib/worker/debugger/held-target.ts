import type { Protocol } from 'devtools-protocol';
import type { TabEvent } from '../../model/request';
import { SocketHold } from '../../sockets/socket-hold';
import type { DebuggerSession } from './debugger-session';
import { OutsideScripts, OWN_MARK } from './outside-scripts';
import { type Candidate, PausedRequests } from './paused-requests';

export type HeldTargetInfo = Pick<Protocol.Target.TargetInfo, 'targetId' | 'type' | 'url'>;

/** What a held target needs of its tab. */
export interface TargetHolder {
  judge(candidate: Candidate, signal: AbortSignal, from: HeldTarget): Promise<boolean>;
  note(event: TabEvent): void;
  attached(session: DebuggerSession, info: HeldTargetInfo, isPaused: boolean): void;
  frameIsAt(frameId: string, url: string | undefined): void;
}

const SOURCE_PARAMS = ['expression', 'functionDeclaration', 'source'];

function marked(params: Record<string, unknown>): Record<string, unknown> {
  const name = SOURCE_PARAMS.find((each) => each in params);
  return name ? { ...params, [name]: `${params[name]}\n//# sourceURL=${OWN_MARK}\n` } : params;
}

/** Holds the requests and messages of a page, a cross-site frame or a worker. */
export class HeldTarget {
  readonly requests: PausedRequests;
  readonly scripts: OutsideScripts;
  /** Rejects if the requests are not held. */
  readonly ready: Promise<unknown>;
  readonly hasDocuments: boolean;
  private readonly sockets: SocketHold;

  constructor(
    readonly session: DebuggerSession,
    readonly info: HeldTargetInfo,
    private readonly owner: TargetHolder,
    hold: AbortSignal,
  ) {
    const signal = AbortSignal.any([hold, session.signal]);
    const hasDocuments = info.type === 'page' || info.type === 'iframe';
    this.hasDocuments = hasDocuments;
    const judge = (candidate: Candidate, ended: AbortSignal) => owner.judge(candidate, ended, this);
    this.requests = new PausedRequests(session, judge);
    this.scripts = new OutsideScripts(session, (event) => owner.note(event));
    this.sockets = new SocketHold({
      of: hasDocuments ? 'documents' : 'worker',
      signal,
      send: (method, params) => session.sendUntyped(method, marked(params)),
      judge: (request, ended, frameId) =>
        judge({ request, frameId, send: async () => !ended.aborted }, ended),
    });
    session.onAny((method, params) => this.sockets.onEvent(method, params));
    session.on('Target.attachedToTarget', ({ sessionId, targetInfo, waitingForDebugger }) =>
      owner.attached(session.child(sessionId), targetInfo, waitingForDebugger),
    );
    // A service worker that starts again keeps its target, and waits.
    session.on('Inspector.targetReloadedAfterCrash', () => this.resume());

    this.ready = Promise.all([
      // A dedicated worker's requests are paused with those of its frame.
      info.type !== 'worker' && this.requests.start(),
      session.send('Target.setAutoAttach', {
        autoAttach: true,
        waitForDebuggerOnStart: true,
        flatten: true,
      }),
    ]);
    const watching = this.scripts.start();
    // A service worker that is not running answers nothing until it does.
    if (hasDocuments)
      this.ready = Promise.all([this.ready, watching, this.sockets.ready, this.followFrames()]);
    else watching.catch(() => {});
  }

  resume(): void {
    void this.session.attempt('Runtime.runIfWaitingForDebugger');
  }

  /** Resolves, after the hold has ended, once a detach would release nothing. */
  async left(): Promise<void> {
    await Promise.all([this.requests.drained(), this.sockets.left]);
  }

  private async followFrames(): Promise<void> {
    const { session, owner } = this;
    const place = ({ id, url, securityOrigin }: Protocol.Page.Frame) =>
      // A blank frame acts for the site that made it.
      owner.frameIsAt(
        id,
        /^https?:/.test(url) || !/^https?:/.test(securityOrigin) ? url : securityOrigin,
      );
    session.on('Page.frameNavigated', ({ frame }) => place(frame));
    session.on('Page.navigatedWithinDocument', ({ frameId, url }) => owner.frameIsAt(frameId, url));
    session.on('Page.frameDetached', ({ frameId, reason }) => {
      if (reason === 'remove') owner.frameIsAt(frameId, undefined);
    });
    const trees = [(await session.send('Page.getFrameTree')).frameTree];
    for (const { frame, childFrames = [] } of trees) {
      place(frame);
      trees.push(...childFrames);
    }
  }
}
