import type { Author } from '../catch/frame-status';
import type { CaughtAction } from '../caught-action';

/** A run of typing ends after this long without a key. */
const QUIET_MS = 400;

/**
 * `now`: the action is complete. `disarm`: it is once the relay's burst of input is over, which may
 * add a second click. `quiet`: more keys may follow.
 */
export type Closes = 'now' | 'disarm' | 'quiet';

interface OpenAction {
  caught: CaughtAction;
  author: Author;
  closes: Closes;
}

/** Folds actions that follow one another into one, before the worker hears of them. */
export class Merger {
  private open: OpenAction | undefined;
  /** Ended by a later action of a script that is still running, so their fields are not rolled back yet. */
  private readonly closed: OpenAction[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  private isAnnounced = false;

  /** `announce` tells the worker whether an action is open here, which other frames cannot see. */
  constructor(
    private readonly propose: (caught: CaughtAction, author: Author) => void,
    private readonly announce: (on: boolean) => void,
  ) {}

  has(element: Element): boolean {
    return [...this.closed, this.open].some((merging) => merging?.caught.element === element);
  }

  isOpenOn(element: Element): boolean {
    return this.open?.caught.element === element;
  }

  get isEmpty(): boolean {
    return !this.open;
  }

  get awaitsKeys(): boolean {
    return this.open?.closes === 'quiet';
  }

  add(caught: CaughtAction, author: Author, closes: Closes): void {
    const { open } = this;
    const merged = open?.author.session === author.session && open?.caught.merge?.(caught);
    if (open && !merged) {
      this.closed.push(open);
      queueMicrotask(() => this.closed[0] === open && this.pass(this.closed.shift()));
    }
    const merging = { caught: merged || caught, author, closes };
    this.open = merging;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), QUIET_MS);
    // A script's events all arrive before its next microtask, and the relay's answer to it comes after.
    // Waiting for the last event's also lets the field that it changed be rolled back first.
    if (closes === 'now') queueMicrotask(() => this.open === merging && this.flush());
    else if (author.session === undefined) this.setAnnounced(true);
  }

  flush(): void {
    const all = [...this.closed.splice(0), this.open];
    this.open = undefined;
    clearTimeout(this.timer);
    for (const merging of all) this.pass(merging);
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

  private pass(merging: OpenAction | undefined): void {
    if (!merging) return;
    const { caught, author } = merging;
    for (const part of caught.split?.() ?? [caught]) this.propose(part, author);
  }
}
