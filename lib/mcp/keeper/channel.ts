// What a wrapper and the keeper say to each other, as JSON Lines. Nothing here decides an approval.
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { Action } from '../../model/action';
import { Policy } from '../../model/policy';
import { ActionRecord } from '../../model/record';
import { Run } from '../../model/session';
import { z } from '../../model/zod';

/** Which browser a wrapper wants. The first to come decides whether it has a window. */
export const BrowserFlags = z.object({
  profile: z.string(),
  headless: z.boolean(),
  connect: z.string().optional(),
});
export type BrowserFlags = z.infer<typeof BrowserFlags>;

export const EndpointTerms = z.object({
  token: z.string().min(32),
  agent: z.string().optional(),
  project: z.string().optional(),
  run: z.string(),
  unattended: z.boolean(),
  policy: Policy.optional(),
});
export type EndpointTerms = z.infer<typeof EndpointTerms>;

/** `exact` is a hash of the unmasked arguments. */
const WrapperProposal = z.object({
  action: Action,
  exact: z.string().optional(),
  pastLimit: z.string().optional(),
});
export type WrapperProposal = z.infer<typeof WrapperProposal>;

export const Order = z.discriminatedUnion('type', [
  z.object({ type: z.literal('open-endpoint'), terms: EndpointTerms }),
  z.object({ type: z.literal('save-run'), run: Run }),
  /** The second proposes a tool only if a deny or ask rule names it, and otherwise gives no ending. */
  z.object({ type: z.enum(['propose', 'propose-if-restricted']), proposal: WrapperProposal }),
  /** Withdraws what the order with this id proposed. */
  z.object({ type: z.literal('withdraw'), order: z.number() }),
  z.object({ type: z.enum(['pausing', 'batch', 'fail-on-dialog']), on: z.boolean() }),
  z.object({ type: z.literal('ping') }),
  z.object({ type: z.enum(['flush', 'settled', 'withdraw-all', 'close-endpoint']) }),
]);
export type Order = z.infer<typeof Order>;

export const ToKeeper = z.object({ id: z.number(), order: Order });

const Ended = z.object({ type: z.literal('ended'), record: ActionRecord, message: z.string() });

export const FromKeeper = z.discriminatedUnion('type', [
  /** One of these two comes first, once the browser is up or has failed to start. */
  z.object({ type: z.literal('ready'), port: z.number(), headless: z.boolean() }),
  z.object({ type: z.literal('failed'), cause: z.string() }),
  z.object({
    type: z.literal('answer'),
    id: z.number(),
    ended: Ended.optional(),
    error: z.string().optional(),
  }),
  z.object({ type: z.literal('waiting'), id: z.string(), session: z.string(), action: Action }),
  Ended,
  z.object({ type: z.literal('dialog'), ran: z.array(z.string()) }),
]);
export type FromKeeper = z.infer<typeof FromKeeper>;

export function send(socket: Socket, message: FromKeeper | z.infer<typeof ToKeeper>): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** A line that does not fit the schema ends the connection. */
export function receive<T>(socket: Socket, schema: z.ZodType<T>, take: (message: T) => void): void {
  const drop = () => void socket.destroy();
  socket.on('error', drop);
  createInterface({ input: socket })
    .on('error', drop)
    .on('line', (line) => {
      let message: T;
      try {
        message = schema.parse(JSON.parse(line));
      } catch {
        return drop();
      }
      if (!socket.destroyed) take(message);
    });
}
