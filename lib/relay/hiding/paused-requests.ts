import type { Protocol } from 'devtools-protocol';
import type { CdpSession, Chrome } from '../cdp/chrome';
import { Recent } from '../cdp/waiting';

type Paused = Protocol.Fetch.RequestPausedEvent;

/**
 * The requests that a client has paused on one CDP session. Chrome sends them on as they were when the
 * client stops intercepting, so one whose change waits for a verdict is failed before that.
 */
export class PausedRequests {
  private readonly shown = new Recent<unknown, Paused>(1000);
  private readonly awaitingVerdict = new Set<string>();

  constructor(
    private readonly chrome: Pick<Chrome, 'send'>,
    private readonly cdpSession: CdpSession,
  ) {}

  note(paused: Paused): void {
    this.shown.set(paused.requestId, paused);
  }

  /** As the client was shown it. */
  get(requestId: unknown): Paused | undefined {
    return this.shown.get(requestId);
  }

  forget(requestId: unknown): void {
    this.shown.delete(requestId);
  }

  /** Gives the rejection, if there is one, and has failed the request by then. */
  async judged(
    requestId: string,
    verdict: Promise<string | undefined>,
  ): Promise<string | undefined> {
    this.awaitingVerdict.add(requestId);
    const rejection = await verdict;
    if (this.awaitingVerdict.delete(requestId) && rejection) await this.fail(requestId);
    return rejection;
  }

  failUndecided(): void {
    for (const requestId of this.awaitingVerdict) void this.fail(requestId);
    this.awaitingVerdict.clear();
  }

  /** An aborted navigation leaves its tab as it was, where any other failure shows an error page. */
  private fail(requestId: string): Promise<unknown> {
    this.forget(requestId);
    return this.chrome.send(this.cdpSession, 'Fetch.failRequest', {
      requestId,
      errorReason: 'Aborted',
    });
  }
}
