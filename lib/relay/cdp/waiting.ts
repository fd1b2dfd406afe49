import { setMaxListeners } from 'node:events';

export interface Deferred<T> {
  promise: Promise<T>;
  resolve(value: T | Promise<T>): void;
}

export function deferred<T>(): Deferred<T> {
  let resolve: Deferred<T>['resolve'] = () => {};
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

/** The promise's value, or undefined if it takes longer. */
export function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    void promise.then(resolve).finally(() => clearTimeout(timer));
  });
}

/** The promise's value, or undefined if the lifetime ends first. */
export function during<T>(lifetime: AbortSignal, promise: Promise<T>): Promise<T | undefined> {
  if (lifetime.aborted) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const end = () => resolve(undefined);
    lifetime.addEventListener('abort', end);
    promise.then(resolve, reject).finally(() => lifetime.removeEventListener('abort', end));
  });
}

/** Any number of waits can end with it. */
export function newLifetime(): AbortController {
  const lifetime = new AbortController();
  setMaxListeners(0, lifetime.signal);
  return lifetime;
}

export function onEnd(lifetime: AbortSignal, end: () => void): void {
  if (lifetime.aborted) end();
  else lifetime.addEventListener('abort', end, { once: true });
}

/** Waits for conditions on state whose owner calls `notify` after each change. */
export class Changes {
  private readonly checks = new Set<() => void>();

  notify(): void {
    for (const check of [...this.checks]) check();
  }

  /** Resolves to false if the time is up first, or the signal aborts. */
  until(
    holds: () => boolean,
    { ms, signal }: { ms?: number; signal?: AbortSignal } = {},
  ): Promise<boolean> {
    if (holds()) return Promise.resolve(true);
    if (signal?.aborted) return Promise.resolve(false);
    return new Promise((resolve) => {
      const finish = (held: boolean) => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', giveUp);
        this.checks.delete(check);
        resolve(held);
      };
      const check = () => holds() && finish(true);
      const giveUp = () => finish(false);
      const timer = ms === undefined ? undefined : setTimeout(giveUp, ms);
      signal?.addEventListener('abort', giveUp);
      this.checks.add(check);
    });
  }
}

/** A map that forgets its oldest entries, so that memory stays flat. */
export class Recent<K, V> extends Map<K, V> {
  constructor(private readonly capacity: number) {
    super();
  }

  override set(key: K, value: V): this {
    super.set(key, value);
    if (this.size > this.capacity) this.delete(this.keys().next().value as K);
    return this;
  }
}
