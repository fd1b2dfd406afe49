// Waits that end with a lifetime: they reject once its signal aborts, and leave no timer or listener.

/** `begin` starts the wait, and is given a signal that ends what it starts. */
export function waitFor<T>(
  lifetime: AbortSignal,
  begin: (resolve: (value: T) => void, signal: AbortSignal) => void,
): Promise<T> {
  const wait = new AbortController();
  const { signal } = wait;
  return new Promise<T>((resolve, reject) => {
    lifetime.throwIfAborted();
    lifetime.addEventListener('abort', () => reject(lifetime.reason), { signal });
    begin(resolve, signal);
  }).finally(() => wait.abort());
}

export const pause = (ms: number, lifetime: AbortSignal): Promise<void> =>
  waitFor(lifetime, (resolve, signal) => {
    const timer = setTimeout(resolve, ms);
    signal.addEventListener('abort', () => clearTimeout(timer));
  });

/** Also ends at a deadline, so that a signal that never comes fails the work. */
export const withDeadline = (lifetime: AbortSignal, ms: number): AbortSignal =>
  AbortSignal.any([lifetime, AbortSignal.timeout(ms)]);
