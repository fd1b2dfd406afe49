import type { Action } from '../../model/action';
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
  /** What each tab was last told. One that an earlier worker served may show anything. */
  private readonly shown = new Map<TabKey, { news: string; text: string }>();
  /** The action whose waiting notice a tab shows. */
  private readonly waiting = new Map<TabKey, PendingAction>();

  constructor(
    private readonly frames: FramePorts,
    /** Why the tab can send nothing. Every notice ends with it, for as long as it is so. */
    private readonly blockOf: (tab: TabKey) => string | undefined,
  ) {}

  blockChanged(tab: TabKey): void {
    this.post(tab, this.shown.get(tab)?.news ?? '');
  }

  asking(pending: PendingAction, shown: Action): void {
    this.show(pending, waitingNotice(shown));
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
    this.shown.delete(tab);
    this.waiting.delete(tab);
  }

  private show(pending: PendingAction, news: string): void {
    const tab = tabToTell(pending);
    if (tab === undefined) return;
    this.waiting.delete(tab);
    this.post(tab, news, pending.frame);
  }

  /** `fallback` shows it if the tab's top frame cannot. */
  private post(tab: TabKey, news: string, fallback?: PendingAction['frame']): void {
    const text = [news, this.blockOf(tab)].filter(Boolean).join('\n');
    if (!text && this.shown.get(tab)?.text === '') return;
    this.shown.set(tab, { news, text });
    this.undelivered.delete(tab);
    if (this.frames.topOf(tab)?.post({ type: 'notice', text })) return;
    this.undelivered.set(tab, text);
    void wake(tab, 'top').then((woken) => {
      if (woken || this.undelivered.get(tab) !== text) return;
      if (fallback?.post({ type: 'notice', text })) this.undelivered.delete(tab);
    });
  }
}
