// A client's command, and the reply to it.
import { z } from '../../model/zod';

export type Params = Record<string, unknown>;

export type Reply<Result = unknown> =
  | { result: Result; error?: undefined }
  | { result?: undefined; error: { code: number; message: string } };

/** A reply for the client, or the rejection to put in its place. */
export type Answer = Reply | string;

export const DONE: Reply = { result: {} };

export const failure = (message: string, code = -32000): Reply<never> => ({
  error: { code, message },
});

const Id = z.object({ id: z.number().int() });

const Command = Id.extend({
  method: z.string().min(1).max(200),
  params: z
    .record(z.string(), z.unknown())
    .nullish()
    .transform((params) => params ?? {}),
  sessionId: z.string().max(200).optional(),
});
export type Command = z.infer<typeof Command>;

/** Chrome's parser gives up at 300 levels, with an error that names no command. */
const MAX_DEPTH = 290;

const isDeeperThan = (value: unknown, levels: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1)));

export type ParsedCommand =
  { command: Command } | { id?: number; sessionId?: string; reply: Reply };

export function parseCommand(text: string): ParsedCommand {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { reply: failure('The message is not valid JSON.', -32700) };
  }
  const { data: command, error } = Command.safeParse(json);
  if (!command) {
    const reply = failure(`The message is not a CDP command.\n${z.prettifyError(error)}`, -32600);
    return { id: Id.safeParse(json).data?.id, reply };
  }
  if (!isDeeperThan(command.params, MAX_DEPTH)) return { command };
  const reply = failure(`The parameters nest deeper than ${MAX_DEPTH} levels.`, -32600);
  return { id: command.id, sessionId: command.sessionId, reply };
}

/** A parameter of the wrong type reads as absent here, and Chrome rejects the command. */
export const stringIn = (params: Params, name: string): string | undefined =>
  typeof params[name] === 'string' ? params[name] : undefined;

export const numberIn = (params: Params, name: string): number | undefined =>
  typeof params[name] === 'number' ? params[name] : undefined;

const EVALUATES = new Set(['Runtime.evaluate', 'Runtime.callFunctionOn', 'Runtime.runScript']);

/** Clients rewrite a protocol error on a script, but show an exception as it is. */
export function rejectionOf({ method }: Command, message: string): Reply {
  if (!EVALUATES.has(method)) return failure(message);
  const description = `Error: ${message}`;
  const exception = { type: 'object', subtype: 'error', className: 'Error', description };
  return {
    result: {
      result: exception,
      exceptionDetails: {
        exceptionId: 0,
        text: message,
        lineNumber: 0,
        columnNumber: 0,
        exception,
      },
    },
  };
}

export function parseJson<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
