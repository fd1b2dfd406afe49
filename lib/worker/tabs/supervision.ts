// Which tabs are an agent's. It holds the facts that Chrome reports, and calls no browser API.
import type { TabStatus } from '../../model/ui-messages';
import { z } from '../../model/zod';
import type { TabKey } from '../core/ports';

const TabState = z.object({
  mark: z.enum(['tab', 'opener']).optional(),
  /** With the mark `opener`: the tab whose supervision this one shares. */
  opener: z.union([z.number(), z.string()]).optional(),
  webdriver: z.boolean().optional(),
  takenOver: z.boolean().optional(),
  groupId: z.number().optional(),
  windowId: z.number().optional(),
  /** Of the present spell of supervision. */
  session: z.string().optional(),
  /** Masked. Kept for the record, should the tab be closed from outside. */
  url: z.string().optional(),
  title: z.string().optional(),
});
export type TabState = z.infer<typeof TabState>;

export const SavedSupervision = z.object({
  tabs: z.array(z.tuple([z.union([z.number(), z.string()]), TabState])).default([]),
  groups: z.array(z.number()).default([]),
  windows: z.array(z.number()).default([]),
  automated: z.boolean().default(false),
});
export type SavedSupervision = z.infer<typeof SavedSupervision>;

export interface SupervisionListener {
  /**
   * Input in the tab has become the agent's, or has stopped being so. `framesKnow`: it was a frame
   * that reported an automated browser, and the other frames see that for themselves.
   */
  statusChanged(tab: TabKey, framesKnow: boolean): void;
  spellEnded(session: string): void;
  changed(): void;
}

export class Supervision {
  private readonly tabs: Map<TabKey, TabState>;
  private readonly groups: Set<number | undefined>;
  private readonly windows: Set<number | undefined>;
  private automated: boolean;

  constructor(
    saved: SavedSupervision,
    private relayed: boolean,
    private readonly listener: SupervisionListener,
  ) {
    this.tabs = new Map(saved.tabs);
    this.groups = new Set(saved.groups);
    this.windows = new Set(saved.windows);
    this.automated = saved.automated;
  }

  get(tab: TabKey): TabState | undefined {
    return this.tabs.get(tab);
  }

  /** The tabs that are supervised, or would be without the relay. */
  known(): TabKey[] {
    return [...this.tabs.keys()];
  }

  reasonFor(state: TabState | undefined): TabStatus['supervisedBy'] {
    if (!state) return undefined;
    if (state.mark === 'tab') return 'tab';
    if (this.groups.has(state.groupId)) return 'group';
    if (this.windows.has(state.windowId)) return 'window';
    return state.mark ?? (state.webdriver && !this.relayed ? 'webdriver' : undefined);
  }

  /** The session that all input in this tab belongs to, if there is one. */
  sessionOf(tab: TabKey): string | undefined {
    const state = this.tabs.get(tab);
    return state?.takenOver ? undefined : state?.session;
  }

  /** Whether the person has asked for any supervision. */
  byHand(): boolean {
    const marked = [...this.tabs.values()].some(({ mark }) => mark);
    return marked || this.groups.size > 0 || this.windows.size > 0;
  }

  /** A frame has said that the browser is automated, so a new tab is an agent's before it loads. */
  coversNewTabs(): boolean {
    return this.automated && !this.relayed;
  }

  update(tab: TabKey, facts: TabState): void {
    this.automated ||= Boolean(facts.webdriver);
    const old = this.tabs.get(tab);
    const state = { ...old, ...facts };
    if (!this.reasonFor(state)) state.session = state.takenOver = undefined;
    else state.session ??= crypto.randomUUID();
    if (state.session || state.webdriver) this.tabs.set(tab, state);
    else if (!this.tabs.delete(tab)) return;

    if (old?.session && !state.session) {
      this.listener.spellEnded(old.session);
      for (const opened of this.openedBy(tab))
        this.update(opened, { mark: undefined, opener: undefined });
    }
    const wasAgents = Boolean(old?.session && !old.takenOver);
    if (wasAgents !== Boolean(this.sessionOf(tab)))
      this.listener.statusChanged(tab, Boolean(facts.webdriver));
    if (JSON.stringify(old) !== JSON.stringify(this.tabs.get(tab))) this.listener.changed();
  }

  /** What a taken-over tab opens is the person's. */
  inherit(tab: TabKey, opener: TabKey): void {
    const reason = this.reasonFor(this.tabs.get(opener));
    const inherits = this.sessionOf(opener) && reason !== 'webdriver' && !this.tabs.get(tab)?.mark;
    if (inherits) this.update(tab, { mark: 'opener', opener });
    else if (reason === 'webdriver') this.update(tab, { webdriver: true });
  }

  /** Tabs that are not yet known come in through `update`. */
  cover(reach: 'group' | 'window', id: number, on: boolean): void {
    const covered = reach === 'group' ? this.groups : this.windows;
    if (on) covered.add(id);
    else covered.delete(id);
    for (const [tab, state] of this.tabs) {
      const released = !on && state[`${reach}Id`] === id && state.mark === 'opener';
      this.update(tab, released ? { mark: undefined } : {});
    }
    this.listener.changed();
  }

  /** Forgets the groups and windows that hold none of these tabs, and so no longer exist. */
  prune(open: Pick<TabState, 'groupId' | 'windowId'>[]): void {
    for (const id of this.groups)
      if (id !== undefined && !open.some(({ groupId }) => groupId === id))
        this.cover('group', id, false);
    for (const id of this.windows)
      if (id !== undefined && !open.some(({ windowId }) => windowId === id))
        this.cover('window', id, false);
  }

  setRelayed(relayed: boolean): void {
    this.relayed = relayed;
    for (const tab of this.known()) this.update(tab, {});
  }

  remove(tab: TabKey): void {
    const { session, opener } = this.tabs.get(tab) ?? {};
    if (!this.tabs.delete(tab)) return;
    for (const opened of this.openedBy(tab)) this.update(opened, { opener });
    if (session) this.listener.spellEnded(session);
    this.listener.changed();
  }

  toSaved(): SavedSupervision {
    const ids = (set: Set<number | undefined>) => [...set].filter((id) => id !== undefined);
    const { automated } = this;
    return {
      tabs: [...this.tabs],
      groups: ids(this.groups),
      windows: ids(this.windows),
      automated,
    };
  }

  private openedBy(tab: TabKey): TabKey[] {
    return [...this.tabs].flatMap(([each, { mark, opener }]) =>
      mark === 'opener' && opener === tab ? [each] : [],
    );
  }
}
