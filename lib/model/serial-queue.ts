/** Runs jobs one after another, in the order given. One that fails does not stop the next. */
export class SerialQueue {
  private last: Promise<void> | undefined;

  /**
   * With no job under way, this one starts before `run` returns, and if it gives no promise the
   * queue is idle again by then. So the queue costs no turn of the event loop until a job waits.
   */
  run<T>(job: () => T | Promise<T>): Promise<T> {
    const before = this.last;
    let startNext = () => {};
    const mine = new Promise<void>((resolve) => {
      startNext = resolve;
    });
    this.last = mine;
    const leave = () => {
      if (this.last === mine) this.last = undefined;
      startNext();
    };

    try {
      const result = before ? before.then(job) : job();
      if (result instanceof Promise) result.then(leave, leave);
      else leave();
      return Promise.resolve(result);
    } catch (error) {
      leave();
      return Promise.reject(error);
    }
  }
}
