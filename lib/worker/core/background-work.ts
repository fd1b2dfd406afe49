/** For work that nobody waits for, and whose failure must not stop an action from ending. */
export function unawaited(work: Promise<unknown>): void {
  work.catch((error) => console.warn('Countersign:', error));
}

/** Runs `work` at once, and then at most once in each period. The last call is never lost. */
export function throttled(work: () => void, periodMs: number): () => void {
  let resting = false;
  let again = false;
  const run = () => {
    again = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (again) run();
    }, periodMs);
    work();
  };
  return run;
}

export const delay = (ms: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, Math.max(ms, 0)));
