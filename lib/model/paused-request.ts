// A request that Chrome has paused, as the relay and the extension alike put it to the gate.
import type { Protocol } from 'devtools-protocol';
import { LIMITS } from './limits';
import type { HeldRequest } from './request';

/** The gate has no use for the person's credentials. */
const CREDENTIALS = /^(cookie|(proxy-)?authorization)$/i;

export const headerOf = ({ headers }: Protocol.Network.Request, name: string): string | undefined =>
  Object.entries(headers).find(([each]) => each.toLowerCase() === name)?.[1];

function viaOf(resourceType: string): HeldRequest['via'] {
  if (resourceType === 'Document') return 'document';
  if (resourceType === 'Ping') return 'beacon';
  return /^(XHR|Fetch|Preflight)$/.test(resourceType) ? 'fetch' : 'resource';
}

/** A large upload is shown in part. The site must still get it. */
function bodyOf(entries: Protocol.Network.PostDataEntry[]) {
  const room = LIMITS.valueLength;
  // Four characters of Base64 hold three bytes, so this is more than there is room for.
  const binary = entries.map(({ bytes = '' }) => atob(bytes.slice(0, 4 * room))).join('');
  const bytes = new Uint8Array(Math.min(binary.length, room)).map((_, at) => binary.charCodeAt(at));
  const hasUnseenPart = binary.length > room || entries.some((entry) => entry.bytes === undefined);
  return { body: new TextDecoder().decode(bytes), ...(hasUnseenPart && { hasUnseenPart }) };
}

export function heldRequestOf({
  request,
  resourceType,
  redirectedRequestId,
}: Protocol.Fetch.RequestPausedEvent): HeldRequest {
  const { method, url, hasPostData, postDataEntries = [{}] } = request;
  return {
    method,
    url,
    fragment: request.urlFragment,
    via: viaOf(resourceType),
    isRedirect: redirectedRequestId !== undefined,
    headers: Object.fromEntries(
      Object.entries(request.headers).filter(([name]) => !CREDENTIALS.test(name)),
    ),
    contentType: headerOf(request, 'content-type'),
    ...(hasPostData && bodyOf(postDataEntries)),
  };
}
