import { EventEmitter } from 'node:events';
import type { TrackedActions } from '../actions/tracked-actions';
import type { WorkerLink } from '../actions/worker-link';
import type { Chrome } from '../cdp/chrome';
import { Changes } from '../cdp/waiting';
import type { TargetInfo, Targets } from '../hiding/targets';
import type { Tab } from '../tabs/tab';
import type { Tabs } from '../tabs/tabs';

const SERVES_MANY_PAGES = /^(service|shared)_worker$/;

/** The tabs that the person has taken over, as the worker names them. Agents wait until Done. */
export class TakeOvers extends EventEmitter<{ changed: [] }> {
  readonly changes = new Changes();
  private ids: string[] = [];
  private driven: Tab[] = [];

  constructor(
    private readonly chrome: Pick<Chrome, 'send'>,
    worker: Pick<WorkerLink, 'on'>,
    private readonly targets: Targets,
    private readonly tabs: Pick<Tabs, 'all'>,
    private readonly actions: Pick<TrackedActions, 'withdraw'>,
  ) {
    super();
    this.setMaxListeners(0);
    worker.on('event', (event) => event.type === 'taken' && this.set(event.tabs));
    targets.on('destroyed', () => this.set(this.ids));
  }

  get isEmpty(): boolean {
    return this.ids.length === 0;
  }

  /** Also true of what is in a taken tab, and of what could watch it: its popups, an opener, a site's worker. */
  has(info: TargetInfo | undefined): boolean {
    if (this.isEmpty || !info) return false;
    const top = this.targets.topOf(info);
    if (SERVES_MANY_PAGES.test(top.type)) return true;
    const isReachedFromTop = (id: string) =>
      this.openersOf(this.targets.get(id), true).includes(top.targetId);
    return (
      this.openersOf(top, false).some((id) => this.ids.includes(id)) ||
      this.ids.some(isReachedFromTop)
    );
  }

  /** Whether a tab that this is true of is taken. */
  some(isOfNote: (tab: Tab) => boolean): boolean {
    return this.driven.some(isOfNote);
  }

  /** The page itself comes first. */
  private openersOf(page: TargetInfo | undefined, onlyInReach: boolean): string[] {
    const ids: string[] = [];
    for (let next = page; next && !ids.includes(next.targetId); ) {
      ids.push(next.targetId);
      next =
        onlyInReach && !next.canAccessOpener ? undefined : this.targets.get(next.openerId ?? '');
    }
    return ids;
  }

  private set(ids: string[]): void {
    const { chrome, targets } = this;
    if (this.isEmpty && ids.length === 0) return;
    const before = this.driven;
    this.ids = ids.filter((id) => targets.get(id));
    this.driven = this.tabs
      .all()
      .filter(({ id, top }) => top.hasFrames && this.has(targets.get(id)));
    for (const tab of this.driven.filter((each) => !before.includes(each))) {
      tab.turn.passTo('person');
      for (const tracked of tab.openActions()) void this.actions.withdraw(tracked, 'taken-over');
    }
    for (const tab of before.filter((each) => !this.driven.includes(each))) {
      // Chrome would replay them to a client that asks.
      for (const { cdpSession } of tab.attachedTargets) {
        void chrome.send(cdpSession, 'Runtime.discardConsoleEntries');
        void chrome.send(cdpSession, 'Log.clear');
      }
    }
    this.emit('changed');
    targets.review();
    this.changes.notify();
  }
}
