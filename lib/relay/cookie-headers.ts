// Reading cookies asks, so the network events that every client enables must not hand them out.
import type { Protocol } from 'devtools-protocol';
import type { ChromeEvent } from './chrome';

const without = (headers: Protocol.Network.Headers) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !/^(set-)?cookie$/i.test(name)));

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
    case 'Network.webSocketWillSendHandshakeRequest':
    case 'Fetch.requestPaused':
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
