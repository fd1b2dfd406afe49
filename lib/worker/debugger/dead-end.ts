// Chrome sends on whatever is paused when a debugger detaches. So a request that waits for a person
// is sent to an address that no browser can load, and paused again at its failure. An extension gets
// no second interceptor, as the relay does, so the only way back is a redirect to the first address.
import type { Protocol } from 'devtools-protocol';
import { deadAddressFor } from '../../model/dead-address';
import type { DebuggerSession } from './debugger-session';

type Paused = Protocol.Fetch.RequestPausedEvent;

/** A page that forbids redirects never follows ours. */
const RETURN_MS = 5_000;

const textOf = ({ method, url, postDataEntries }: Protocol.Network.Request) =>
  JSON.stringify([method, url, postDataEntries]);

export class DebuggerDeadEnd {
  private readonly arrivals = new Map<string, () => void>();
  /** The allowed requests that are on their way back. Each passes once. */
  private readonly returning = new Set<{ text: string; returned(paused: Paused): void }>();

  constructor(private readonly session: DebuggerSession) {}

  /** Returns whether this is a request that is entering the dead end or leaving it. */
  takes(paused: Paused): boolean {
    if (paused.responseErrorReason || paused.responseStatusCode) {
      this.arrivals.get(paused.requestId)?.();
      return true;
    }
    if (this.returning.size === 0) return false;
    // By its text, since a service worker follows a redirect with a request of its own.
    const text = textOf(paused.request);
    const expected = [...this.returning].find((each) => each.text === text);
    expected?.returned(paused);
    return expected !== undefined;
  }

  /** Resolves once the request is paused again, or has gone. */
  async enter({ requestId, request }: Paused, gone: AbortSignal): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.arrivals.set(requestId, resolve);
    gone.addEventListener('abort', () => resolve());
    const params = { requestId, url: deadAddressFor(request.url), interceptResponse: true };
    if (!gone.aborted && (await this.session.attempt('Fetch.continueRequest', params)))
      await promise;
    this.arrivals.delete(requestId);
  }

  /** Resolves to whether the request has left for its first address. */
  async leave({ requestId, request }: Paused): Promise<boolean> {
    const { session } = this;
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const expected = {
      text: textOf(request),
      returned: (paused: Paused) => {
        this.returning.delete(expected);
        resolve(session.attempt('Fetch.continueRequest', { requestId: paused.requestId }));
      },
    };
    this.returning.add(expected);
    const deadline = setTimeout(resolve, RETURN_MS, false);
    const redirected = await session.attempt('Fetch.fulfillRequest', {
      requestId,
      responseCode: 307,
      // Without a body, Chrome would only change the headers of the failure.
      body: '',
      responseHeaders: [
        { name: 'Location', value: request.url + (request.urlFragment ?? '') },
        // The server's own answer still has to pass these checks.
        { name: 'Access-Control-Allow-Origin', value: request.headers.Origin ?? 'null' },
        { name: 'Access-Control-Allow-Credentials', value: 'true' },
        { name: 'Cross-Origin-Resource-Policy', value: 'cross-origin' },
      ],
    });
    const left = redirected && (await promise);
    clearTimeout(deadline);
    this.returning.delete(expected);
    return left;
  }
}
