import { once } from 'node:events';

/**
 * Aborts on Ctrl-C, SIGTERM, a closed terminal, or a reader of our output that has left. A further
 * signal changes nothing, because npm passes on the one that the terminal has already sent.
 */
export function interruptionSignal(): AbortSignal {
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
  for (const stream of [process.stdout, process.stderr]) stream.on('error', interrupt);
  return interruption.signal;
}

export async function aborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}
