import type { Author } from '../catch/frame-status';
import type { Step } from '../caught-action';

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

  private isAnnounced = false;

  /** `announce` tells the worker whether a step is open here, which other frames cannot see. */
  constructor(
    private readonly propose: (step: Step, author: Author) => void,
    private readonly announce: (on: boolean) => void,
  ) {}

  has(element: Element): boolean {
    return [...this.closed, this.open].some((gathered) => gathered?.step.element === element);
  }

  isOpenOn(element: Element): boolean {
    return this.open?.step.element === element;
  }

  get isEmpty(): boolean {
    return !this.open;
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
    else if (author.session === undefined) this.setAnnounced(true);
  }

  flush(): void {
    const all = [...this.closed.splice(0), this.open];
    this.open = undefined;
    clearTimeout(this.timer);
    for (const gathered of all) this.pass(gathered);
    this.setAnnounced(false);
  }

  discard(author: Author): void {
    if (this.open?.author.session !== author.session) return;
    this.open = undefined;
    this.flush();
  }

  private setAnnounced(on: boolean): void {
    if (on === this.isAnnounced) return;
    this.isAnnounced = on;
    this.announce(on);
  }

  private pass(gathered: Gathered | undefined): void {
    if (!gathered) return;
    const { step, author } = gathered;
    for (const part of step.split?.() ?? [step]) this.propose(part, author);
  }
}
