import type { EndCause } from '../../model/record';
import { shownLabel, shownUrl } from '../../model/secrets';
import { delay, unawaited } from '../core/background-work';
import type { Gatekeeper } from '../core/gatekeeper';
import type { Store, TabKey } from '../core/ports';
import { pageTargets } from '../debugger/debuggers';
import type { RequestHolds } from '../debugger/request-holds';
import type { FramePort, FramePorts } from '../frames/frame-ports';
import { checkInSwitch, wake } from '../frames/injection';
import { isOwnUrl, originOf } from '../senders';
import { keepSupervision } from './lasting-supervision';
import { reopenTab } from './reopen-tab';
import { type SavedSupervision, Supervision, type TabState } from './supervision';

/** A page that asks to close may stay open, so the request explains only a close that follows soon. */
const CLOSE_FOLLOWS_MS = 2_000;
/** A closing tab's port can close a little before Chrome reports the tab gone. */
const REMOVAL_LAG_MS = 150;
/** A page that is stuck in a dialog takes no script until that is answered. */
const WAKE_PATIENCE_MS = 2_000;

type ChromeTab = Partial<Pick<chrome.tabs.Tab, 'id' | 'groupId' | 'windowId' | 'url' | 'title'>>;

/** What the tabs need of the rest of the worker. */
export interface SupervisedTabsPorts {
  gate: Pick<
    Gatekeeper,
    'open' | 'lifecycle' | 'withdraw' | 'closeSession' | 'recordClosedFromOutside'
  >;
  store: Pick<Store, 'remember'>;
  frames: FramePorts;
  holds: RequestHolds;
  replays: { repost(tab: number): Promise<void> };
  relay: { attached: boolean };
  badge: { navigated(tab: number): void; forget(tab: TabKey): void };
  notices: { forget(tab: TabKey): void };
  /** An agent may act soon. */
  warmUp(): void;
  changed(): void;
}

/** Keeps `Supervision` in step with the browser's tabs, and their frames and holds in step with it. */
export class SupervisedTabs {
  readonly supervision: Supervision;
  private readonly setCheckIn = checkInSwitch();
  private readonly closeExpectedAt = new Map<TabKey | undefined, number>();
  private readonly waking = new Set<Promise<unknown>>();
  /** New tabs of the person's, whose first page the rule for agents' new tabs may have stopped. */
  private readonly mistaken = new Map<number, Promise<boolean>>();

  constructor(
    private readonly parts: SupervisedTabsPorts,
    saved: SavedSupervision,
    private readonly listen: (on: boolean) => void,
  ) {
    this.supervision = new Supervision(saved, parts.relay.attached, {
      statusChanged: (tab, framesKnow) => this.statusChanged(tab, framesKnow),
      spellEnded: (session) => unawaited(parts.gate.closeSession(session, 'supervision-ended')),
      changed: () => unawaited(this.save()),
    });
  }

  /** Takes up what was supervised before the extension was reloaded or updated. */
  async resume({ tabs, groups, windows }: SavedSupervision): Promise<void> {
    if (tabs.length === 0) return;
    await this.setCheckIn(true);
    for (const id of groups) this.supervision.cover('group', id, true);
    for (const id of windows) this.supervision.cover('window', id, true);
    for (const [tab, state] of tabs) this.supervision.update(tab, state);
    await this.refresh();
  }

  /** Hears of Chrome's tabs only while some may need the gate. */
  listenIfNeeded(): void {
    const { supervision } = this;
    const mayCover = supervision.byHand() || supervision.coversNewTabs();
    this.listen(mayCover || supervision.known().length > 0 || !this.parts.holds.isEmpty);
  }

  greeted(frame: FramePort, first: boolean): void {
    const { tab, sender, webdriver } = frame;
    // The sender describes the tab as it was when the port opened, so any event knows better.
    const isNew = first && sender.tab && this.supervision.get(tab)?.url === undefined;
    const facts = isNew ? factsOf(sender.tab ?? {}) : {};
    this.supervision.update(tab, { ...facts, ...(webdriver && { webdriver }) });
    if (!isNew || typeof tab !== 'number') return;
    // A tab in a context made by CDP raises no event, and cannot be read.
    chrome.tabs.get(tab).then(
      (now) => this.place(now),
      () => unawaited(this.parts.holds.tabsChanged()),
    );
  }

  tellStatus(frame: FramePort): void {
    const supervised = this.supervision.sessionOf(frame.tab) !== undefined;
    if (supervised) this.parts.warmUp();
    frame.post({ type: 'status', supervised });
  }

  place(tab: ChromeTab): void {
    if (tab.id === undefined) return;
    this.supervision.update(tab.id, factsOf(tab));
    this.parts.badge.navigated(tab.id);
  }

  async created(tab: ChromeTab): Promise<void> {
    this.place(tab);
    if (tab.id !== undefined && this.supervision.coversNewTabs()) {
      const target = (await pageTargets()).find(({ tabId }) => tabId === tab.id);
      if (target && !isOwnUrl(target.url)) this.supervision.update(tab.id, { webdriver: true });
    }
    await this.parts.holds.tabsChanged();
  }

  opened(tab: number, opener: number, frameId: number): void {
    const { holds } = this.parts;
    this.supervision.inherit(tab, opener);
    holds.opened(tab, opener);
    if (holds.isEmpty || holds.of(tab)) return;
    const source = chrome.webNavigation.getFrame({ tabId: opener, frameId }).catch(() => null);
    this.mistaken.set(
      tab,
      source.then((frame) => holds.guardsNewTabsOf(frame?.url ?? '')),
    );
  }

  /** Chrome may allow a debugger in the new page where it allowed none in the last. */
  navigated(tab: number): void {
    this.mistaken.delete(tab);
    void this.parts.holds.of(tab)?.hold();
  }

