import type { Protocol } from 'devtools-protocol';
import { headerOf, heldRequestOf } from '../../model/paused-request';
import { parseUrl } from '../../model/plain-data';
import { placeAt } from '../actions/describe';
import type { CdpSession, Chrome } from '../cdp/chrome';
import { Changes, Recent } from '../cdp/waiting';
import type { BlockedSites } from '../hiding/blocked-sites';
import type { Targets } from '../hiding/targets';
import { isOfAnExtension } from '../hiding/urls';
import type { Tab } from '../tabs/tab';
import { closeIfNeverLoaded } from '../tabs/tab-upkeep';
import type { Tabs } from '../tabs/tabs';
import type { AgentTabs } from './agent-tabs';
import type { BegunRequests } from './begun-requests';
import type { DeadEnd } from './dead-end';
import type { RequestJudge } from './request-judge';

type Paused = Protocol.Fetch.RequestPausedEvent;

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
/** Images, styles, scripts and the like can only be a GET, so they are paused only after an agent's script. */
const PAUSED_TYPES = ['Document', 'XHR', 'Fetch', 'Ping'] as const;

/** Holds the requests of the tabs in which agents have done something, until the worker has judged them. */
export class Requests {
  /** Runs before a document's request leaves. */
  beforeLoading: (tab: Tab, frameId: string, url: string) => void = () => {};
  private cdpSession: CdpSession = '';
  private undecided = 0;
  /** The tabs that agents are opening, and that the relay does not know yet. */
  private readonly opening = new Set<Promise<unknown>>();
  private readonly closed = new Recent<string, true>(100);
  private readonly changes = new Changes();

  constructor(
    private readonly chrome: Chrome,
    private readonly targets: Pick<Targets, 'all' | 'get' | 'on'>,
    private readonly tabs: Pick<Tabs, 'of' | 'holding'>,
    private readonly agentTabs: AgentTabs,
    private readonly judge: RequestJudge,
    private readonly deadEnd: DeadEnd,
    private readonly begun: BegunRequests,
    private readonly blockedSites: Pick<BlockedSites, 'blocksForSome'>,
  ) {
    targets.on('destroyed', (targetId) => {
      this.closed.set(targetId, true);
      if (judge.keeping.size) judge.noteClosed(targetId);
    });
    agentTabs.on('scripted', () => void this.enable());
  }

  /** On the browser's CDP session, because a page's own misses a post to a new tab and lets go when it closes. */
  async intercept(cdpSession: CdpSession): Promise<void> {
    const { chrome } = this;
    this.cdpSession = cdpSession;
    chrome.listen(cdpSession, {
      onEvent: ({ method, params }) => {
        if (method === 'Fetch.requestPaused') void this.onPaused(params);
      },
    });
    await this.enable();
  }

  /** Requests of unknown tabs wait for this, since they may be the new tab's. */
  whileOpening<T>(opening: Promise<T>): Promise<T> {
    this.opening.add(opening);
    return opening.finally(() => this.opening.delete(opening));
  }

  /** Chrome would send on whatever is still paused when the interception ends. */
  async drained(): Promise<void> {
    await this.changes.until(() => this.undecided === 0);
  }

  /** The browser takes new patterns before it passes on a script that is sent after them. */
  private enable(): Promise<unknown> {
    const types = this.agentTabs.scripted.size > 0 ? [undefined] : PAUSED_TYPES;
    return this.chrome.send(this.cdpSession, 'Fetch.enable', {
      patterns: types.map((resourceType) => ({ urlPattern: 'http*', resourceType })),
    });
  }

  private async onPaused(paused: Paused): Promise<void> {
    this.undecided++;
    try {
      const isSafe = SAFE_METHODS.has(paused.request.method);
      if (this.opening.size && !this.isAgents(this.tabOf(paused))) await Promise.all(this.opening);
      // A redirect is the site's answer to a request that has been judged.
      const isJudged =
        paused.redirectedRequestId &&
        !isSafe &&
        !this.blockedSites.blocksForSome(paused.request.url);
      const deciding = isJudged ? this.resume(paused) : this.decide(paused, isSafe);
      const tab = this.tabOf(paused);
      const tabs = [tab, this.tabs.of(tab?.opener ?? '')];
      this.begun.notePaused(paused.networkId, paused.resourceType === 'Document', tabs);
      await deciding;
    } finally {
      this.undecided--;
      this.changes.notify();
    }
  }

