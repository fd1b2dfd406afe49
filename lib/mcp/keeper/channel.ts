// What a wrapper and the keeper say to each other, as birpc's messages in JSON Lines.
// Nothing here decides an approval.
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { type BirpcReturn, createBirpc } from 'birpc';
import { Action } from '../../model/action';
import { Policy } from '../../model/policy';
import { ActionRecord, Covered } from '../../model/record';
import { Run } from '../../model/session';
import { FoundSecret } from '../../model/value';
import { z } from '../../model/zod';

/** Which browser a wrapper wants. The first to come decides whether it has a window. */
export const BrowserFlags = z.object({
  profile: z.string(),
  headless: z.boolean(),
  connect: z.string().optional(),
  attach: z.boolean().optional(),
});
export type BrowserFlags = z.infer<typeof BrowserFlags>;

export const EndpointTerms = z.object({
  token: z.string().min(32),
  agent: z.string().optional(),
  project: z.string().optional(),
  run: z.string(),
  unattended: z.boolean(),
  policy: Policy.optional(),
  secrets: z.array(z.string()).optional(),
});
export type EndpointTerms = z.infer<typeof EndpointTerms>;

/** `exact` is a hash of the unmasked arguments. */
const WrapperProposal = z.object({
  action: Action,
  clear: Action.optional(),
  secrets: z.array(FoundSecret).optional(),
  exact: z.string().optional(),
  pastLimit: z.string().optional(),
});
export type WrapperProposal = z.infer<typeof WrapperProposal>;

const Ended = z.object({ type: z.literal('ended'), record: ActionRecord, message: z.string() });

const nothing = z.void();
const step = { takes: z.tuple([]), gives: nothing };
const toggle = { takes: z.tuple([z.boolean()]), gives: nothing };
/** The number is the wrapper's name for the proposal, for `withdraw`. */
const proposing = { takes: z.tuple([z.number(), WrapperProposal]), gives: Ended.optional() };

/** Most are those of `AgentEndpoint`, which says what they do. */
export const KEEPER = {
  /** Comes first, and waits for the browser. A keeper that is on its way out gives nothing. */
  join: { ...step, gives: z.object({ port: z.number(), headless: z.boolean() }).optional() },
  ping: step,
  saveRun: { takes: z.tuple([Run]), gives: nothing },
  openEndpoint: { takes: z.tuple([EndpointTerms]), gives: nothing },
  closeEndpoint: step,
  propose: proposing,
  /** Proposes a tool only if a deny or ask rule names it, and otherwise gives no ending. */
  proposeIfRestricted: proposing,
  withdraw: { takes: z.tuple([z.number()]), gives: nothing },
  withdrawAll: step,
  decisions: { takes: z.tuple([z.boolean()]), gives: z.array(ActionRecord) },
  setPausing: toggle,
  setLooking: toggle,
  setFailingOnDialog: toggle,
  batch: toggle,
  flush: step,
  settled: step,
};

const event = <T extends z.ZodType>(schema: T) => ({ takes: z.tuple([schema]), gives: nothing });

export const WRAPPER = {
  waiting: event(
    z.object({ type: z.literal('waiting'), id: z.string(), session: z.string(), action: Action }),
  ),
  ended: event(Ended),
  covered: event(Covered),
  visited: event(ActionRecord),
  decided: step,
  taken: event(z.boolean()),
  dialog: event(z.object({ ran: z.array(z.string()) })),
};

type Signatures = Record<string, { takes: z.ZodType<unknown[]>; gives: z.ZodType }>;

export type FunctionsOf<S extends Signatures> = {
  [Name in keyof S]: (...args: z.infer<S[Name]['takes']>) => Promise<z.infer<S[Name]['gives']>>;
};

const errorsAsText = (_key: string, value: unknown) =>
  value instanceof Error ? value.message || value.name : value;

/**
 * Serves `functions`, and gives the other side's. A call has no time limit, since it can wait for a
 * person. It rejects with the text of the other side's error, or once the socket has closed.
 */
export function openChannel<Ours extends Signatures, Theirs extends Signatures>(
  socket: Socket,
  { ours, theirs }: { ours: Ours; theirs: Theirs },
  functions: FunctionsOf<Ours>,
): BirpcReturn<FunctionsOf<Theirs>, FunctionsOf<Ours>> {
  const drop = () => void socket.destroy();
  const lines = createInterface({ input: socket.on('error', drop) }).on('error', drop);
  const rpc = createBirpc<FunctionsOf<Theirs>, FunctionsOf<Ours>>(functions, {
    timeout: -1,
    on: (take) => lines.on('line', (line) => socket.destroyed || take(line)),
    post: (line) => socket.writable && socket.write(`${line}\n`),
    serialize: (message) => JSON.stringify(message, errorsAsText),
    deserialize(line) {
      // Not birpc's `onGeneralError`, which also hears of each call that rejects.
      try {
        return z.looseObject({ t: z.enum(['q', 's']) }).parse(JSON.parse(line));
      } catch {
        drop();
        return {};
      }
    },
    resolver(name, run) {
      const signature = Object.hasOwn(ours, name) ? ours[name] : undefined;
      return signature && ((...args) => run(...signature.takes.parse(args)));
    },
    onRequest: async ({ m: name }, send) => void theirs[name]?.gives.parse(await send()),
  });
  socket.once('close', () => rpc.$close());
  return rpc;
}
