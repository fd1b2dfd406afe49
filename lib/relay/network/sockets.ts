import { SocketHold } from '../../sockets/socket-hold';
import { placeAt } from '../actions/describe';
import type { Chrome, ChromeEvent } from '../cdp/chrome';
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

const allLeft = ({ holds }: TabHolds) => Promise.all([...holds.values()].map(({ left }) => left));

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
    this.byTab.delete(tab);
    held?.leaving.abort();
    if (held) await allLeft(held);
  }

  private hold(tab: Tab): void {
    if (this.byTab.has(tab)) return;
    const held: TabHolds = { leaving: new AbortController(), holds: new Map() };
    this.byTab.set(tab, held);
    onEnd(tab.lifetime, () => held.leaving.abort());
    for (const attached of tab.attachedTargets) this.holdIn(tab, attached, held);
    const onAttached = (attached: AttachedTarget) => this.holdIn(tab, attached, held);
    const onEvent = ({ method, params }: ChromeEvent, attached: AttachedTarget) =>
      held.holds.get(attached)?.onEvent(method, params);
    tab.on('attached', onAttached).on('event', onEvent);
    onEnd(held.leaving.signal, () => {
      tab.off('attached', onAttached);
      void allLeft(held).then(() => tab.off('event', onEvent));
    });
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
