import { z } from '../../model/zod';
import { unawaited } from '../core/background-work';
import type { TabKey } from '../core/ports';
import { type Blocking, BlockingRules } from './blocking-rules';
import { type Debuggers, pageTargets } from './debuggers';
import { TabHold, type TabHoldPorts } from './tab-hold';

/** The tabs that have a hold, each with the keys that the gate knows it by. */
export const SavedHolds = z.array(
  z.tuple([z.number(), z.array(z.union([z.number(), z.string()]))]),
);
export type SavedHolds = z.infer<typeof SavedHolds>;

export interface RequestHoldsPorts {
  debuggers: Pick<Debuggers, 'attach' | 'detach'>;
  requests: TabHoldPorts['requests'];
  supervision: { known(): TabKey[]; sessionOf(tab: TabKey): string | undefined };
  /** Some approval is open. */
  isAsking(): boolean;
  isRelayed(): boolean;
  remember(holds: SavedHolds): Promise<void>;
  blockChanged: TabHoldPorts['blockChanged'];
  changed(): void;
}

/** What a page may keep also lapses with time. */
const RECHECK_MS = 5_000;

const unique = (hosts: string[]) => [...new Set(hosts)].sort();

/** Keeps a hold on each tab that is supervised, or may keep what was not allowed, and on no other. */
export class RequestHolds {
  private readonly holds = new Map<number, TabHold>();
  private readonly ending = new Map<number, Promise<void>>();
  private readonly rules = new BlockingRules(() => this.blocking());
  private recheck: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly ports: RequestHoldsPorts,
    saved: SavedHolds,
  ) {
    for (const [tab, keys] of saved) this.begin(tab, keys);
  }

  get isEmpty(): boolean {
    return this.holds.size === 0;
  }

  of(tab: TabKey): TabHold | undefined {
    return typeof tab === 'number' ? this.holds.get(tab) : undefined;
  }

  /** Called after every change in the worker. */
  follow(): void {
    const { supervision } = this.ports;
    for (const tab of supervision.known())
      if (typeof tab === 'number' && supervision.sessionOf(tab) && !this.holds.has(tab))
        this.begin(tab, [tab]);
    for (const hold of this.holds.values()) {
      hold.follow(supervision.sessionOf(hold.tab));
      if (hold.mayEnd) this.end(hold);
    }
    clearTimeout(this.recheck);
    if ([...this.holds.values()].some(({ spell }) => !spell))
      this.recheck = setTimeout(() => this.follow(), RECHECK_MS);
  }

  /** The relay lets go of a tab whose page may keep what was not allowed. */
  async takeFromRelay(targetId: string): Promise<void> {
    const tab = (await pageTargets()).find(({ id }) => id === targetId)?.tabId;
    if (tab === undefined) return;
    const hold = this.holds.get(tab) ?? this.begin(tab, [targetId]);
    if (!hold.keys.includes(targetId)) hold.keys.unshift(targetId);
    this.save();
    this.ports.changed();
    await hold.hold();
  }

  /** Call it once `tab` has inherited supervision, if it does. */
  opened(tab: number, opener: number): void {
    this.follow();
    const from = this.holds.get(opener);
    if (from?.spell) this.holds.get(tab)?.note({ type: 'opened', opener: from.key });
  }

  /** Resolves once a tab that has appeared is free to send, unless it has to be held first. */
  async tabsChanged(): Promise<void> {
    this.follow();
    if (!this.isEmpty) await this.rules.update();
  }

  /** Whether a new tab that this address opens is blocked until it is known. */
  guardsNewTabsOf(url: string): boolean {
    const host = URL.parse(url)?.hostname;
    return this.blocking().newTabHosts.some((each) => `.${host}`.endsWith(`.${each}`));
  }

  closed(tab: number): void {
    const hold = this.holds.get(tab);
    if (!hold) return;
    for (const key of hold.keys) this.ports.requests.note(key, { type: 'closed' });
    this.end(hold);
  }

  /** Resolves once each tab is held, blocked or free, as it should be. */
  async settled(): Promise<void> {
    this.follow();
    const starting = [...this.holds.values()].filter(({ cannotHold }) => !cannotHold);
    await Promise.all([...starting.map((hold) => hold.hold()), ...this.ending.values()]);
  }

  private begin(tab: number, keys: TabKey[]): TabHold {
    const { debuggers } = this.ports;
    const earlier = this.ending.get(tab);
    const hold = new TabHold(tab, keys, {
      ...this.ports,
      debuggers: {
        attach: async () => {
          await earlier;
          return debuggers.attach(tab);
        },
        detach: () => debuggers.detach(tab),
      },
      // A rule that Chrome rejects must not keep the debugger from holding.
      updateRules: () => this.rules.update().catch((error) => console.warn('Countersign:', error)),
      ownerOf: (serviceWorker) => this.ownerOf(serviceWorker),
    });
    this.holds.set(tab, hold);
    void hold.hold();
    this.save();
    return hold;
  }

  private end(hold: TabHold): void {
    const { tab } = hold;
    this.holds.delete(tab);
    const ending = Promise.allSettled([hold.end(), this.rules.update()]).then(() => {
      if (this.ending.get(tab) === ending) this.ending.delete(tab);
      this.save();
      this.ports.changed();
    });
    this.ending.set(tab, ending);
  }

  private save(): void {
    unawaited(this.ports.remember([...this.holds.values()].map(({ tab, keys }) => [tab, keys])));
  }

  /** The tab in which an agent acted last. */
  private ownerOf(serviceWorker: string): TabHold | undefined {
    const sharing = [...this.holds.values()].filter(({ held }) => held?.hasTarget(serviceWorker));
    return sharing.sort((a, b) => b.activeAt - a.activeAt)[0];
  }

  private blocking(): Blocking {
    const all = [...this.holds.values()];
    const loose = all.filter(({ isHeld }) => !isHeld);
    const refused = loose.filter(({ cannotHold }) => cannotHold && cannotHold !== 'closed-page');
    // The relay's new tabs are its own to hold.
    const openers = this.ports.isRelayed() ? [] : all.filter(({ spell }) => spell);
    return {
      tabs: loose.map(({ tab }) => tab),
      socketTabs: refused.map(({ tab }) => tab),
      workerHosts: unique(refused.flatMap(({ held }) => held?.serviceWorkerHosts() ?? [])),
      newTabHosts: unique(openers.flatMap(({ held }) => held?.hosts() ?? [])),
    };
  }
}
