import type { InputCommand } from '../../model/frame-messages';
import type { CannotHold } from '../../model/ui-messages';
import { unawaited } from '../core/background-work';
import type { TabKey } from '../core/ports';
import type { DebuggerSession } from './debugger-session';
import type { Debuggers } from './debuggers';
import type { TabHold } from './tab-hold';

/** Spans the bursts of input that make one action. */
const BORROWED_MS = 2_000;

export interface ReplaysPorts {
  debuggers: Pick<Debuggers, 'attach' | 'detach'>;
  holdOf(tab: TabKey): Pick<TabHold, 'tab' | 'hold' | 'cannotHold' | 'activeAt'> | undefined;
  blocked(tab: number, why: CannotHold): void;
}

interface Borrowed {
  session: Promise<DebuggerSession | undefined>;
  idle: ReturnType<typeof setTimeout>;
}

/** Does again, as the browser's own doing, what the gate had stopped in a tab that no relay drives. */
export class Replays {
  private readonly borrowed = new Map<TabKey, Borrowed>();

  constructor(private readonly ports: ReplaysPorts) {}

  /** Attaches ahead of need, so that the info bar has moved the page before the replay measures it. */
  prepare(tab: TabKey): void {
    void this.ports.holdOf(tab)?.hold();
  }

  /** Resolves to whether the page received every command. */
  async send(tab: TabKey, commands: InputCommand[]): Promise<boolean> {
    const hold = this.ports.holdOf(tab);
    if (hold) hold.activeAt = Date.now();
    const session = await (hold ? hold.hold() : this.borrow(tab));
    if (hold?.cannotHold) this.ports.blocked(hold.tab, hold.cannotHold);
    if (!session) return false;
    try {
      for (const { method, params } of commands) await session.sendUntyped(method, params);
      return true;
    } catch {
      return false;
    }
  }

  /** Unlike `tabs.reload`, this posts a form again without asking. */
  async repost(tab: number): Promise<void> {
    await (await this.borrow(tab))?.attempt('Page.reload');
  }

  /** For the person's own doing, which was stopped before their tab was known to be theirs. */
  private borrow(tab: TabKey): Promise<DebuggerSession | undefined> {
    const { debuggers, holdOf } = this.ports;
    const earlier = this.borrowed.get(tab);
    clearTimeout(earlier?.idle);
    const session =
      earlier?.session ??
      debuggers.attach(tab).then(
        (attachment) => attachment.session,
        () => undefined,
      );
    const idle = setTimeout(() => {
      this.borrowed.delete(tab);
      if (!holdOf(tab)) unawaited(debuggers.detach(tab));
    }, BORROWED_MS);
    this.borrowed.set(tab, { session, idle });
    return session;
  }
}
