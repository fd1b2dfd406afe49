import { EventEmitter } from 'node:events';
import type { TrackedActions } from '../actions/tracked-actions';
import type { CdpSession, Chrome } from '../cdp/chrome';
import { onEnd, within } from '../cdp/waiting';
import type { TargetInfo, Targets } from '../hiding/targets';
import type { Driver } from './driver';
import { Tab } from './tab';
import { dropHiddenHistory } from './tab-upkeep';

const COVERED_TYPES = new Set(['page', 'iframe', 'worker', 'shared_worker', 'service_worker']);
const RELEASE_MS = 2000;
const HAND_OVER_MS = 10_000;

/** The tabs that agents drive. All others the relay leaves alone. */
export class Tabs extends EventEmitter<{ opened: [Tab] }> {
  /** Runs as the last agent leaves a tab, while the relay still holds its requests. */
  beforeRelease: (tab: Tab) => Promise<unknown> = async () => {};
  private readonly tabs = new Map<string, Tab>();
  private readonly attaching = new Map<string, Promise<Tab | undefined>>();

  constructor(
    private readonly chrome: Chrome,
    private readonly targets: Pick<Targets, 'get' | 'hide' | 'on'>,
    private readonly actions: TrackedActions,
  ) {
    super();
    targets.on('revealed', (targetId) => {
      const tab = this.of(targetId);
      if (tab) void dropHiddenHistory(chrome, tab);
    });
  }

  all(): Tab[] {
    return [...this.tabs.values()];
  }

  /** The tab that holds this target. */
  of(targetId: string): Tab | undefined {
    return this.tabs.get(targetId) ?? this.all().find((tab) => tab.attachedTo(targetId));
  }

  /** Resolves once the relay's own set-up is on its way to the target, ahead of any agent's command. */
  async cover(info: TargetInfo, drivers: Driver[]): Promise<Tab | undefined> {
    const { targetId, type, parentFrameId } = info;
    if (!COVERED_TYPES.has(type)) return undefined;
    const around =
      (type === 'iframe' || type === 'worker') && parentFrameId
        ? await this.around(info)
        : undefined;
    const tab = around ?? this.of(targetId) ?? (await this.attach(info, drivers));
    for (const driver of drivers) if (!tab?.drivers.has(driver)) void tab?.driveBy(driver);
    return tab;
  }

  /** Holds each new page until it is known whether a driven tab opened it, and so hands it its drivers. */
  async coverPopups(cdpSession: CdpSession): Promise<void> {
    const { chrome } = this;
    chrome.listen(cdpSession, {
      onEvent: async ({ method, params }) => {
        if (method !== 'Target.attachedToTarget') return;
        const { targetInfo, sessionId, waitingForDebugger } = params;
        const opener = this.tabs.get(targetInfo.openerId ?? '');
        if (opener && waitingForDebugger) await this.cover(targetInfo, [...opener.drivers]);
        await chrome.dismiss(sessionId);
      },
    });
    await chrome.send(cdpSession, 'Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: [{ type: 'page' }],
    });
  }

  /** Hands each of the session's tabs to its previous driver, or back to the person. */
  async leave(session: Driver): Promise<void> {
    await Promise.all(this.attaching.values());
    const driven = this.all().filter((tab) => tab.drivers.delete(session));
    await Promise.all(driven.map((tab) => this.handOn(tab)));
  }

  /** Takes one tab from these sessions, and withdraws what they wait for in it. */
  async leaveTab(id: string, leaves: (driver: Driver) => boolean): Promise<void> {
    const tab = this.tabs.get(id);
    const leaving = [...(tab?.drivers ?? [])].filter(leaves);
    if (!tab || leaving.length === 0) return;
    await within(RELEASE_MS, tab.caughtUp());
    const open = tab
      .openActions()
      .filter(({ session }) => leaving.some((each) => each === session));
    await Promise.all(open.map((tracked) => this.actions.withdraw(tracked, 'taken-over')));
    await this.actions.expectEnd(open);
    for (const driver of leaving) if (leaves(driver)) tab.drivers.delete(driver);
    await this.handOn(tab);
  }

  private async handOn(tab: Tab): Promise<void> {
    await within(RELEASE_MS, tab.tellDriver());
    if (!tab.drivers.size) await within(HAND_OVER_MS, this.beforeRelease(tab));
    if (tab.drivers.size) return;
    this.forget(tab);
    await this.chrome.detach(tab.top.cdpSession);
  }

  private forget(tab: Tab): void {
    if (this.tabs.get(tab.id) === tab) this.tabs.delete(tab.id);
  }

  /** A frame or a worker belongs to its page, also when an agent attaches to it alone. */
  private async around({ targetId, parentFrameId }: TargetInfo): Promise<Tab | undefined> {
    await Promise.all(this.attaching.values());
    return this.of(targetId) ?? this.holding(parentFrameId ?? '');
  }

  /** The tab with a frame, or a worker, of this id. */
  holding(frameId: string): Tab | undefined {
    return this.all().find((tab) => tab.holds(frameId));
  }

  private attach(info: TargetInfo, drivers: Driver[]): Promise<Tab | undefined> {
    const { targetId } = info;
    const attaching =
      this.attaching.get(targetId) ??
      this.chrome.attach(targetId).then((cdpSession) => {
        this.attaching.delete(targetId);
        if (!cdpSession) return undefined;
        const tab = new Tab(this.chrome, this.targets, this.actions, info, cdpSession, drivers);
        this.tabs.set(targetId, tab);
        onEnd(tab.lifetime, () => this.forget(tab));
        this.emit('opened', tab);
        return tab;
      });
    this.attaching.set(targetId, attaching);
    return attaching;
  }
}
