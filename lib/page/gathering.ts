import type { Author } from './standing';
import type { Step } from './step';

/** A run of typing ends after this long without a key. */
const QUIET_MS = 400;

/**
 * `now`: the step is complete. `disarm`: it is once the relay's burst of input is over, which may
 * add a second click. `quiet`: more keys may follow.
 */
export type Closes = 'now' | 'disarm' | 'quiet';

/** Folds steps that follow one another into one, before the worker hears of them. */
export class Gathering {
  private open: { step: Step; author: Author; closes: Closes } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly propose: (step: Step, author: Author) => void) {}

  get element(): Element | undefined {
    return this.open?.step.element;
  }

  get awaitsKeys(): boolean {
    return this.open?.closes === 'quiet';
  }

  add(step: Step, author: Author, closes: Closes): void {
    const { open } = this;
    const merged = open?.author.session === author.session && open?.step.merge?.(step);
    if (!merged) this.flush();
    const gathered = { step: merged || step, author, closes };
    this.open = gathered;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), QUIET_MS);
    // A script's events all arrive before its next microtask, and the relay's answer to it comes after.
    // Waiting for the last event's also lets the field that it changed be rolled back first.
    if (closes === 'now') queueMicrotask(() => this.open === gathered && this.flush());
  }

  flush(): void {
    const { open } = this;
    this.discard(open?.author);
    if (open)
      for (const step of open.step.split?.() ?? [open.step]) this.propose(step, open.author);
  }

  discard(author: Author | undefined): void {
    if (this.open?.author.session !== author?.session) return;
    this.open = undefined;
    clearTimeout(this.timer);
  }
}