  private async decide(paused: Paused, isSafe: boolean): Promise<unknown> {
    const { judge, deadEnd, cdpSession } = this;
    const tab = this.tabOf(paused);
    const isAgents = this.isAgents(tab);
    if (!isAgents && (isSafe || (!tab && !judge.keeping.size))) return this.resume(paused);
    const request = heldRequestOf(paused);
    if (request.via === 'resource' && isSafe && !(tab && this.agentTabs.scripted.has(tab)))
      return this.resume(paused);
    request.inFrame = this.targets.get(paused.frameId)?.type !== 'page';
    const place = this.placeOf(paused, tab);
    if (!isAgents && !judge.keeping.has(place.origin)) {
      if (tab) judge.noteUnheld(tab, place, request);
      return this.resume(paused);
    }
    // Before the worker hears of it, so that no change which has a card can leave when the relay dies.
    let stopped = isSafe ? undefined : deadEnd.stop(cdpSession, paused);
    const judging = judge.judge({
      tab: isAgents ? tab : undefined,
      tabId: tab?.id ?? paused.frameId,
      place,
      request,
      send: () => stopped?.send() ?? this.resume(paused),
      onWait: () => {
        stopped ??= deadEnd.stop(cdpSession, paused);
      },
    });
    // Nobody can be asked about a page that has gone.
    if (isAgents && tab?.lifetime.aborted) judge.noteClosed(tab.id);
    else if (this.closed.has(paused.frameId)) judge.noteClosed(paused.frameId);
    if (await judging) return;
    // An aborted navigation leaves its tab as it was, where any other failure shows an error page.
    const errorReason = paused.resourceType === 'Document' ? 'Aborted' : 'BlockedByClient';
    if (stopped) stopped.fail(errorReason);
    else
      await this.chrome.send(cdpSession, 'Fetch.failRequest', {
        requestId: paused.requestId,
        errorReason,
      });
    const opened = paused.resourceType === 'Document' && this.tabs.of(paused.frameId);
    return opened && closeIfNeverLoaded(this.chrome, opened);
  }

  private async resume(paused: Paused): Promise<boolean> {
    const { requestId, resourceType, frameId, request } = paused;
    const tab =
      resourceType === 'Document' && (this.tabs.of(frameId) ?? this.tabs.holding(frameId));
    if (tab) this.beforeLoading(tab, frameId, request.url);
    return !(await this.chrome.send(this.cdpSession, 'Fetch.continueRequest', { requestId })).error;
  }

  private isAgents(tab: Tab | undefined): boolean {
    return tab !== undefined && this.agentTabs.has(tab);
  }

  private tabOf({ frameId, request }: Paused): Tab | undefined {
    const { tabs, targets, agentTabs } = this;
    const closed = agentTabs.closedWith(frameId);
    if (closed && !tabs.holding(frameId)) return closed;
    const source = targets.get(frameId);
    const referer = headerOf(request, 'referer');
    if (source?.type === 'page') return tabs.of(frameId) ?? tabs.of(source.openerId ?? '');
    if (!source || source.type === 'iframe' || source.type === 'worker')
      return tabs.holding(frameId) ?? tabs.holding(source?.parentFrameId ?? '');
    if (isOfAnExtension(source.url)) return undefined;
    // A service worker or a shared one serves every tab of its origin. What it passes on names its page.
    const pages = targets
      .all()
      .filter(({ type, url }) => type === 'page' && url.split('#')[0] === referer);
    const named = pages.map(({ targetId }) => tabs.of(targetId));
    if (named.length) return named.find((tab) => this.isAgents(tab));
    return agentTabs.lastOn(parseUrl(source.url)?.origin);
  }

  /** The document that makes the request. A navigation's is the one that it leaves, or its opener. */
  private placeOf({ frameId, request, resourceType }: Paused, tab: Tab | undefined) {
    const stated = headerOf(request, 'origin');
    const referer = headerOf(request, 'referer');
    if (!tab) return placeAt(referer ?? stated ?? request.url);
    const opener = this.tabs.of(tab.opener ?? '');
    const top = tab.place.origin.startsWith('http') ? tab.place : (opener ?? tab).place;
    // Opening an address is judged by where it goes, wherever the tab was.
    if (resourceType === 'Document' && SAFE_METHODS.has(request.method))
      return placeAt(request.url);
    const origin = stated && stated !== 'null' ? stated : (tab.originOf(frameId) ?? top.origin);
    if (origin === top.origin) return top;
    return { ...placeAt(referer ?? origin, top.title), origin, topOrigin: top.origin };
  }
}
