/** A fault that the user can mend. Its message names the cause, and is printed without a stack. */
export class Failure extends Error {}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The code of a system error, such as "ENOENT". */
export const codeOf = (error: unknown): unknown =>
  error instanceof Error && 'code' in error ? error.code : undefined;
