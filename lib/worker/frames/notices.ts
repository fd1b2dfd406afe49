import type { ActionRecord } from '../../model/record';
import { waitingNotice } from '../../policy/tell-agent';
import type { PendingAction } from '../core/pending-action';
import type { TabKey } from '../core/ports';
import type { FramePort, FramePorts } from './frame-ports';
import { wake } from './injection';

/** The tab whose page shows the action's notices, if any does. */
function tabToTell({ frame, request, session }: PendingAction): TabKey | undefined {
  return session.relay || request?.isUnprompted ? undefined : (frame ?? request)?.tab;
}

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
    const tab = tabToTell(pending);
    if (tab !== undefined) this.waiting.set(tab, pending);
  }

  ended(pending: PendingAction, { outcome, cause, because }: ActionRecord, message: string): void {
    const tab = tabToTell(pending);
    if (tab === undefined) return;
    const waiting = this.waiting.get(tab);
    // A page sends all the time, and what passes must not wipe out what the agent has yet to read.
    if (pending.request && outcome === 'allowed-by-rule' && waiting !== pending) return;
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

  private show(pending: PendingAction, text: string): void {
    const tab = tabToTell(pending);
    if (tab === undefined || (!text && this.clear.has(tab))) return;
    this.forget(tab);
    if (!text) this.clear.add(tab);
    if (this.frames.topOf(tab)?.post({ type: 'notice', text })) return;
    this.undelivered.set(tab, text);
    void wake(tab, 'top').then((woken) => {
      if (woken || this.undelivered.get(tab) !== text) return;
      if (pending.frame?.post({ type: 'notice', text })) this.undelivered.delete(tab);
    });
  }
}
