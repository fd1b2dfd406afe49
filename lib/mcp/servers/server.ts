// What the wrapper knows of one browser server. A call that it has no plan for is a `tool` action.
import type { Arguments, ToolCall, ToolResult } from '../result';

export interface CallPart {
  call: ToolCall;
  /** How the result names it, if it fails or is not tried. */
  label?: string;
}

export interface Act {
  type: 'act';
  /** Sent in order, up to the first that is not done. Without them, the call is sent as it came. */
  parts?: CallPart[];
  /** The parts are proposed before any is decided, and share one card. */
  together?: boolean;
  /** Runs first, and gives the way to put the server back as it was if the call is blocked. */
  remember?(send: Send): Promise<() => Promise<ToolResult>>;
}

export type Plan = { type: 'read' } | Act;

export interface Tool {
  /** Every argument that keeps the tool inside the page. With any other, the call asks. */
  takes: string;
  /** The argument that names a file to save a picture in. */
  picture?: string;
  plan(args: Arguments): Plan | undefined;
}

export type Send = (call: ToolCall) => Promise<ToolResult>;

export interface KnownServer {
  /** As it gives it in `initialize`. */
  name: string;
  tools: Record<string, Tool>;
  /** An error that only says that a held action has had no effect yet. */
  notYet?: RegExp;
  /** An error after which the call is sent again while its action is held, so as to see it run. */
  missed?: RegExp;
  /** A call that meets a dialog on its way never ends, and keeps `handle_dialog` waiting behind it. */
  hangsOnDialog?: boolean;
  /**
   * Lets the page settle, and gives what the server would have, had it waited. `early` is what it
   * said while the action was held, and is empty if the call was not done.
   */
  look(send: Send, args: Arguments, early: ToolResult[]): Promise<ToolResult>;
}

export const reads = (takes = '', picture?: string): Tool => ({
  takes,
  picture,
  plan: () => ({ type: 'read' }),
});

export const acts = (takes = ''): Tool => ({ takes, plan: () => ({ type: 'act' }) });

/** Opening a `javascript:` URL runs a script. */
export const opens = (takes: string): Tool => ({
  takes,
  plan: ({ url }) => {
    const address = String(url);
    const runs = URL.canParse(address) && new URL(address).protocol === 'javascript:';
    return runs ? undefined : { type: 'read' };
  },
});

/** One part for each entry of the list `key`, so that a held field does not stop the rest. */
export function fieldByField(
  name: string,
  args: Arguments,
  key: string,
  label: (field: Arguments) => string,
): Act {
  const fields = args[key];
  if (!Array.isArray(fields) || fields.length === 0) return { type: 'act' };
  const parts = fields.map((field, index) => {
    const last = index === fields.length - 1;
    const snapshot = args.includeSnapshot && !last ? { includeSnapshot: false } : {};
    const call = { name, arguments: { ...args, ...snapshot, [key]: [field] } };
    return { call, label: label(Object(field)) };
  });
  return { type: 'act', together: true, parts };
}
