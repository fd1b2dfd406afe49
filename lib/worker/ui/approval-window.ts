import type { Approval } from '../../model/approval';
import { STAY_OPEN_LOCK } from '../../model/names';
import { SerialQueue } from '../../model/serial-queue';
import { unawaited } from '../core/background-work';
import { isOwnUrl } from '../senders';

const PAGE = 'approval.html';
const SIZE = { width: 480, height: 720 };
/** Long enough to read the toast, and for the agent's next action to find the window open. */
const LINGER_MS = 4_000;
/** A window that has just opened needs a moment to get the focus. */
const IN_VIEW_AFTER_MS = 1_500;
const NOTIFICATION = 'waiting';

interface Opened {
  windowId: number;
  tabId: number;
}

/** The popup windows that show the approval page. */
async function findOpen(): Promise<Opened[]> {
  const [contexts, popups] = await Promise.all([
    chrome.runtime.getContexts({ contextTypes: ['TAB'] }),
    chrome.windows.getAll({ windowTypes: ['popup'] }),
  ]);
  return contexts.filter(
    ({ documentUrl, windowId }) =>
      documentUrl?.startsWith(chrome.runtime.getURL(PAGE)) &&
      popups.some(({ id }) => id === windowId),
  );
}

/** The one approval window. A window of its own leaves the agent's tab in front in its window. */
export class ApprovalWindow {
  private opened: Opened | undefined;
  private readonly changes = new SerialQueue();
  private asking = new Set<string>();
  private empty = true;
  private inView = false;
  private linger: ReturnType<typeof setTimeout> | undefined;
  private look: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly closedByPerson: () => void) {}

  holds(tabId: number): boolean {
    return this.opened?.tabId === tabId;
  }

  /** Takes up the window that an earlier worker left open. */
  adopt(): Promise<void> {
    return this.changes.run(async () => {
      const [kept, ...extra] = await findOpen();
      this.track(kept);
      await Promise.allSettled(extra.map(({ windowId }) => chrome.windows.remove(windowId)));
      if (kept && this.empty) this.closeLater();
    });
  }

  follow(approvals: Approval[]): void {
    const asking = approvals.filter(({ queued }) => !queued).map(({ id }) => id);
    const isNews = asking.some((id) => !this.asking.has(id));
    const isOnlyNews = asking.every((id) => !this.asking.has(id));
    const wasEmpty = this.empty;
    this.asking = new Set(asking);
    this.empty = approvals.length === 0;
    if (!this.empty) clearTimeout(this.linger);
    else if (!wasEmpty) {
      this.closeLater();
      void chrome.notifications.clear(NOTIFICATION);
    }
    if (!isNews) return;
    // An agent's click raises its own window over ours, which may still be open from the last card.
    unawaited(isOnlyNews ? this.bringUp() : this.changes.run(() => this.open()));
    this.lookSoon();
  }

  bringUp(): Promise<void> {
    void chrome.notifications.clear(NOTIFICATION);
    clearTimeout(this.linger);
    return this.changes.run(async () => {
      if (!this.opened) return this.open();
      await chrome.windows.update(this.opened.windowId, { focused: true, state: 'normal' });
    });
  }

  private async open(): Promise<void> {
    if (this.opened) return;
    const created = await chrome.windows.create({
      url: PAGE,
      type: 'popup',
      focused: true,
      ...SIZE,
    });
    const [windowId, tabId] = [created?.id, created?.tabs?.[0]?.id];
    if (windowId !== undefined && tabId !== undefined) this.track({ windowId, tabId });
  }

  private lookSoon(): void {
    this.look ??= setTimeout(
      () => unawaited(this.changes.run(() => this.beNoticed())),
      IN_VIEW_AFTER_MS,
    );
  }

  private async beNoticed(): Promise<void> {
    this.look = undefined;
    if (this.asking.size === 0) return;
    await this.open();
    const shown =
      this.opened && (await chrome.windows.get(this.opened.windowId, { populate: true }));
    const [tab] = shown?.tabs ?? [];
    // Another extension can send our tab to a page of its choice.
    if (tab?.id && tab.url && !isOwnUrl(tab.url)) await chrome.tabs.update(tab.id, { url: PAGE });
    this.inView = Boolean(shown?.focused && shown.state !== 'minimized');
    if (this.inView || this.asking.size === 0) return;
    await chrome.notifications.create(NOTIFICATION, {
      type: 'basic',
      iconUrl: chrome.runtime.getURL('icon/128.png'),
      title: chrome.i18n.getMessage('notificationTitle'),
      message: chrome.i18n.getMessage('notificationMessage'),
      requireInteraction: true,
    });
  }

  private closeLater(): void {
    const close = async () => {
      const { held } = await navigator.locks.query();
      const { opened } = this;
      if (!opened || !this.empty) return;
      if (held?.some(({ name }) => name === STAY_OPEN_LOCK)) return this.closeLater();
      // Forgotten first, so that this close expires nothing, and a new approval opens a new window.
      this.track(undefined);
      await chrome.windows.remove(opened.windowId);
    };
    clearTimeout(this.linger);
    this.linger = setTimeout(() => unawaited(this.changes.run(close)), LINGER_MS);
  }

  private readonly onRemoved = (windowId: number) => {
    if (windowId !== this.opened?.windowId) return;
    this.track(undefined);
    this.closedByPerson();
  };

  /** One notification each time the window leaves the view, however the focus moves after that. */
  private readonly onFocusChanged = (windowId: number) => {
    if (this.inView) this.lookSoon();
    this.inView = windowId === this.opened?.windowId;
    if (this.inView) void chrome.notifications.clear(NOTIFICATION);
  };

  /** Listens only while there is a window, so that other windows never wake the worker. */
  private track(opened: Opened | undefined): void {
    this.opened = opened;
    const change = opened ? 'addListener' : 'removeListener';
    chrome.windows.onRemoved[change](this.onRemoved);
    chrome.windows.onFocusChanged[change](this.onFocusChanged);
  }
}
