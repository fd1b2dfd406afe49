import type { Protocol } from 'devtools-protocol';
import type { Place } from '../../model/action';
import { placeAt, requestProposal } from '../actions/describe';
import type { CdpSession, Chrome, ChromeEvent } from '../cdp/chrome';
import { Changes, type Deferred, deferred, Recent } from '../cdp/waiting';
import type { Targets } from '../hiding/targets';
import type { AttachedTarget } from '../tabs/attached-target';
import type { Driver } from '../tabs/driver';
import { FORM_POST } from '../tabs/frame-controls';
import type { Tab } from '../tabs/tab';
import type { Tabs } from '../tabs/tabs';
import type { DeadEnd } from './dead-end';
import { onlyRaisedEvent, type Suspect, suspectIn } from './initiator';

type Paused = Protocol.Fetch.RequestPausedEvent;

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
/** Images, styles, scripts and the like can only be a GET, so they are never paused. */
const PAUSED_TYPES = ['Document', 'XHR', 'Fetch', 'Ping'] as const;
/** The renderer's report of a request and the browser's pause of it come in either order. */
const PAIRING_MS = 2000;

/** A request that an agent's script has begun, and that has not been paused yet. */
interface Traced {
  tab: Tab;
  /** Its method and URL. A service worker's copy and a form's post have no id to go by. */
  line: string;
  place: Place;
  session: Promise<Driver | undefined>;
  rejection: Deferred<string | undefined>;
}

const lineOf = (method: string, url: string) => `${method} ${url.split('#')[0]}`;

/** Holds the state-changing requests that can be traced to an agent's script, and no others. */
export class Requests {
  private cdpSession: CdpSession = '';
  /** By network id, or by line for a form. Undefined for a page's own request. */
  private readonly reported = new Recent<string, Traced | undefined>(1000);
  private readonly changes = new Changes();

  constructor(
    private readonly chrome: Chrome,
    private readonly targets: Pick<Targets, 'get'>,
    private readonly tabs: Pick<Tabs, 'on' | 'of' | 'holding'>,
    private readonly deadEnd: DeadEnd,
  ) {
    tabs.on('opened', (tab) =>
      tab.on('event', (event, attached) => this.onEvent(event, tab, attached)),
    );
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
    await chrome.send(cdpSession, 'Fetch.enable', {
      patterns: PAUSED_TYPES.map((resourceType) => ({ urlPattern: 'http*', resourceType })),
    });
  }

  private onEvent({ method, params }: ChromeEvent, tab: Tab, attached: AttachedTarget): void {
    if (method === 'Network.requestWillBeSent') {
      const { request, requestId, initiator, documentURL, redirectResponse } = params;
      if (SAFE_METHODS.has(request.method) || redirectResponse) return;
      const line = lineOf(request.method, request.url);
      const frames = request.url.startsWith('http')
        ? attached.evaluated.named(initiator.stack)
        : [];
      this.report(requestId, this.trace(suspectIn(frames), tab, attached, line, documentURL));
    } else if (method === 'Network.loadingFailed' || method === 'Network.responseReceived') {
      // It was answered without reaching the network, by a mock or a service worker.
      this.take(params.requestId)?.rejection.resolve(undefined);
    } else if (method === 'Runtime.consoleAPICalled') {
      const [mark, action] = params.args;
      if (mark?.value !== FORM_POST) return;
      if (attached.contexts.get(params.executionContextId)?.world !== 'gate') return;
      const line = lineOf('POST', String(action?.value));
      const traced = this.trace(
        suspectIn(attached.evaluated.named(params.stackTrace)),
        tab,
        attached,
        line,
      );
      this.report(line, traced);
      // `new FormData(form)` raises the same event, and posts nothing.
      if (traced) setTimeout(() => this.release(traced, line), PAIRING_MS).unref();
    }
  }

  private release(traced: Traced, key: string): void {
    if (this.reported.get(key) === traced) traced.rejection.resolve(undefined);
  }

