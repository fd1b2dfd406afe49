import { randomUUID } from 'node:crypto';
import type { Protocol } from 'devtools-protocol';
import type { Chrome } from '../cdp/chrome';
import { Recent } from '../cdp/waiting';

/** No browser can load a URL that begins with this. */
const DEAD_END = 'countersign-held:';

/**
 * Where a request waits for its verdict. When a client goes, Chrome sends on whatever it had paused. So a
 * held request is given a dead address and paused a second time, and gets its own back only if it is allowed.
 */
export class DeadEnd {
  private session = '';
  /** By dead address. A request that its page gives up on the way never arrives. */
  private readonly expected = new Recent<string, (requestId: string) => void>(1000);

  constructor(private readonly chrome: Chrome) {}

  /** Of two sessions on one target, the later sees a request first. This has to be the earlier. */
  async open(session: string): Promise<void> {
    this.session = session;
    this.chrome.listen(session, {
      onEvent: ({ method, params }) => {
        if (method !== 'Fetch.requestPaused') return;
        this.expected.get(params.request.url)?.(params.requestId);
        this.expected.delete(params.request.url);
      },
    });
    await this.chrome.send(session, 'Fetch.enable', { patterns: [{ urlPattern: `${DEAD_END}*` }] });
  }

  /** Takes over a request that is paused on the session `from`, until the verdict. */
  async hold(
    from: string,
    paused: Protocol.Fetch.RequestPausedEvent,
    isAllowed: Promise<boolean>,
  ): Promise<void> {
    const { chrome, session } = this;
    const deadEnd = DEAD_END + randomUUID();
    const arrival = new Promise<string>((resolve) => this.expected.set(deadEnd, resolve));
    void chrome.send(from, 'Fetch.continueRequest', { requestId: paused.requestId, url: deadEnd });
    const requestId = await arrival;
    const { url, urlFragment = '' } = paused.request;
    // An aborted navigation leaves its tab as it was, where any other failure shows an error page.
    await ((await isAllowed)
      ? chrome.send(session, 'Fetch.continueRequest', { requestId, url: url + urlFragment })
      : chrome.send(session, 'Fetch.failRequest', { requestId, errorReason: 'Aborted' }));
  }
}
