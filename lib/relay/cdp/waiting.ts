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

/** Waits for conditions on state whose owner calls `notify` after each change. */
export class Changes {
  private readonly checks = new Set<() => void>();

  notify(): void {
    for (const check of [...this.checks]) check();
  }

  /** Resolves to false if the time is up first. */
  until(holds: () => boolean, ms?: number): Promise<boolean> {
    if (holds()) return Promise.resolve(true);
    return new Promise((resolve) => {
      const finish = (held: boolean) => {
        clearTimeout(timer);
        this.checks.delete(check);
        resolve(held);
      };
      const check = () => holds() && finish(true);
      const timer = ms === undefined ? undefined : setTimeout(finish, ms, false);
      this.checks.add(check);
    });
  }
}

/** Runs jobs one after another, in the order given. With none under way, a job starts at once. */
export class Turns {
  private last: Promise<unknown> | undefined;

  take<T>(job: () => T | Promise<T>): T | Promise<T> {
    const result = this.last ? this.last.then(job) : job();
    if (result instanceof Promise) {
      const leave = () => {
        if (this.last === mine) this.last = undefined;
      };
      const mine: Promise<unknown> = result.then(leave, leave);
      this.last = mine;
    }
    return result;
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
