import { EventEmitter } from 'node:events';
import { CLOSED_TABS } from '../../model/limits';
import { parseUrl } from '../../model/plain-data';
import type { TabEvent } from '../../model/request';
import type { WorkerLink } from '../actions/worker-link';
import type { ChromeEvent } from '../cdp/chrome';
import { onEnd, Recent } from '../cdp/waiting';
import type { Targets } from '../hiding/targets';
import type { Driver } from '../tabs/driver';
import type { Tab } from '../tabs/tab';
import type { Tabs } from '../tabs/tabs';

const SERVES_MANY_PAGES = /^(service|shared)_worker$/;

/** The tabs in which an agent has done something. It tells the worker what, since the worker judges their requests. */
export class AgentTabs extends EventEmitter<{ touched: [Tab]; scripted: [] }> {
  /** The one that was touched last comes last. */
  private readonly touched = new Set<Tab>();
  /** What a page sends as its tab closes comes after Chrome's word of the closing. */
  private readonly closed = new Recent<Tab, true>(CLOSED_TABS);
  /** Those whose documents may be acting on an agent's script. */
  readonly scripted = new Set<Tab>();
  /** The top frames that an agent's command or a page has asked to navigate. */
  private readonly expected = new Set<string>();
  /** What each new document of a tab runs before its own scripts. */
  private readonly initScripts = new WeakMap<Tab, TabEvent>();

  constructor(
    private readonly worker: Pick<WorkerLink, 'call' | 'answers' | 'isUp'>,
    private readonly targets: Pick<Targets, 'all' | 'get'>,
    private readonly tabs: Pick<Tabs, 'on' | 'of' | 'cover'>,
  ) {
    super();
    tabs.on('opened', (tab) => this.follow(tab));
  }

  has(tab: Tab): boolean {
    return this.touched.has(tab) || this.closed.has(tab);
  }

  closedWith(frameId: string): Tab | undefined {
    return [...this.closed.keys()].find((tab) => tab.holds(frameId));
  }

  /** The last that was touched of those with a document or a worker of this origin. */
  lastOn(origin: string | undefined): Tab | undefined {
    return [...this.touched].findLast((tab) => origin && this.originsIn(tab).includes(origin));
  }

  /** The agent does this in the tab. Without an event, it sends input that may become an action. */
  touch(tab: Tab, actor: Driver | undefined, event?: TabEvent): void {
    tab.lastActor = actor;
    const isNew = !this.touched.delete(tab);
    this.touched.add(tab);
    tab.turn.passTo('agent');
    if (event) this.tell(tab, event);
    if (event?.type === 'visit' && event.url?.startsWith('about:') === false)
      this.expected.add(tab.id);
    if (event?.type === 'script' && !event.direct) this.setScripted(tab, true);
    if (isNew) this.emit('touched', tab);
    if (isNew || event?.type === 'script') this.coverWorkersOf(tab);
  }

  addInitScript(tab: Tab, actor: Driver, script: TabEvent): void {
    this.initScripts.set(tab, script);
    this.touch(tab, actor, script);
  }

  /** Resolves once the extension holds the tab's requests, if its page may still have one to send. */
  async release(tab: Tab): Promise<void> {
    this.touched.delete(tab);
    await this.worker.call({ type: 'release', tab: tab.id });
  }

  private follow(tab: Tab): void {
    const opener = this.tabs.of(tab.opener ?? '');
    if (opener && this.has(opener))
      this.touch(tab, opener.actor, { type: 'opened', opener: opener.id });
    else this.tell(tab, { type: 'person' });
    if (opener?.turn.isPersons) tab.turn.passTo('person');
    if (opener && this.scripted.has(opener)) this.setScripted(tab, true);
    if (opener) this.expected.add(tab.id);
    tab.on('event', (event) => this.followAddressBar(tab, event));
    tab.on('event', ({ method, params }) => {
      if (method !== 'Page.frameNavigated' || params.frame.id !== tab.id) return;
      const { url, unreachableUrl } = params.frame;
      this.tell(tab, { type: 'navigated', ...(!unreachableUrl && { url }) });
      this.setScripted(tab, this.initScripts.has(tab));
      const script = this.initScripts.get(tab);
      if (script) this.tell(tab, script);
    });
    onEnd(tab.lifetime, () => {
      if (this.touched.delete(tab)) this.closed.set(tab, true);
      this.expected.delete(tab.id);
      this.setScripted(tab, false);
      if (tab.drivers.size) this.tell(tab, { type: 'closed' });
    });
  }

  /** An address that neither an agent nor a page has asked for comes from the person's address bar. */
  private followAddressBar(tab: Tab, { method, params }: ChromeEvent): void {
    if (method === 'Page.frameRequestedNavigation') {
      if (this.tabs.of(params.frameId)?.id === params.frameId) this.expected.add(params.frameId);
    } else if (method === 'Page.frameStartedNavigating' && params.frameId === tab.id) {
      // A script can have a service worker navigate, which looks the same.
      const isAgents = this.expected.delete(tab.id) || this.scripted.has(tab);
      const isNewPage = params.navigationType === 'differentDocument' && /^http/.test(params.url);
      if (!isNewPage || isAgents) return;
      this.tell(tab, { type: 'person' });
      tab.turn.passTo('person');
    }
  }

  private setScripted(tab: Tab, isScripted: boolean): void {
    const before = this.scripted.size > 0;
    this.scripted[isScripted ? 'add' : 'delete'](tab);
    if (this.scripted.size > 0 !== before) this.emit('scripted');
  }

  private originsIn({ attachedTargets }: Tab): (string | undefined)[] {
    return [...attachedTargets].map(
      ({ targetId }) => parseUrl(this.targets.get(targetId)?.url ?? '')?.origin,
    );
  }

  /** One that was running before any agent came is not intercepted until the relay attaches to it. */
  private coverWorkersOf(tab: Tab): void {
    const origins = this.originsIn(tab);
    for (const info of this.targets.all()) {
      if (!SERVES_MANY_PAGES.test(info.type) || !origins.includes(parseUrl(info.url)?.origin))
        continue;
      void this.tabs
        .cover(info, [...tab.drivers])
        .then((worker) => worker && this.emit('touched', worker));
    }
  }

  private tell({ id, actor }: Tab, event: TabEvent): void {
    const { worker } = this;
    const call = { type: 'tab', tab: id, session: actor?.id, event } as const;
    if (worker.answers) void worker.call(call);
    else void worker.isUp().then(() => worker.call(call));
  }
}
