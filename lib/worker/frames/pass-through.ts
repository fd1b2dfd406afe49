import type { FrameMessage } from '../../model/frame-messages';
import type { Frame } from '../core/ports';

/**
 * Input that a frame swallowed before it learned that its tab is the person's. It runs in order,
 * with no prompt and no record.
 */
export class PassThrough {
  /** The latest version of each action. The first is running. */
  private readonly versions = new Map<string, number>();

  constructor(private readonly frame: Frame) {}

  has(id: string): boolean {
    return this.versions.has(id);
  }

  add(id: string): void {
    this.versions.set(id, 0);
    if (this.versions.size === 1) this.runFirst();
  }

  isRunning(id: string): boolean {
    return this.versions.keys().next().value === id;
  }

  hear(message: Extract<FrameMessage, { id: string }>): void {
    const { id } = message;
    if (message.type === 'revise') this.versions.set(id, message.version);
    if (message.type !== 'finished' && message.type !== 'drop') return;
    const wasRunning = this.isRunning(id);
    this.versions.delete(id);
    this.frame.post({ type: 'ended', id, outcome: 'allowed-by-rule' });
    if (wasRunning) this.runFirst();
  }

  private runFirst(): void {
    const [first] = this.versions;
    if (first) this.frame.post({ type: 'run', id: first[0], version: first[1] });
  }
}
