import type { Action } from '../../model/action';
import type { PendingAction } from '../core/pending-action';

const ANSWER_MS = 5000;

/** An action with nothing masked, for the card of a person who asks. It is kept nowhere. */
export class Reveals {
  private readonly asked = new Map<string, (action?: Action) => void>();

  /** Undefined if its page no longer holds what the card is about. */
  async of(pending: PendingAction): Promise<Action | undefined> {
    const { id, frame, action, inClear } = pending;
    if (!frame) return inClear?.() ?? action;
    this.answered(id);
    return new Promise<Action | undefined>((resolve) => {
      const timer = setTimeout(() => this.answered(id), ANSWER_MS);
      this.asked.set(id, (answer) => {
        clearTimeout(timer);
        resolve(answer);
      });
      if (!frame.post({ type: 'reveal', id })) this.answered(id);
    });
  }

  answered(id: string, action?: Action): void {
    this.asked.get(id)?.(action);
    this.asked.delete(id);
  }
}