  async navigationBlocked(tab: number): Promise<void> {
    const { holds, replays } = this.parts;
    const wasMistaken = this.mistaken.get(tab);
    this.mistaken.delete(tab);
    await holds.of(tab)?.navigationBlocked();
    if (!(await wasMistaken)) return;
    await holds.tabsChanged();
    if (!holds.of(tab)) await replays.repost(tab);
  }

  async refresh(): Promise<void> {
    const open = await chrome.tabs.query({});
    for (const tab of open) this.place(tab);
    this.supervision.prune(open);
  }

  async supervise(tabId: number, reach: 'tab' | 'group' | 'window', on: boolean): Promise<void> {
    const tab = await chrome.tabs.get(tabId);
    if (reach === 'group' && tab.groupId < 0) throw new Error('This tab is in no group.');
    if (on) await this.setCheckIn(true);
    if (reach !== 'tab') this.supervision.cover(reach, tab[`${reach}Id`], on);
    else this.supervision.update(tabId, { ...factsOf(tab), mark: on ? 'tab' : undefined });
    await this.refresh();
    await this.settled();
  }

  async takeOver(tab: number, on: boolean): Promise<void> {
    const spell = this.supervision.sessionOf(tab);
    if (on)
      this.parts.gate.withdraw(
        ({ frame, session }) => frame?.tab === tab || session.who.id === spell,
        'taken-over',
      );
    this.supervision.update(tab, { takenOver: on });
    await this.settled();
  }

  async holdRequests(tab: number): Promise<void> {
    await Promise.race([this.parts.holds.of(tab)?.hold(), delay(WAKE_PATIENCE_MS)]);
  }

  /** The agent may still be at work, so the tab comes back supervised, unless a relay gates it. */
  async reopen(recordId: string): Promise<void> {
    const tab = await reopenTab(recordId);
    const isGated = this.parts.relay.attached || this.supervision.coversNewTabs();
    if (tab !== undefined && !isGated) await this.supervise(tab, 'tab', true);
  }

  relayChanged(): void {
    // The relay closes the browser as it leaves.
    this.expectClose(undefined);
    this.supervision.setRelayed(this.parts.relay.attached);
    for (const frame of this.parts.frames.all()) this.tellStatus(frame);
    unawaited(this.parts.holds.tabsChanged());
  }

  /** The page is closing itself, or its closing was allowed. Without a tab, it stands for any tab. */
  expectClose(tab: TabKey | undefined): void {
    if (tab === undefined || this.supervision.get(tab)) this.closeExpectedAt.set(tab, Date.now());
  }

  /** Why a frame of this tab has closed its port. */
  async whyGone(tab: TabKey): Promise<EndCause> {
    await delay(REMOVAL_LAG_MS);
    const open = await chrome.tabs.query({}).catch(() => []);
    return open.some(({ id }) => id === tab) ? 'navigated' : 'tab-closed';
  }

  async removed(tab: number): Promise<void> {
    const { gate } = this.parts;
    const pendingActions = gate.open.all().filter(({ frame }) => frame?.tab === tab);
    // Word that an action has begun may still be on its way, so its port settles the others.
    for (const pending of pendingActions) if (pending.begun) gate.lifecycle.finish(pending, 'ran');
    gate.withdraw((pending) => pendingActions.includes(pending), 'tab-closed');

    const wasExpected = [tab, undefined].some(
      (each) => Date.now() - (this.closeExpectedAt.get(each) ?? 0) < CLOSE_FOLLOWS_MS,
    );
    const session = this.supervision.sessionOf(tab);
    const { url = '', title } = this.supervision.get(tab) ?? {};
    if (session && /^(https?|file):/.test(url) && !wasExpected)
      unawaited(gate.recordClosedFromOutside(session, { url, origin: originOf(url), title }));
    this.forget(tab);
    if (this.supervision.byHand()) await this.refresh();
  }

  /** Chrome has put a new tab in the place of an old one, as when it discards a tab. */
  replaced(added: number, removed: number): void {
    const state = this.supervision.get(removed);
    if (state) this.supervision.update(added, { ...state, session: undefined });
    this.forget(removed);
    unawaited(this.parts.holds.tabsChanged());
  }

  forget(tab: TabKey): void {
    if (typeof tab === 'number') {
      this.parts.holds.closed(tab);
      this.mistaken.delete(tab);
    }
    this.supervision.remove(tab);
    this.closeExpectedAt.delete(tab);
    this.parts.badge.forget(tab);
    this.parts.notices.forget(tab);
  }

  private statusChanged(tab: TabKey, framesKnow: boolean): void {
    for (const frame of this.parts.frames.inTab(tab)) this.tellStatus(frame);
    if (framesKnow) return;
    const waking = wake(tab);
    this.waking.add(waking);
    void waking.then(() => this.waking.delete(waking));
  }

  /** Resolves once the change is stored, and has reached every frame and hold that can hear of it. */
  private async settled(): Promise<void> {
    const inPlace = Promise.all([this.parts.holds.settled(), ...this.waking]);
    await Promise.all([this.save(), Promise.race([inPlace, delay(WAKE_PATIENCE_MS)])]);
  }

  private async save(): Promise<void> {
    const saved = this.supervision.toSaved();
    this.parts.changed();
    await Promise.all([
      this.parts.store.remember('supervision', saved),
      keepSupervision(saved),
      this.setCheckIn(this.supervision.byHand()),
    ]);
  }
}

function factsOf({ groupId, windowId, url = '', title = '' }: ChromeTab): TabState {
  return { groupId, windowId, url: shownUrl(url), title: shownLabel(title) };
}
