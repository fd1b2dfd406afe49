// MCP's revision of 2026-07-28 has no handshake, and a server sends no requests in it. The wrapper
// speaks the earlier revisions inside, and translates at a side that needs this one.
import type { Request } from '@modelcontextprotocol/sdk/types.js';
import { z } from '../../model/zod';

export const STATELESS = '2026-07-28';
export const UNSUPPORTED_VERSION = -32022;

export const VERSION = 'io.modelcontextprotocol/protocolVersion';
export const CLIENT_INFO = 'io.modelcontextprotocol/clientInfo';
export const CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';
export const LOG_LEVEL = 'io.modelcontextprotocol/logLevel';
export const SERVER_INFO = 'io.modelcontextprotocol/serverInfo';
export const SUBSCRIPTION = 'io.modelcontextprotocol/subscriptionId';

export const ACKNOWLEDGED = 'notifications/subscriptions/acknowledged';

export const Named = z.looseObject({ name: z.string() });

/** What `subscriptions/listen` calls each list's notification, and the capability behind it. */
export const LIST_CHANGES = ['tools', 'prompts', 'resources'].map((list) => ({
  list,
  filter: `${list}ListChanged`,
  method: `notifications/${list}/list_changed`,
}));

export const isStateless = ({ params }: Request): boolean => params?._meta?.[VERSION] !== undefined;

/** The params of a message, or a result, less these keys of its `_meta`. */
export function withoutMeta<T extends { _meta?: object }>(given: T, ...keys: string[]): T {
  const { _meta = {}, ...rest } = given;
  const kept = Object.entries(_meta).filter(([key]) => !keys.includes(key));
  return { ...rest, ...(kept.length > 0 && { _meta: Object.fromEntries(kept) }) } as T;
}
