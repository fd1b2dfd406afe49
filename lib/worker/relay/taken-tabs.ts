import type { ActionRecord } from '../../model/record';
import { z } from '../../model/zod';
import { unawaited } from '../core/background-work';
import type { Gatekeeper } from '../core/gatekeeper';
import type { PendingAction } from '../core/pending-action';
import type { TabKey } from '../core/ports';
import { pageTargets } from '../debugger/debuggers';
import { tellRelay } from './tell-relay';

/** Each tab with the relay's id of it. */
export const SavedTakenTabs = z.array(z.tuple([z.number(), z.string()]));
type Saved = z.infer<typeof SavedTakenTabs>;

export interface TakenTabsPorts {
  gate(): Pick<Gatekeeper, 'open' | 'lifecycle' | 'withdraw'>;
  save(taken: Saved): Promise<void>;
}

/** The tabs that the person has taken from the relay's agents. Only Done, or a no to a sign-in, gives one back. */
export class TakenTabs {
  private readonly taken: Map<number, string>;
  /** The relay's id of the tab, by the id of the action that asks for the sign-in. */
  private readonly signIns = new Map<string, string>();

  constructor(
    private readonly ports: TakenTabsPorts,
    saved: Saved,
  ) {
    this.taken = new Map(saved);
    if (saved.length > 0) chrome.tabs.onRemoved.addListener(this.onRemoved);
  }

  all(): number[] {
    return [...this.taken.keys()];
  }

  has(tab: TabKey | undefined): boolean {
    return typeof tab === 'number' && this.taken.has(tab);
  }

  /** A relay that has just come knows of none. */
  remind(): void {
    tellRelay({ type: 'taken', tabs: [...this.taken.values()] });
  }

  async take(tab: number): Promise<void> {
    const target = (await pageTargets()).find(({ tabId }) => tabId === tab);
    if (!target) throw new Error('This tab has closed.');
    this.taken.set(tab, target.id);
    await this.changed();
  }

  /** Also answers the sign-in that the tab was taken for. */
  async done(tab: number): Promise<void> {
    const gate = this.ports.gate();
    for (const { id, revision } of gate.open.all().filter(this.isSignInAt(tab)))
      await gate.lifecycle.decide(id, revision, { type: 'allow' });
    if (this.taken.delete(tab)) await this.changed();
  }

  expectSignIn(id: string, target: string): void {
    this.signIns.set(id, target);
  }

  tabOfSignIn(id: string): number | undefined {
    return this.all().find((tab) => this.taken.get(tab) === this.signIns.get(id));
  }

  /** A script that the agent left running must not act there either. */
  proposed(pending: PendingAction): void {
    if (!pending.session.relay || !this.has(pending.frame?.tab)) return;
    queueMicrotask(() => this.ports.gate().withdraw((each) => each === pending, 'taken-over'));
  }

  async asking({ id }: PendingAction): Promise<void> {
    const target = this.signIns.get(id);
    if (!target) return;
    const tab = (await pageTargets()).find((each) => each.id === target)?.tabId;
    if (tab === undefined)
      return this.ports.gate().withdraw((each) => each.id === id, 'tab-closed');
    if (!this.signIns.has(id)) return;
    this.taken.set(tab, target);
    await this.changed();
    // Chrome refuses this for a tab in a context made by CDP.
    await chrome.tabs.update(tab, { active: true }).catch(() => {});
  }

  /** After any other ending the person may still be typing, so the tab stays theirs. */
  ended({ id, outcome }: ActionRecord): void {
    const tab = this.tabOfSignIn(id);
    this.signIns.delete(id);
    if (tab === undefined || (outcome !== 'allowed' && outcome !== 'refused')) return;
    this.taken.delete(tab);
    unawaited(this.changed());
  }

  private isSignInAt(tab: number) {
    return ({ id }: PendingAction) => this.tabOfSignIn(id) === tab;
  }

  private readonly onRemoved = (tab: number): void => {
    this.ports.gate().withdraw(this.isSignInAt(tab), 'tab-closed');
    if (this.taken.delete(tab)) unawaited(this.changed());
  };

  private changed(): Promise<void> {
    this.remind();
    chrome.tabs.onRemoved[this.taken.size > 0 ? 'addListener' : 'removeListener'](this.onRemoved);
    return this.ports.save([...this.taken]);
  }
}
