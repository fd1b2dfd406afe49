import { SerialQueue } from '../../model/serial-queue';
import type { Halt } from '../../model/session';
import type { Store } from './ports';
import type { LiveSession } from './sessions';

/** A halt holds at once, even if it cannot be stored. It lifts only once that is stored. */
export class Halts {
  private readonly writes = new SerialQueue();

  constructor(
    private readonly store: Store,
    private halts: Halt[],
    private readonly changed: () => void,
  ) {}

  all(): Halt[] {
    return this.halts;
  }

  of({ who, openedAt = 0 }: Pick<LiveSession, 'who' | 'openedAt'>): Halt | undefined {
    return this.halts.find(
      ({ session, left, at }) =>
        !session || session.id === who.id || (left && session.run === who.run && openedAt >= at),
    );
  }

  add(halt: Halt): Promise<void> {
    const others = this.halts.filter(({ session }) => session?.id !== halt.session?.id);
    this.halts = [...others, halt];
    this.changed();
    return this.writes.run(() => this.store.putState('halts', this.halts));
  }

  lift(which: (halt: Halt) => boolean): Promise<void> {
    const lifted = this.halts.filter(which);
    const rest = () => this.halts.filter((halt) => !lifted.includes(halt));
    return this.writes.run(async () => {
      if (lifted.length === 0) return;
      await this.store.putState('halts', rest());
      this.halts = rest();
      this.changed();
    });
  }
}
