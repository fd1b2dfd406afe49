import type { Protocol } from 'devtools-protocol';
import type { CdpSession, Chrome } from '../cdp/chrome';
import type { Command } from '../cdp/command';
import { Recent } from '../cdp/waiting';

type Paused = Protocol.Fetch.RequestPausedEvent;

const LETS_GO = /^Fetch\.(continue|fulfill|fail)/;

/**
 * The requests that a client has paused on one CDP session. Chrome sends them on as they were when the
 * client stops intercepting, so one whose change waits for a verdict is failed before that.
 */
export class ClientInterceptions {
  private readonly shown = new Recent<unknown, Paused>(1000);
  private readonly awaitingVerdict = new Set<Command>();

  constructor(
    private readonly chrome: Pick<Chrome, 'forward'>,
    private readonly cdpSession: CdpSession,
  ) {}

  note(paused: Paused): void {
    this.shown.set(paused.requestId, paused);
  }

  /** The request that this command answers. */
  of({ params }: Command): Paused | undefined {
    return this.shown.get(params.requestId);
  }

  beforeForwarding({ method, params }: Command): void {
    if (method === 'Fetch.disable') this.failUndecided();
    else if (LETS_GO.test(method)) this.shown.delete(params.requestId);
  }

  /** Gives the rejection, if there is one, and has failed the command's request by then. */
  async judged<Rejection>(command: Command, verdict: Promise<Rejection>): Promise<Rejection> {
    if (!LETS_GO.test(command.method)) return verdict;
    this.awaitingVerdict.add(command);
    const rejection = await verdict;
    if (this.awaitingVerdict.delete(command) && rejection) await this.fail(command);
    return rejection;
  }

  failUndecided(): void {
    for (const command of this.awaitingVerdict) void this.fail(command);
    this.awaitingVerdict.clear();
  }

  private fail({ method, params: { requestId } }: Command): Promise<unknown> {
    const { chrome, cdpSession } = this;
    this.shown.delete(requestId);
    const authChallengeResponse = { response: 'CancelAuth' };
    // An aborted navigation leaves its tab as it was, where any other failure shows an error page.
    return method === 'Fetch.continueWithAuth'
      ? chrome.forward(cdpSession, method, { requestId, authChallengeResponse })
      : chrome.forward(cdpSession, 'Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  }
}
