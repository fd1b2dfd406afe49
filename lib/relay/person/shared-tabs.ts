import { randomUUID } from 'node:crypto';
import { z } from '../../model/zod';
import type { WorkerLink } from '../actions/worker-link';
import type { Reply } from '../cdp/command';
import type { Agent, TargetInfo, Targets } from '../hiding/targets';
import type { Driver } from '../tabs/driver';
import type { Tabs } from '../tabs/tabs';

/** The worker drops an agent's group once it no longer hears of it, as after a crash. */
const REMINDER_MS = 1000;

const NewTarget = z.object({ targetId: z.string() });

interface Share {
  id: string;
  tabs: Set<string>;
  /** Those that it opened, and that show what it left there. They close when it leaves. */
  opened: Set<string>;
}

/** In the person's own browser, an agent sees only the tabs that it opens and those shared with it. */
export class SharedTabs {
  private readonly shares = new Map<Agent, Share>();

  constructor(
    private readonly worker: Pick<WorkerLink, 'call' | 'on'>,
    private readonly targets: Targets,
    private readonly tabs: Pick<Tabs, 'of' | 'leaveTab'>,
    closed: Promise<void>,
  ) {
    targets.hideWhere((info, agent) => {
      if (info.type === 'browser' || targets.parentOf(info)) return false;
      return !this.shares.get(agent)?.tabs.has(info.targetId);
    });
    targets.on('created', (info) => this.adopt(info));
    targets.on('moved', (id) => {
      if (!tabs.of(id)) for (const { opened } of this.shares.values()) opened.delete(id);
    });
    targets.on('destroyed', (id) => {
      for (const agent of this.shares.keys()) this.set(agent, id, false);
    });
    worker.on('event', (event) => {
      if (event.type !== 'share') return;
      for (const [agent, { id }] of this.shares)
        if (id === event.agent) this.set(agent, event.tab, event.on);
    });
    const reminder = setInterval(() => {
      for (const agent of this.shares.keys()) this.tell(agent);
    }, REMINDER_MS);
    void closed.then(() => clearInterval(reminder));
  }

  /** From now on the popup offers to share a tab with it, also before its client connects. */
  join(agent: Agent): void {
    this.shares.set(agent, { id: randomUUID(), tabs: new Set(), opened: new Set() });
    this.tell(agent);
  }

  /** Chrome reports the new tab before its reply says whose it is. */
  opening(agent: Agent, creating: Promise<Reply>): Promise<Reply> {
    return this.targets.whileOpening(
      creating.then((reply) => {
        const created = NewTarget.safeParse(reply.result).data;
        if (created) this.addOpened(agent, created.targetId);
        return reply;
      }),
    );
  }

  /** Resolves once the tabs are as they were before it came. */
  async leave(agent: Agent): Promise<void> {
    const share = this.shares.get(agent);
    if (!share) return;
    this.shares.delete(agent);
    const others = [...this.shares.values()];
    const close = [...share.opened].filter((id) => !others.some(({ tabs }) => tabs.has(id)));
    await this.worker.call({ type: 'unshare', agent: share.id, close });
  }

  /** A link that the person follows from a shared tab opens a tab of their own. */
  private adopt({ type, targetId, openerId = '' }: TargetInfo): void {
    const opener = this.tabs.of(openerId);
    if (type !== 'page' || !opener?.driver || opener.turn.isPersons) return;
    this.addOpened(opener.driver.agent, targetId);
  }

  private addOpened(agent: Agent, id: string): void {
    this.shares.get(agent)?.opened.add(id);
    this.set(agent, id, true);
  }

  private set(agent: Agent, id: string, on: boolean): void {
    const share = this.shares.get(agent);
    if (!share || share.tabs.has(id) === on) return;
    if (on) share.tabs.add(id);
    else for (const set of [share.tabs, share.opened]) set.delete(id);
    this.targets.review();
    // It may be shared again before the agent has left it.
    const leaves = (driver: Driver) => driver.agent === agent && !share.tabs.has(id);
    if (!on && this.targets.get(id)) void this.tabs.leaveTab(id, leaves);
    this.tell(agent);
  }

  private tell(agent: Agent): void {
    const { id, tabs } = this.shares.get(agent) as Share;
    void this.worker.call({ type: 'shared', agent: id, name: agent.agent, tabs: [...tabs] });
  }
}
