import type { Author } from './standing';
import type { Step } from './step';

/** A run of typing ends after this long without a key. */
const QUIET_MS = 400;

/**
 * `now`: the step is complete. `disarm`: it is once the relay's burst of input is over, which may
 * add a second click. `quiet`: more keys may follow.
 */
export type Closes = 'now' | 'disarm' | 'quiet';

interface Gathered {
  step: Step;
  author: Author;
  closes: Closes;
}

/** Folds steps that follow one another into one, before the worker hears of them. */
export class Gathering {
  private open: Gathered | undefined;
  /** Ended by a later step of a script that is still running, so their fields are not rolled back yet. */
  private readonly closed: Gathered[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly propose: (step: Step, author: Author) => void) {}

  has(element: Element): boolean {
    return [...this.closed, this.open].some((gathered) => gathered?.step.element === element);
  }

  isOpenOn(element: Element): boolean {
    return this.open?.step.element === element;
  }

  get awaitsKeys(): boolean {
    return this.open?.closes === 'quiet';
  }

  add(step: Step, author: Author, closes: Closes): void {
    const { open } = this;
    const merged = open?.author.session === author.session && open?.step.merge?.(step);
    if (open && !merged) {
      this.closed.push(open);
      queueMicrotask(() => this.closed[0] === open && this.pass(this.closed.shift()));
    }
    const gathered = { step: merged || step, author, closes };
    this.open = gathered;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), QUIET_MS);
    // A script's events all arrive before its next microtask, and the relay's answer to it comes after.
    // Waiting for the last event's also lets the field that it changed be rolled back first.
    if (closes === 'now') queueMicrotask(() => this.open === gathered && this.flush());
  }

  flush(): void {
    const all = [...this.closed.splice(0), this.open];
    this.discard(this.open?.author);
    for (const gathered of all) this.pass(gathered);
  }

  discard(author: Author | undefined): void {
    if (this.open?.author.session !== author?.session) return;
    this.open = undefined;
    clearTimeout(this.timer);
  }

  private pass(gathered: Gathered | undefined): void {
    if (!gathered) return;
    const { step, author } = gathered;
    for (const part of step.split?.() ?? [step]) this.propose(part, author);
  }
}
