import type { ActionRecord } from '../../model/record';
import { waitingNotice } from '../../policy/tell-agent';
import type { PendingAction } from '../core/pending-action';
import type { TabKey } from '../core/ports';
import type { FramePort, FramePorts } from './frame-ports';
import { wake } from './injection';

/** Tells an agent that has no relay how its action stands, in the page, where it will look. */
export class Notices {
  /** Texts that wait for their tab's top frame to say hello. */
  private readonly undelivered = new Map<TabKey, string>();
  /** Tabs known to show no notice. One that an earlier worker served may show any. */
  private readonly clear = new Set<TabKey>();

  /** The action whose waiting notice a tab shows. */
  private readonly waiting = new Map<TabKey, PendingAction>();

  constructor(private readonly frames: FramePorts) {}

  asking(pending: PendingAction): void {
    this.show(pending, waitingNotice(pending.action));
    if (pending.frame && !pending.session.relay) this.waiting.set(pending.frame.tab, pending);
  }

  ended(pending: PendingAction, { outcome, cause, because }: ActionRecord, message: string): void {
    const waiting = pending.frame && this.waiting.get(pending.frame.tab);
    if (waiting?.phase === 'asking' && because.step !== 'limit') return;
    // The notice of the earlier action is the one that explains.
    if (cause === 'earlier-step' || cause === 'tab-closed') return;
    const isThePersons = cause === 'taken-over' || cause === 'supervision-ended';
    this.show(pending, outcome === 'allowed-by-rule' || isThePersons ? '' : message);
  }

  greeted(frame: FramePort): void {
    const text = frame.isTop ? this.undelivered.get(frame.tab) : undefined;
    if (text !== undefined && frame.post({ type: 'notice', text }))
      this.undelivered.delete(frame.tab);
  }

  forget(tab: TabKey): void {
    this.undelivered.delete(tab);
    this.clear.delete(tab);
    this.waiting.delete(tab);
  }

  private show({ frame, session }: PendingAction, text: string): void {
    if (!frame || session.relay || (!text && this.clear.has(frame.tab))) return;
    const { tab } = frame;
    this.forget(tab);
    if (!text) this.clear.add(tab);
    if (this.frames.topOf(tab)?.post({ type: 'notice', text })) return;
    this.undelivered.set(tab, text);
    void wake(tab, 'top').then((woken) => {
      if (woken || this.undelivered.get(tab) !== text) return;
      if (frame.post({ type: 'notice', text })) this.undelivered.delete(tab);
    });
  }
}
