import { setTimeout } from 'node:timers/promises';

const PATIENCE_MS = 5_000;

/** For a step of shutting down, which a browser that is frozen or gone must not hold up. */
export async function briefly(step: Promise<unknown>): Promise<void> {
  const done = new AbortController();
  await Promise.race([step, setTimeout(PATIENCE_MS, undefined, done)]).catch(() => undefined);
  done.abort();
}
