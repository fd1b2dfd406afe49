import type { Protocol } from 'devtools-protocol';
import { LIMITS } from '../../model/limits';
import { type HeldRequest, viaOf } from '../../model/request';

/** The worker has no use for the person's credentials. */
const CREDENTIALS = /^(cookie|(proxy-)?authorization)$/i;

export const headerOf = ({ headers }: Protocol.Network.Request, name: string): string | undefined =>
  Object.entries(headers).find(([each]) => each.toLowerCase() === name)?.[1];

export function heldRequestOf({
  request,
  resourceType,
  redirectedRequestId,
}: Protocol.Fetch.RequestPausedEvent): HeldRequest {
  const { method, url, hasPostData, postDataEntries = [{}] } = request;
  const headers = Object.fromEntries(
    Object.entries(request.headers).filter(([name]) => !CREDENTIALS.test(name)),
  );
  const held: HeldRequest = {
    method,
    url,
    fragment: request.urlFragment,
    via: viaOf(resourceType),
    isRedirect: redirectedRequestId !== undefined,
    headers,
    contentType: headerOf(request, 'content-type'),
  };
  if (!hasPostData) return held;
  const parts = postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
  const bytes = Buffer.concat(parts);
  // A large upload is shown in part. The site must still get it.
  const body = bytes.subarray(0, LIMITS.valueLength).toString();
  const hasUnseenPart =
    bytes.length > LIMITS.valueLength || postDataEntries.some((entry) => entry.bytes === undefined);
  return { ...held, body, ...(hasUnseenPart && { hasUnseenPart }) };
}
