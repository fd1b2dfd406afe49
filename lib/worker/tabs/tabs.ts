import type { Cause } from '../../model/record';
import { shownLabel, shownUrl } from '../../model/secrets';
import type { TabStatus } from '../../model/ui-messages';
import { delay, unawaited } from '../core/background-work';
import type { TabKey } from '../core/ports';
import type { FramePort } from '../frames/frame-ports';
import { checkInSwitch, wake } from '../frames/injection';
import type { Parts } from '../parts';
import { isOwnUrl, originOf } from '../senders';
import { warmUp } from '../upkeep';
import { type SavedSupervision, Supervision, type TabState } from './supervision';

/** A close this soon after an allowed action is that action's doing. */
const CLOSE_FOLLOWS_MS = 2_000;
/** A closing tab's port can close a little before Chrome reports the tab gone. */
const REMOVAL_LAG_MS = 150;
/** A page that is stuck in a dialog takes no script until that is answered. */
const WAKE_PATIENCE_MS = 2_000;
const WEB_STORE = /^https:\/\/(chromewebstore\.google\.com|chrome\.google\.com\/webstore)\b/;

type ChromeTab = Partial<Pick<chrome.tabs.Tab, 'id' | 'groupId' | 'windowId' | 'url' | 'title'>>;

const isInReach = (url = '') => /^(https?|file|about|blob|data):/.test(url) && !WEB_STORE.test(url);

/** Keeps `Supervision` in step with the browser's tabs, and their frames in action with it. */
export class Tabs {
  readonly supervision: Supervision;
  private readonly setCheckIn = checkInSwitch();
  private readonly lastRanAt = new Map<TabKey | undefined, number>();
  private readonly waking = new Set<Promise<unknown>>();

  constructor(
    private readonly parts: Parts,
    saved: SavedSupervision,
    private readonly listen: (on: boolean) => void,
  ) {
    this.supervision = new Supervision(saved, parts.relay.attached, {
      statusChanged: (tab, framesKnow) => this.statusChanged(tab, framesKnow),
      spellEnded: (session) => unawaited(parts.gate.closeSession(session, 'supervision-ended')),
      changed: () => unawaited(this.save()),
    });
    this.listen(this.isNeeded());
  }

  greeted(frame: FramePort, first: boolean): void {
    // The sender describes the tab as it was when the port opened.
    const facts = first && frame.sender.tab ? factsOf(frame.sender.tab) : {};
    this.supervision.update(frame.tab, { ...facts, ...(frame.webdriver && { webdriver: true }) });
  }

  tellStatus(frame: FramePort): void {
    const supervised = this.supervision.sessionOf(frame.tab) !== undefined;
    if (supervised) warmUp();
    frame.post({ type: 'status', supervised });
  }

  place(tab: ChromeTab): void {
    if (tab.id === undefined) return;
    this.supervision.update(tab.id, factsOf(tab));
    this.parts.badge.navigated(tab.id);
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
    if (on) this.parts.gate.withdraw(({ frame }) => frame?.tab === tab, 'taken-over');
    this.supervision.update(tab, { takenOver: on });
    await this.settled();
  }

  relayChanged(): void {
    // The relay closes the browser as it leaves.
    this.noteRan(undefined);
    this.supervision.setRelayed(this.parts.relay.attached);
    for (const frame of this.parts.frames.all()) this.tellStatus(frame);
  }

  /** Without a tab, it stands for any tab. */
  noteRan(tab: TabKey | undefined): void {
    if (tab === undefined || this.supervision.get(tab)) this.lastRanAt.set(tab, Date.now());
  }

  /** Why a frame of this tab has closed its port. */
  async whyGone(tab: TabKey): Promise<Cause> {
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

    const ranAt = Math.max(this.lastRanAt.get(tab) ?? 0, this.lastRanAt.get(undefined) ?? 0);
    const session = this.supervision.sessionOf(tab);
    const { url = '', title } = this.supervision.get(tab) ?? {};
    if (session && /^(https?|file):/.test(url) && Date.now() - ranAt > CLOSE_FOLLOWS_MS)
      unawaited(gate.recordClosedFromOutside(session, { url, origin: originOf(url), title }));
    this.forget(tab);
    if (this.supervision.byHand()) await this.refresh();
  }

  /** Chrome has put a new tab in the place of an old one, as when it discards a tab. */
  replaced(added: number, removed: number): void {
    const state = this.supervision.get(removed);
    if (state) this.supervision.update(added, { ...state, session: undefined });
    this.forget(removed);
  }

  async list(): Promise<TabStatus[]> {
    const [open, targets] = await Promise.all([
      chrome.tabs.query({}),
      chrome.debugger.getTargets(),
    ]);
    return open.flatMap(({ id: tabId, groupId }) => {
      // Unlike a tab, a target gives the address of a blank page, of the browser's and of ours.
      const target = targets.find((each) => each.tabId === tabId && each.type === 'page');
      const { title = '', url = '', attached = false } = target ?? {};
      if (tabId === undefined || isOwnUrl(url) || this.parts.window.holds(tabId)) return [];
      const state = this.supervision.get(tabId);
      return {
        tabId,
        title,
        url,
        supervisedBy: this.supervision.reasonFor(state),
        takenOver: Boolean(state?.takenOver),
        inGroup: groupId >= 0,
        debugged: attached && !this.parts.debuggers.isOurs(tabId),
        outOfReach: !isInReach(url),
      };
    });
  }

  forget(tab: TabKey): void {
    this.supervision.remove(tab);
    this.lastRanAt.delete(tab);
    this.parts.badge.forget(tab);
    this.parts.notices.forget(tab);
    this.parts.debuggers.release(tab);
  }

  private statusChanged(tab: TabKey, framesKnow: boolean): void {
    for (const frame of this.parts.frames.inTab(tab)) this.tellStatus(frame);
    if (this.supervision.sessionOf(tab) === undefined) this.parts.debuggers.release(tab);
    if (framesKnow) return;
    const waking = Promise.race([wake(tab), delay(WAKE_PATIENCE_MS)]);
    this.waking.add(waking);
    void waking.then(() => this.waking.delete(waking));
  }

  /** Resolves once the change is stored and every frame that can hear of it has been woken. */
  private async settled(): Promise<void> {
    await Promise.all([this.save(), ...this.waking]);
  }

  private async save(): Promise<void> {
    this.listen(this.isNeeded());
    this.parts.changed();
    await Promise.all([
      this.parts.store.remember('supervision', this.supervision.toSaved()),
      this.setCheckIn(this.supervision.byHand()),
    ]);
  }

  private isNeeded(): boolean {
    return this.supervision.byHand() || this.supervision.known().length > 0;
  }
}

function factsOf({ groupId, windowId, url = '', title = '' }: ChromeTab): TabState {
  return { groupId, windowId, url: shownUrl(url), title: shownLabel(title) };
}
