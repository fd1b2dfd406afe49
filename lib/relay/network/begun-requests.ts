import type { Chrome, ChromeEvent } from '../cdp/chrome';
import { Changes, Recent } from '../cdp/waiting';
import type { AttachedTarget } from '../tabs/attached-target';
import type { Tab } from '../tabs/tab';

/** A service worker or a mock may keep a request. Past this, the agent's next call hears of it instead. */
const ARRIVAL_MS = 1000;

/**
 * Lets a call wait for the requests that it has begun, so that it is the one to hear their outcome.
 * They are held whether or not it does.
 */
export class BegunRequests {
  /** Network ids. The browser's pause can come before the renderer's report. */
  private readonly paused = new Recent<string, true>(1000);
  private readonly documents = new WeakMap<Tab, number>();
  private readonly listening = new WeakMap<AttachedTarget, number>();
  private readonly changes = new Changes();

  constructor(private readonly chrome: Chrome) {}

  notePaused(networkId: string | undefined, isDocument: boolean, tabs: (Tab | undefined)[]): void {
    if (networkId) this.paused.set(networkId, true);
    for (const tab of isDocument ? tabs : [])
      if (tab) this.documents.set(tab, this.documentsOf(tab) + 1);
    this.changes.notify();
  }

  /** Runs a script, and resolves once what it has begun to send is held. */
  async ofScript<T>(tab: Tab, attached: AttachedTarget, run: () => Promise<T>): Promise<T> {
    const begun = new Set<string>();
    const before = this.documentsOf(tab);
    let posts = false;
    const onEvent = ({ method, params }: ChromeEvent) => {
      if (method === 'Network.requestWillBeSent') {
        if (params.request.method !== 'GET' && params.request.url.startsWith('http'))
          begun.add(params.requestId);
      } else if (method === 'Network.loadingFailed' || method === 'Network.responseReceived') {
        if (begun.delete(params.requestId)) this.changes.notify();
      } else if (method === 'Page.frameRequestedNavigation') {
        posts ||= params.reason === 'formSubmissionPost' || params.reason === 'reload';
      } else if (method === 'Page.windowOpen') posts ||= params.url.startsWith('http');
    };
    tab.on('event', onEvent);
    this.listen(attached, 1);
    try {
      const result = await run();
      await attached.barrier();
      const areHeld = () =>
        [...begun].every((id) => this.paused.has(id)) && (!posts || this.documentsOf(tab) > before);
      await this.changes.until(areHeld, { ms: ARRIVAL_MS, signal: tab.lifetime });
      return result;
    } finally {
      tab.off('event', onEvent);
      this.listen(attached, -1);
    }
  }

  /** Chrome answers a reload, or a step through the history, before its request begins. */
  async ofNavigation<T extends { error?: unknown }>(tab: Tab, run: () => Promise<T>): Promise<T> {
    const before = this.documentsOf(tab);
    let hasArrived = false;
    const onEvent = ({ method }: ChromeEvent) => {
      hasArrived ||= method === 'Page.frameNavigated' || method === 'Page.navigatedWithinDocument';
      if (hasArrived) this.changes.notify();
    };
    tab.on('event', onEvent);
    const reply = await run();
    const isKnown = () => hasArrived || reply.error !== undefined || this.documentsOf(tab) > before;
    await this.changes.until(isKnown, { ms: ARRIVAL_MS, signal: tab.lifetime });
    tab.off('event', onEvent);
    return reply;
  }

  private documentsOf(tab: Tab): number {
    return this.documents.get(tab) ?? 0;
  }

  /** Reports of requests slow a page, so they are on only while a script may begin one. */
  private listen(attached: AttachedTarget, change: 1 | -1): void {
    const { chrome } = this;
    const before = this.listening.get(attached) ?? 0;
    this.listening.set(attached, before + change);
    const keepsNoBody = { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 };
    if (before === 0) void chrome.send(attached.cdpSession, 'Network.enable', keepsNoBody);
    else if (before + change === 0) void chrome.send(attached.cdpSession, 'Network.disable');
  }
}
