import { Changes } from '../relay/cdp/waiting';

/** Something other than a card that only the person can end. Calls wait for it as for a card. */
export class PersonWait {
  isOpen = false;
  private endedAt = 0;
  private readonly changes = new Changes();

  /** `what` completes "Still waiting for…". */
  constructor(readonly what: string) {}

  set(isOpen: boolean): void {
    if (this.isOpen && !isOpen) this.endedAt = Date.now();
    this.isOpen = isOpen;
    this.changes.notify();
  }

  during<T>(work: Promise<T>): Promise<T> {
    this.set(true);
    return work.finally(() => this.set(false));
  }

  async over(signal: AbortSignal): Promise<void> {
    await this.changes.until(() => !this.isOpen, { signal });
    signal.throwIfAborted();
  }

  delayedSince(time: number): boolean {
    return this.isOpen || this.endedAt > time;
  }
}
