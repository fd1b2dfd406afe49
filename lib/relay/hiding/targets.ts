import { EventEmitter } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import { type Chrome, type ChromeEvent, ROOT } from '../cdp/chrome';
import { isHiddenPlace } from './urls';

export type TargetInfo = Protocol.Target.TargetInfo;

const WEB_TYPES = new Set([
  'browser',
  'tab',
  'page',
  'iframe',
  'worker',
  'shared_worker',
  'service_worker',
  'worklet',
]);

const looksOffLimits = ({ type, url }: TargetInfo) => !WEB_TYPES.has(type) || isHiddenPlace(url);

interface TargetEvents {
  /** A page went to, or came back from, a place that agents may not see. Its tab goes with it. */
  hidden: [TargetInfo[]];
  revealed: [TargetInfo[]];
  destroyed: [targetId: string];
}

/** Every target of the browser, and which of them agents may know of. */
export class Targets extends EventEmitter<TargetEvents> {
  private readonly infos = new Map<string, TargetInfo>();
  private readonly hidden = new Set<string>();
  /** Chrome reports no URL for a new `tab` target and never updates it, so its page speaks for it. */
  private readonly pageOfTab = new Map<string, string>();
  private readonly pairing = new Map<string, Promise<void>>();

  constructor(private readonly chrome: Chrome) {
    super();
    this.setMaxListeners(0);
  }

  async discover(): Promise<void> {
    this.chrome.listen(ROOT, { onEvent: (event) => this.onEvent(event) });
    await this.chrome.send(ROOT, 'Target.setDiscoverTargets', { discover: true, filter: [{}] });
  }

  get(id: string): TargetInfo | undefined {
    return this.infos.get(id);
  }

  all(): TargetInfo[] {
    return [...this.infos.values()];
  }

  /** The page of a `tab` target. Any other target stands for itself. */
  pageOf(id: string): string {
    return this.pageOfTab.get(id) ?? id;
  }

  /** For a `tab` target, this is right only after `pair`. */
  isHidden(info: TargetInfo): boolean {
    const page = this.pageOfTab.get(info.targetId);
    if (page === undefined) return this.hidden.has(info.targetId) || looksOffLimits(info);
    return this.hidden.has(page);
  }

  /** Finds the page of a `tab` target. Returns nothing if there is nothing to wait for. */
  pair({ type, targetId }: TargetInfo): Promise<void> | undefined {
    if (type !== 'tab' || this.pageOfTab.has(targetId)) return undefined;
    const pairing =
      this.pairing.get(targetId) ??
      this.findPage(targetId).finally(() => this.pairing.delete(targetId));
    this.pairing.set(targetId, pairing);
    return pairing;
  }

  /** Called as soon as a page sets out for an off-limits place, which is before Chrome reports it. */
  hide(id: string): void {
    if (this.hidden.has(id)) return;
    this.hidden.add(id);
    this.emit('hidden', this.withTab(id));
  }

  withTab(pageId: string): TargetInfo[] {
    return this.all().filter(({ targetId }) => this.pageOf(targetId) === pageId);
  }

  private async findPage(tabId: string): Promise<void> {
    const cdpSession = await this.chrome.attach(tabId);
    if (!cdpSession) return;
    this.chrome.listen(cdpSession, {
      onEvent: ({ method, params }) => {
        if (method !== 'Target.attachedToTarget' || params.targetInfo.subtype) return;
        if (this.infos.has(tabId)) this.pageOfTab.set(tabId, params.targetInfo.targetId);
      },
    });
    await this.chrome.send(cdpSession, 'Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: false,
      flatten: true,
    });
    void this.chrome.detach(cdpSession);
  }

  private onEvent({ method, params }: ChromeEvent): void {
    if (method === 'Target.targetCreated' || method === 'Target.targetInfoChanged') {
      this.update(params.targetInfo, method === 'Target.targetCreated');
    } else if (method === 'Target.targetDestroyed') {
      this.infos.delete(params.targetId);
      this.hidden.delete(params.targetId);
      this.pageOfTab.delete(params.targetId);
      this.emit('destroyed', params.targetId);
    }
  }

  private update(info: TargetInfo, isNew: boolean): void {
    const id = info.targetId;
    const before = this.infos.get(id);
    if (!before && !isNew) return;
    this.infos.set(id, info);
    if (info.type === 'tab') return;
    if (looksOffLimits(info)) this.hide(id);
    else if (info.url && info.url !== before?.url && this.hidden.delete(id)) {
      this.emit('revealed', this.withTab(id));
    }
  }
}
