import type { ChromeEvent } from '../cdp/chrome';
import type { BlockedSites } from '../hiding/blocked-sites';
import type { Agent, TargetInfo, Targets } from '../hiding/targets';
import type { Tab } from './tab';
import type { Tabs } from './tabs';

const ENDS_DOCUMENT =
  /^Runtime\.executionContext(Destroyed|sCleared)$|^Target\.detachedFromTarget$/;

/** Hides a tab that shows a blocked site, in any frame: a screenshot would show that too. */
export class BlockedTabs {
  /** By frame, the blocked addresses that are on their way into a tab. */
  private readonly loading = new WeakMap<Tab, Map<string, string>>();
  /** The pages that a frame has hidden from some agent. */
  private readonly framing = new Set<string>();

  constructor(
    private readonly sites: BlockedSites,
    private readonly targets: Targets,
    private readonly tabs: Pick<Tabs, 'on' | 'of'>,
  ) {
    targets.hideWhere((info, agent) => this.hides(info, agent));
    targets.on('destroyed', (targetId) => {
      if (!this.framing.delete(targetId) && this.framing.size > 0) targets.review();
    });
    tabs.on('opened', (tab) => tab.on('event', (event) => this.onEvent(tab, event)));
  }

  /** Called before a document's request leaves, so that no client sees the response. */
  noteLoading(tab: Tab, frameId: string, url: string): void {
    if (!this.sites.blocksForSome(url)) return;
    this.loading.set(tab, (this.loading.get(tab) ?? new Map()).set(frameId, url));
    this.targets.review();
  }

  private hides(info: TargetInfo, agent: Agent): boolean {
    const { sites } = this;
    if (sites.blocks(info.url, agent)) return true;
    if (info.type !== 'page' || sites.of(agent).length === 0) return false;
    const hides = this.framesIn(info).some((url) => sites.blocks(url, agent));
    if (hides) this.framing.add(info.targetId);
    return hides;
  }

  /** A frame in its page's process is no target, and is known by its scripts' origin. */
  private framesIn({ targetId }: TargetInfo): string[] {
    const { targets } = this;
    const tab = this.tabs.of(targetId);
    const inOtherProcess = targets
      .all()
      .filter((each) => each.type === 'iframe' && targets.topOf(each).targetId === targetId);
    const contexts = [...(tab?.attachedTargets ?? [])].flatMap((each) => [
      ...each.contexts.values(),
    ]);
    return [
      ...inOtherProcess.map(({ url }) => url),
      ...contexts.map(({ origin }) => origin),
      ...((tab && this.loading.get(tab)?.values()) ?? []),
    ];
  }

  private onEvent(tab: Tab, { method, params }: ChromeEvent): void {
    const loading = this.loading.get(tab);
    let mayChange = this.framing.has(tab.id) && ENDS_DOCUMENT.test(method);
    if (method === 'Runtime.executionContextCreated') {
      mayChange = this.sites.blocksForSome(params.context.origin);
    } else if (method === 'Page.frameStoppedLoading') {
      mayChange = !!loading?.delete(params.frameId);
    } else if (method === 'Page.frameDetached' && params.reason === 'remove') {
      mayChange = !!loading?.delete(params.frameId);
    } else if (method === 'Page.frameNavigated' && params.frame.id === tab.id) {
      mayChange = this.loading.delete(tab);
    }
    if (mayChange) this.targets.review();
  }
}
