// Allow is not the end: the action has yet to run. This follows each card until the worker says how it ended.
import { signal } from '@preact/signals';
import type { Action } from '../model/action';
import type { Overview } from '../model/ui-messages';

/** An ending that the person would not expect from what they decided. */
export type Setback = Overview['endings'][number] & { action: Action; allowed: boolean };

/** One yes, for all the steps of a card. */
interface Yes {
  left: Set<string>;
  onRan(): void;
}

export class Endings {
  /** The ones not yet dismissed, oldest first. */
  readonly setbacks = signal<Setback[]>([]);
  private readonly seen = new Map<string, Action>();
  private readonly awaited = new Set<Yes>();

  /** Call it before the yes is sent, as the ending can overtake the answer. Returns a way to take it back. */
  expect(ids: string[], onRan: () => void): () => void {
    const yes = { left: new Set(ids), onRan };
    this.awaited.add(yes);
    return () => this.awaited.delete(yes);
  }

  follow({ approvals, endings }: Pick<Overview, 'approvals' | 'endings'>): void {
    for (const approval of approvals)
      for (const { id, action } of [approval, ...approval.together]) this.seen.set(id, action);
    for (const ending of endings) {
      const action = this.seen.get(ending.id);
      if (!action) continue;
      this.seen.delete(ending.id);
      const yes = [...this.awaited].find(({ left }) => left.has(ending.id));
      const ran = ending.outcome === 'allowed' || ending.outcome === 'allowed-by-rule';
      yes?.left.delete(ending.id);
      if (yes && (!ran || yes.left.size === 0)) this.awaited.delete(yes);
      if (ran && yes?.left.size === 0) yes.onRan();
      if (!ran && (yes || ending.pageMayHold)) this.add({ ...ending, action, allowed: !!yes });
    }
  }

  dismiss(id?: string): void {
    this.setbacks.value = id ? this.setbacks.value.filter((each) => each.id !== id) : [];
  }

  private add(setback: Setback): void {
    const isAlike = ({ allowed, action }: Setback) =>
      !allowed && !setback.allowed && action.place.url === setback.action.place.url;
    if (!this.setbacks.value.some(isAlike)) this.setbacks.value = [...this.setbacks.value, setback];
  }
}

export const endings = new Endings();