  private report(key: string, traced: Traced | undefined): void {
    this.take(key)?.rejection.resolve(undefined);
    this.reported.set(key, traced);
    this.changes.notify();
  }

  private take(key: string): Traced | undefined {
    const traced = this.reported.get(key);
    this.reported.delete(key);
    return traced;
  }

  private trace(
    suspect: Suspect | undefined,
    tab: Tab,
    attached: AttachedTarget,
    line: string,
    url?: string,
  ) {
    if (!suspect) return undefined;
    const { chrome } = this;
    const { targetId } = attached;
    // A script can outlive its session, and a page can imitate the mark. Either way it is held.
    const session = tab.driverWithId(suspect.session) ?? tab.driver;
    const top = tab.place;
    const frame = url ? placeAt(url, top.title) : top;
    const traced: Traced = {
      tab,
      line,
      place: frame.origin === top.origin ? frame : { ...frame, topOrigin: top.origin },
      session: Promise.resolve(
        suspect.entry && onlyRaisedEvent(chrome, targetId, suspect.entry),
      ).then((pagesOwn) => (pagesOwn ? undefined : session)),
      rejection: deferred(),
    };
    void traced.session.then((found) => found ?? traced.rejection.resolve(undefined));
    if (url || session?.scripts.submitIn(tab)) {
      session?.scripts.caused(tab, () => traced.rejection.promise);
    }
    return traced;
  }

  private async tracedFor({ request, networkId, frameId, resourceType }: Paused) {
    const line = lineOf(request.method, request.url);
    const { tabs } = this;
    const tab = tabs.holding(frameId);
    if (resourceType === 'Document') {
      // The frame that posts reports from another process than the one that is about to navigate.
      if (tab) await this.changes.until(() => this.reported.has(line), { ms: PAIRING_MS / 10 });
      if (this.reported.has(line)) return this.take(line);
      return tab && request.headers.Origin === 'null' ? this.postOfBlindPage(tab, line) : undefined;
    }
    if (tab && networkId) {
      const isReported = () => this.reported.has(networkId);
      // A script that keeps its thread busy delays the report.
      do await this.changes.until(isReported, { ms: PAIRING_MS });
      while (
        !isReported() &&
        !tab.lifetime.aborted &&
        [...tab.drivers].some((d) => d.scripts.runIn(tab))
      );
    }
    const traced = this.take(networkId ?? '');
    const isServiceWorker = this.targets.get(frameId)?.type === 'service_worker';
    if (traced || (tab && !isServiceWorker)) return traced;
    const [copied] = [...this.reported].find(([, other]) => other?.line === line) ?? [];
    return this.take(copied ?? '');
  }

  /** No frame reports such a post, and only an agent can have written its form. */
  private postOfBlindPage(target: Tab, line: string): Traced | undefined {
    const opener = this.tabs.of(target.opener ?? '');
    const tab = [opener, target].find((each) => each?.isBlind);
    if (!tab) return undefined;
    const session = Promise.resolve(tab.driver);
    return { tab, line, place: tab.place, session, rejection: deferred() };
  }

  private async onPaused(paused: Paused): Promise<void> {
    const { requestId, request, redirectedRequestId } = paused;
    const isChange = !SAFE_METHODS.has(request.method) && !redirectedRequestId;
    const traced = isChange ? await this.tracedFor(paused) : undefined;
    const { chrome, deadEnd, tabs } = this;
    if (!traced) return void chrome.send(this.cdpSession, 'Fetch.continueRequest', { requestId });

    const judging = traced.session.then((session) =>
      session?.judge(requestProposal(request, traced.place), traced.tab),
    );
    const isAllowed = judging.then((rejection) => !rejection);
    void deadEnd.hold(this.cdpSession, paused, isAllowed);
    const rejection = await judging;
    if (rejection && paused.resourceType === 'Document') {
      await tabs.of(paused.frameId)?.closeIfNeverLoaded();
    }
    traced.rejection.resolve(rejection);
  }
}
