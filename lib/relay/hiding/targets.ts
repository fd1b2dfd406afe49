import { EventEmitter } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import type { Policy } from '../../model/policy';
import { type Chrome, type ChromeEvent, ROOT } from '../cdp/chrome';
import { isHiddenPlace } from './urls';

/** Older versions of Chrome give no `parentId`. */
export type TargetInfo = Protocol.Target.TargetInfo & { parentId?: string };

/** Whom a target is hidden from. All the connections to one endpoint are the same object. */
export interface Agent {
  readonly agent?: string;
  readonly policy?: Policy;
}

/** Whether this agent may neither see nor touch the target. What is inside it is hidden with it. */
export type HidingRule = (info: TargetInfo, agent: Agent) => boolean;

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
  /** `isHidden` may now answer otherwise. */
  changed: [];
  /** A page came back from a place that no agent may see. */
  revealed: [targetId: string];
  created: [TargetInfo];
  /** Its address has changed. */
  moved: [targetId: string];
  destroyed: [targetId: string];
}

/** Every target of the browser, and which of them agents may know of. */
export class Targets extends EventEmitter<TargetEvents> {
  private readonly infos = new Map<string, TargetInfo>();
  private readonly hidden = new Set<string>();
  /** Chrome reports no URL for a new `tab` target and never updates it, so its page speaks for it. */
  private readonly pageOfTab = new Map<string, string>();
  private readonly parents = new Map<string, string>();
  private readonly rules: HidingRule[] = [];
  private readonly opening = new Set<Promise<unknown>>();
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

  /** The target that a frame, a worker or a prerendered page is in. */
  parentOf({ targetId, parentId, parentFrameId }: TargetInfo): TargetInfo | undefined {
    const parent = this.pageOf(this.parents.get(targetId) ?? parentId ?? parentFrameId ?? '');
    return parent === targetId ? undefined : this.get(parent);
  }

  noteParent(id: string, parent: string): void {
    if (this.infos.has(id)) this.parents.set(id, parent);
  }

  /** The page that a target is in, or that it is the `tab` target of. Any other stands for itself. */
  topOf(given: TargetInfo): TargetInfo {
    const info = this.speakerFor(given);
    const parent = this.parentOf(info);
    return parent ? this.topOf(parent) : info;
  }

  /** For a `tab` target, this is right only after `pair`. */
  isHidden(given: TargetInfo, agent: Agent): boolean {
    const info = this.speakerFor(given);
    if (this.hidden.has(info.targetId) || looksOffLimits(info)) return true;
    const parent = this.parentOf(info);
    if (parent && this.isHidden(parent, agent)) return true;
    return this.rules.some((hides) => hides(info, agent));
  }

  /** The rule is asked again whenever an address changes, and at `review`. */
  hideWhere(rule: HidingRule): void {
    this.rules.push(rule);
  }

  /** To a client, a target that is now hidden closes, and one that no longer is opens. */
  review(): void {
    this.emit('changed');
  }

  /** Until this ends, a rule may not know whose a new target is. */
  whileOpening<T>(opening: Promise<T>): Promise<T> {
    this.opening.add(opening);
    return opening.finally(() => this.opening.delete(opening));
  }

  /** Learns what `isHidden` needs to know of a target. Returns nothing if there is nothing to wait for. */
  pair(info: TargetInfo): Promise<unknown> | undefined {
    const pairing = this.pairWithPage(info);
    return this.opening.size ? Promise.all([pairing, ...this.opening]) : pairing;
  }

  private pairWithPage({ type, targetId }: TargetInfo): Promise<void> | undefined {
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
    this.review();
  }

  private speakerFor(info: TargetInfo): TargetInfo {
    return this.get(this.pageOfTab.get(info.targetId) ?? '') ?? info;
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
      this.parents.delete(params.targetId);
      this.emit('destroyed', params.targetId);
    }
  }

  private update(info: TargetInfo, isNew: boolean): void {
    const id = info.targetId;
    const before = this.infos.get(id);
    if (!before && !isNew) return;
    this.infos.set(id, info);
    if (info.type === 'tab') return;
    if (!before) this.emit('created', info);
    else if (info.url !== before.url) this.emit('moved', id);
    if (looksOffLimits(info)) this.hide(id);
    else if (info.url && info.url !== before?.url) {
      if (this.hidden.delete(id)) this.emit('revealed', id);
      if (before) this.review();
    }
  }
}
