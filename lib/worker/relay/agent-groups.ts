import type { RelayCall } from '../../model/relay-messages';
import { SerialQueue } from '../../model/serial-queue';
import type { TabStatus } from '../../model/ui-messages';
import { z } from '../../model/zod';
import { unawaited } from '../core/background-work';
import type { TabKey } from '../core/ports';
import { pageTargets } from '../debugger/debuggers';
import { joinGroup, type OpenTab, positionOf, putBack, TabPosition } from './tab-groups';
import { tellRelay } from './tell-relay';

const SILENCE_MS = 5_000;

const Sharing = z.object({
  id: z.string(),
  name: z.string().optional(),
  /** The relay's ids of the tabs that it sees. */
  targets: z.array(z.string()),
  /** One in each window. */
  groups: z.array(z.number()),
  /** The tabs that were put into those, and where each was before. */
  members: z.array(z.object({ tab: z.number(), target: z.string(), from: TabPosition })),
  /** Its tabs in which the person has pressed or typed something. */
  used: z.array(z.number()),
  /** Its relay was silent for a while, so any of its tabs may have been used. */
  hasLapsed: z.boolean(),
});
type Sharing = z.infer<typeof Sharing>;
export const SavedSharings = z.array(Sharing);

const openTabs = async () => (await chrome.tabs.query({})) as OpenTab[];

/** Chrome refuses while the person drags a tab, and for one in a popup window. The next round tries again. */
const attempt = <T>(change: Promise<T>) => change.catch(() => undefined);

/** In the person's own browser: shows what each agent sees as a tab group, which holds nothing else. */
export class AgentGroups {
  private readonly sharings: Map<string, Sharing>;
  private readonly silences = new Map<string, ReturnType<typeof setTimeout>>();
  private readonly work = new SerialQueue();

  constructor(
    private readonly store: (sharings: Sharing[]) => Promise<void>,
    saved: Sharing[],
  ) {
    this.sharings = new Map(saved.map((sharing) => [sharing.id, sharing]));
    for (const { id } of saved) this.expectMore(id);
  }

  /** Absent unless an agent is attached to the person's own browser. */
  agentsFor(target = ''): TabStatus['agents'] {
    const all = [...this.sharings.values()];
    if (all.length === 0) return undefined;
    return all.map(({ id, name, targets }) => ({
      id,
      agent: name,
      sees: targets.includes(target),
    }));
  }

  async share(tab: number, agent: string, on: boolean): Promise<void> {
    const target = (await pageTargets()).find(({ tabId }) => tabId === tab);
    if (!target) throw new Error('This tab has closed.');
    tellRelay({ type: 'share', agent, tab: target.id, on });
  }

  noteUse(tab: TabKey): void {
    for (const { members, used } of this.sharings.values()) {
      const member = members.find((each) => each.tab === tab);
      if (!member || used.includes(member.tab)) continue;
      used.push(member.tab);
      unawaited(this.save());
    }
  }

  hear({ agent: id, name, tabs }: Extract<RelayCall, { type: 'shared' }>): void {
    const sharing = this.sharings.get(id) ?? {
      id,
      name,
      targets: [],
      groups: [],
      members: [],
      used: [],
      hasLapsed: tabs.length > 0,
    };
    this.sharings.set(id, Object.assign(sharing, { targets: tabs }));
    this.expectMore(id);
    unawaited(this.work.run(() => this.arrange(sharing)));
  }

  /** `close` names the tabs that the agent opened. */
  leave(id: string, close: string[]): Promise<void> {
    const sharing = this.sharings.get(id);
    clearTimeout(this.silences.get(id));
    this.silences.delete(id);
    if (!sharing) return Promise.resolve();
    this.sharings.delete(id);
    return this.work.run(async () => {
      const closing = (await pageTargets()).flatMap(({ id, tabId = -1 }) =>
        close.includes(id) && !sharing.hasLapsed && !sharing.used.includes(tabId) ? tabId : [],
      );
      sharing.targets = [];
      // Chrome would keep the group of tabs that close among the person's saved groups.
      await this.arrange(sharing);
      // Its last tab would take the browser with it.
      const isAll = (await openTabs()).every((tab) => closing.includes(tab.id));
      if (isAll && closing.length > 0) await attempt(chrome.tabs.create({}));
      await Promise.all(closing.map((tab) => attempt(chrome.tabs.remove(tab))));
      await this.save();
    });
  }

  private expectMore(id: string): void {
    clearTimeout(this.silences.get(id));
    this.silences.set(
      id,
      setTimeout(() => unawaited(this.leave(id, [])), SILENCE_MS),
    );
  }

  private async arrange(sharing: Sharing): Promise<void> {
    if (sharing.targets.length === 0 && sharing.members.length === 0) return;
    const before = JSON.stringify(sharing);
    await this.dismiss(sharing);
    await this.admit(sharing);
    if (JSON.stringify(sharing) !== before) await this.save();
  }

  private async dismiss(sharing: Sharing): Promise<void> {
    const open = await openTabs();
    const inGroup = open.filter(({ groupId }) => sharing.groups.includes(groupId));
    // A link that the person opens from a shared tab lands in its group.
    for (const { id } of inGroup)
      if (!sharing.members.some(({ tab }) => tab === id)) await attempt(chrome.tabs.ungroup(id));
    // Each position was noted with the earlier ones already moved.
    for (const member of sharing.members.toReversed()) {
      const tab = inGroup.find(({ id }) => id === member.tab);
      if (sharing.targets.includes(member.target)) {
        // The person has dragged it out.
        if (!tab && open.some(({ id }) => id === member.tab))
          tellRelay({ type: 'share', agent: sharing.id, tab: member.target, on: false });
        continue;
      }
      if (tab) await attempt(putBack(tab, member.from));
      sharing.members = sharing.members.filter((each) => each !== member);
    }
  }

  private async admit(sharing: Sharing): Promise<void> {
    const { members, groups } = sharing;
    // A tab that two agents see stays in the group of the first.
    const placed = [...this.sharings.values()].flatMap((each) => each.members);
    const waiting = sharing.targets.filter((id) => !placed.some(({ target }) => target === id));
    if (waiting.length === 0) return;
    const title = sharing.name ?? chrome.i18n.getMessage('unnamedAgent');
    for (const { id: target, tabId } of await pageTargets()) {
      if (tabId === undefined || !waiting.includes(target)) continue;
      const tab = (await attempt(chrome.tabs.get(tabId))) as OpenTab | undefined;
      const from = tab && (await attempt(positionOf(tab)));
      const group = tab && (await attempt(joinGroup(tab, groups, { title })));
      if (!from || group === undefined) continue;
      if (!groups.includes(group)) groups.push(group);
      if (from.group?.id === group) from.group = undefined;
      members.push({ tab: tabId, target, from });
    }
  }

  private save(): Promise<void> {
    return this.store([...this.sharings.values()]);
  }
}
