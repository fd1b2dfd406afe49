import { SocketHold } from '../../sockets/socket-hold';
import { placeAt } from '../actions/describe';
import type { Chrome } from '../cdp/chrome';
import { onEnd } from '../cdp/waiting';
import type { Targets } from '../hiding/targets';
import type { AttachedTarget } from '../tabs/attached-target';
import type { Tab } from '../tabs/tab';
import type { AgentTabs } from './agent-tabs';
import type { RequestJudge } from './request-judge';

interface TabHolds {
  leaving: AbortController;
  holds: Map<AttachedTarget, SocketHold>;
}

/** Holds the WebSocket messages of a tab from when an agent first does something there. */
export class Sockets {
  private readonly byTab = new WeakMap<Tab, TabHolds>();

  constructor(
    private readonly chrome: Chrome,
    private readonly targets: Pick<Targets, 'get'>,
    private readonly agentTabs: AgentTabs,
    private readonly judge: RequestJudge,
  ) {
    agentTabs.on('touched', (tab) => this.hold(tab));
  }

  async release(tab: Tab): Promise<void> {
    const held = this.byTab.get(tab);
    held?.leaving.abort();
    await Promise.all([...(held?.holds.values() ?? [])].map(({ left }) => left));
  }

  private hold(tab: Tab): void {
    if (this.byTab.has(tab)) return;
    const held: TabHolds = { leaving: new AbortController(), holds: new Map() };
    this.byTab.set(tab, held);
    onEnd(tab.lifetime, () => held.leaving.abort());
    for (const attached of tab.attachedTargets) this.holdIn(tab, attached, held);
    tab.on('attached', (attached) => this.holdIn(tab, attached, held));
    tab.on('event', ({ method, params }, attached) =>
      held.holds.get(attached)?.onEvent(method, params),
    );
  }

  private holdIn(tab: Tab, attached: AttachedTarget, { leaving, holds }: TabHolds): void {
    const { chrome, agentTabs, judge } = this;
    const hold = new SocketHold({
      of: attached.hasFrames ? 'documents' : 'worker',
      signal: AbortSignal.any([leaving.signal, attached.lifetime]),
      send: async (method, params) =>
        (await chrome.forward(attached.cdpSession, method, params)).result,
      judge: async (request, signal, frameId = attached.targetId) => {
        const own = placeAt(this.targets.get(attached.targetId)?.url ?? '');
        const page = tab.top.hasFrames ? tab : agentTabs.lastOn(own.origin);
        if (!page) return true;
        const top = page.place;
        const origin = tab.originOf(frameId) ?? top.origin;
        const place = origin === top.origin ? top : { ...own, origin, topOrigin: top.origin };
        return judge.judge({
          tab: page,
          tabId: page.id,
          place,
          request,
          signal,
          send: async () => !signal.aborted,
        });
      },
    });
    holds.set(attached, hold);
    onEnd(attached.lifetime, () => holds.delete(attached));
    for (const { uniqueId, origin, frameId } of attached.contexts.values())
      hold.onEvent('Runtime.executionContextCreated', {
        context: { uniqueId, origin, auxData: { frameId } },
      });
  }
}
