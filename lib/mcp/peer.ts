import { Protocol } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  ErrorCode,
  McpError,
  type Notification,
  type Request,
  type Result,
  ResultSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from '../model/zod';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A JSON-RPC error, which the SDK sends with just this code, message and data. */
export const rpcError = (code: number, message: string, data?: unknown): Error =>
  Object.assign(new Error(message), { code, data });

export function paramsOf<T>(schema: z.ZodType<T>, { params }: Request): T {
  const parsed = schema.safeParse(params);
  if (parsed.success) return parsed.data;
  throw rpcError(ErrorCode.InvalidParams, z.prettifyError(parsed.error));
}

/**
 * One side of the wrapper. The SDK's Client and Server check capabilities and drop the fields that
 * they do not know; here both are left to the host and the wrapped server.
 */
export class Peer extends Protocol<Request, Notification, Result> {
  constructor() {
    super();
    this.removeNotificationHandler('notifications/progress');
  }

  /** Gives the other side's result or error unchanged, and sets no time limit of its own. */
  async pass({ method, params }: Request, signal?: AbortSignal): Promise<Result> {
    // The SDK would send a cancellation for each finished request that shared the signal.
    const open = new AbortController();
    const cancel = () => open.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    try {
      const options = { signal: open.signal, timeout: LONGEST_TIMER_MS };
      return await this.request({ method, params }, ResultSchema, options);
    } catch (error) {
      if (!(error instanceof McpError)) throw error;
      throw rpcError(error.code, error.message.replace(/^MCP error -?\d+: /, ''), error.data);
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** A notification to a side that has gone is dropped. */
  async tell({ method, params }: Notification): Promise<void> {
    await this.notification({ method, params }).catch(() => undefined);
  }

  protected assertCapabilityForMethod() {}
  protected assertNotificationCapability() {}
  protected assertRequestHandlerCapability() {}
  protected assertTaskCapability() {}
  protected assertTaskHandlerCapability() {}
}
