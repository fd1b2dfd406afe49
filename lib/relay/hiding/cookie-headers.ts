// Reading cookies asks, so the network events that every client enables must not hand them out.
import type { Protocol } from 'devtools-protocol';
import type { ChromeEvent } from '../cdp/chrome';

const isCookie = (header: string) => /^(set-)?cookie$/i.test(header);

const without = (headers: Protocol.Network.Headers) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !isCookie(name)));

export function withoutCookies({ method, params }: ChromeEvent): unknown {
  switch (method) {
    case 'Network.requestWillBeSentExtraInfo':
      return { ...params, headers: without(params.headers), associatedCookies: [] };
    case 'Network.responseReceivedExtraInfo':
      return {
        ...params,
        headers: without(params.headers),
        headersText: params.headersText?.replace(/^set-cookie:.*\r?\n/gim, ''),
        blockedCookies: [],
        exemptedCookies: [],
      };
    case 'Fetch.requestPaused':
      return {
        ...params,
        request: { ...params.request, headers: without(params.request.headers) },
        responseHeaders: params.responseHeaders?.filter(({ name }) => !isCookie(name)),
      };
    case 'Network.webSocketWillSendHandshakeRequest':
    case 'Fetch.authRequired':
      return {
        ...params,
        request: { ...params.request, headers: without(params.request.headers) },
      };
    case 'Network.webSocketHandshakeResponseReceived': {
      const { status, statusText, headers } = params.response;
      return { ...params, response: { status, statusText, headers: without(headers) } };
    }
    default:
      return params;
  }
}
