import type { Protocol } from 'devtools-protocol';
import { DEAD_ADDRESSES, deadAddressFor } from '../../model/dead-address';
import type { CdpSession, Chrome } from '../cdp/chrome';
import { Recent, within } from '../cdp/waiting';

/** One that has not arrived by then was given up on the way. */
const ARRIVAL_MS = 5000;

export interface Stopped {
  /** Resolves to false if the page has given it up. */
  send(): Promise<boolean>;
  fail(reason: Protocol.Network.ErrorReason): void;
}

/**
 * Where a request waits for its verdict. When a client goes, Chrome sends on whatever it had paused. So a
 * held request is given a dead address and paused a second time, and gets its own back only if it is allowed.
 */
export class DeadEnd {
  private cdpSession = '';
  /** By dead address. A request that its page gives up on the way never arrives. */
  private readonly expected = new Recent<string, (requestId: string) => void>(1000);

  constructor(private readonly chrome: Chrome) {}

  /** Of two CDP sessions on one target, the later sees a request first. This has to be the earlier. */
  async open(cdpSession: CdpSession): Promise<void> {
    this.cdpSession = cdpSession;
    this.chrome.listen(cdpSession, {
      onEvent: ({ method, params }) => {
        if (method !== 'Fetch.requestPaused') return;
        this.expected.get(params.request.url)?.(params.requestId);
        this.expected.delete(params.request.url);
      },
    });
    await this.chrome.send(cdpSession, 'Fetch.enable', {
      patterns: [{ urlPattern: DEAD_ADDRESSES }],
    });
  }

  /** Takes over a request that is paused on the CDP session `from`. */
  stop(from: CdpSession, paused: Protocol.Fetch.RequestPausedEvent): Stopped {
    const { chrome, cdpSession } = this;
    const { url, urlFragment = '' } = paused.request;
    const deadEnd = deadAddressFor(url);
    const arriving = new Promise<string>((resolve) => this.expected.set(deadEnd, resolve));
    const arrival = chrome
      .send(from, 'Fetch.continueRequest', { requestId: paused.requestId, url: deadEnd })
      .then(({ error }) => (error ? undefined : arriving));
    return {
      async send() {
        const requestId = await within(ARRIVAL_MS, arrival);
        const going =
          requestId &&
          chrome.send(cdpSession, 'Fetch.continueRequest', { requestId, url: url + urlFragment });
        return Boolean(going && !(await going).error);
      },
      fail(errorReason) {
        void arrival.then(
          async (requestId) =>
            requestId && chrome.send(cdpSession, 'Fetch.failRequest', { requestId, errorReason }),
        );
      },
    };
  }
}
