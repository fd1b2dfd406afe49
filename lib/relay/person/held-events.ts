import type { Chrome, ChromeEvent } from '../cdp/chrome';
import { Recent } from '../cdp/waiting';
import type { Attachment } from '../hiding/attachment';

/** Without these a client would lose track of the tab's frames and worlds. They hold none of its content. */
const STRUCTURE =
  /^(Target\.|Inspector\.|Runtime\.executionContext|DOM\.documentUpdated|Network\.(responseReceived|loadingFinished|loadingFailed)$|Page\.(frame(Attached|Detached|SubtreeWillBeDetached|Navigated|StartedLoading|StoppedLoading)|navigatedWithinDocument|documentOpened|lifecycleEvent|\w+EventFired|javascriptDialogClosed)$)/;

interface Held {
  /** The taken target that it tells of. */
  targetId: string;
  attachment: Attachment;
  event: ChromeEvent;
  deliver(): void;
}

const requestIdIn = (params: unknown): unknown => Object(params).requestId;

/** One client's events from taken tabs. It hears of their structure after Done, and never of the rest. */
export class HeldEvents {
  private held: Held[] = [];
  private readonly personsRequests = new Recent<unknown, true>(10_000);

  constructor(private readonly chrome: Pick<Chrome, 'send'>) {}

  /** Whether these parameters name a request that began while its tab was taken. */
  isOfPersonsRequest(params: unknown): boolean {
    return this.personsRequests.size > 0 && this.personsRequests.has(requestIdIn(params));
  }

  hold(next: Held): void {
    const { attachment, event } = next;
    this.standIn(attachment, event);
    if (event.method === 'Network.requestWillBeSent')
      this.personsRequests.set(event.params.requestId, true);
    if (!STRUCTURE.test(event.method)) return;
    const earlier = this.held.find(
      (each) => each.attachment === attachment && undoes(event, each.event),
    );
    if (earlier) this.held = this.held.filter((each) => each !== earlier);
    if (!earlier || event.method === 'Target.targetInfoChanged') this.held.push(next);
  }

  deliver(isTaken: (targetId: string) => boolean): void {
    const { held } = this;
    this.held = held.filter(({ targetId }) => isTaken(targetId));
    for (const { targetId, deliver } of held) if (!isTaken(targetId)) deliver();
  }

  /** Chrome waits for the client's answer to these, and the person's page would wait with it. */
  private standIn({ cdpSession }: Attachment, { method, params }: ChromeEvent): void {
    const { chrome } = this;
    if (method === 'Fetch.requestPaused') {
      void chrome.send(cdpSession, 'Fetch.continueRequest', { requestId: params.requestId });
    } else if (method === 'Fetch.authRequired') {
      void chrome.send(cdpSession, 'Fetch.continueWithAuth', {
        requestId: params.requestId,
        authChallengeResponse: { response: 'Default' },
      });
    } else if (method === 'Target.attachedToTarget') {
      void chrome.send(params.sessionId, 'Runtime.runIfWaitingForDebugger');
    } else if (method === 'Page.screencastFrame') {
      void chrome.send(cdpSession, 'Page.screencastFrameAck', { sessionId: params.sessionId });
    } else if (method === 'Debugger.paused') {
      void chrome.send(cdpSession, 'Debugger.resume', {});
    }
  }
}

function undoes(later: ChromeEvent, earlier: ChromeEvent): boolean {
  if (later.method === 'Target.detachedFromTarget' && earlier.method === 'Target.attachedToTarget')
    return later.params.sessionId === earlier.params.sessionId;
  if (later.method === 'Target.targetInfoChanged' && earlier.method === later.method)
    return later.params.targetInfo.targetId === earlier.params.targetInfo.targetId;
  return false;
}
