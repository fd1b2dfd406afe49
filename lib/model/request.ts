import { Effect } from './effect';
import { Value } from './value';
import { z } from './zod';

/** Stands in for the method of a message on a WebSocket. */
export const SOCKET_MESSAGE = 'WEBSOCKET';

/** A request as the browser paused it. Nothing in it is masked, so it is never stored or logged. */
export const HeldRequest = z.object({
  method: z.string(),
  url: z.string(),
  /** With its "#". It is not sent, but the page that loads can read it. */
  fragment: z.string().optional(),
  /** A `document` is a navigation, as of a form. A `beacon` is also a link's ping. A `resource` is an image or the like. */
  via: z.enum(['document', 'fetch', 'beacon', 'socket', 'resource']),
  /** For a document: it is a frame's, and not its tab's. */
  inFrame: z.boolean().optional(),
  isRedirect: z.boolean().optional(),
  /** It is an agent's command to open the address, and no request has begun. */
  isCommand: z.boolean().optional(),
  contentType: z.string().optional(),
  /** As paused, in any letter case. Some name the operation, or the method that is meant. */
  headers: z.record(z.string(), z.string()).optional(),
  /** The bytes that the browser shows, read as UTF-8. */
  body: z.string().optional(),
  /** Part of the body is a file or a stream, which the browser does not show. */
  hasUnseenPart: z.boolean().optional(),
});
export type HeldRequest = z.infer<typeof HeldRequest>;

/** Something that happened in a tab, and bears on whose its next requests are. */
export const TabEvent = z.discriminatedUnion('type', [
  z.object({
    type: z.enum([
      'reload',
      /** The agent's input that passes as a read. */
      'hover',
      'scroll',
      'key',
      /** The person's own input. */
      'person',
    ]),
  }),
  /** The agent opens an address, or with none goes back or forward. */
  z.object({
    type: z.literal('visit'),
    url: z.string().optional(),
    /** Its command has been judged. */
    isJudged: z.boolean().optional(),
  }),
  /** The top frame has a new document. */
  z.object({ type: z.literal('navigated'), url: z.string().optional() }),
  z.object({ type: z.literal('closed') }),
  /** A script of the agent that may change something. */
  z.object({
    type: z.literal('script'),
    /** With its arguments. Absent if it is not known. */
    source: z.string().optional(),
    /** It only works the page's controls, and calls none of the page's code. */
    direct: z.boolean().optional(),
  }),
  /** A new tab is its opener's, with the same cause. */
  z.object({ type: z.literal('opened'), opener: z.union([z.string(), z.number()]) }),
]);
export type TabEvent = z.infer<typeof TabEvent>;

export const RequestField = z.object({
  /** A nested one is written like "message.to[0]". */
  name: z.string(),
  value: Value,
  /** It holds text that the agent typed or set. */
  typed: z.boolean().optional(),
  /** The text that this overwrites. */
  was: Value.optional(),
});
export type RequestField = z.infer<typeof RequestField>;

/** What a request follows from. */
export const RequestCause = z.object({
  by: z.enum([
    /** An action that the person, a rule or the mode allowed. */
    'allowed',
    /** A click or key that `outgoing` mode tried. */
    'tried',
    'script',
    'visit',
    'reload',
    'hover',
    'scroll',
    'key',
    /** The page is sending again what was not allowed earlier. */
    'retry',
  ]),
  /** For `allowed` and `tried`: that action's record, its control's name and its effect. */
  id: z.string().optional(),
  control: z.string().optional(),
  effect: Effect.optional(),
  /** For `allowed`: it had no card, as a rule or the mode let it pass. */
  unasked: z.boolean().optional(),
  /** How the request goes beyond what was allowed. */
  disagrees: z
    .enum(['graver', 'other-site', 'more-items', 'again', 'other-recipients', 'other-amount'])
    .optional(),
});
export type RequestCause = z.infer<typeof RequestCause>;
