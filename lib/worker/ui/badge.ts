import type { TabKey } from '../core/ports';
import type { Supervision } from '../tabs/supervision';

interface Look {
  text: string;
  color: string;
  title: string;
}

export interface BadgeFacts {
  waiting: number;
  halted: boolean;
  relayed: boolean;
  /** From the relay's agents. */
  taken: number[];
}

const say = (key: string, ...values: string[]) => chrome.i18n.getMessage(key, values);

function lookOf(
  { waiting, halted }: BadgeFacts,
  tab: 'supervised' | 'taken-over' | undefined,
): Look {
  if (waiting > 0)
    return { text: `${waiting}`, color: '#c2410c', title: say('waiting_other', `${waiting}`) };
  if (halted) return { text: '!', color: '#b91c1c', title: say('badgeHalted') };
  if (tab === 'taken-over') return { text: 'OFF', color: '#57534e', title: say('badgeTakenOver') };
  if (tab) return { text: 'ON', color: '#1d4ed8', title: say('badgeSupervised') };
  return { text: '', color: '#57534e', title: '' };
}

/** The toolbar icon: the number waiting, else a halt, else whether the tab is supervised. */
export class Badge {
  /** What each tab shows. The key `undefined` stands for every tab that has no badge of its own. */
  private readonly painted = new Map<number | undefined, string>();
  private facts: BadgeFacts = { waiting: 0, halted: false, relayed: false, taken: [] };

  constructor(private readonly supervision: Supervision) {}

  follow(facts: BadgeFacts): void {
    this.facts = facts;
    const supervised = this.supervision.known().filter((tab) => this.supervision.get(tab)?.session);
    for (const tab of new Set([undefined, ...supervised, ...facts.taken, ...this.painted.keys()]))
      if (typeof tab !== 'string') this.paint(tab);
  }

  /** Chrome clears a tab's own badge when the tab loads another document. */
  navigated(tab: number): void {
    if (this.painted.delete(tab)) this.paint(tab);
  }

  forget(tab: TabKey): void {
    if (typeof tab === 'number') this.painted.delete(tab);
  }

  /** A tab's own colour and title cannot be unset, so a tab that has had them is kept painted. */
  private paint(tabId: number | undefined): void {
    const state = tabId === undefined ? undefined : this.supervision.get(tabId);
    const supervised = state?.session || this.facts.relayed ? 'supervised' : undefined;
    const isTaken = state?.takenOver || this.facts.taken.some((tab) => tab === tabId);
    const { text, color, title } = lookOf(this.facts, isTaken ? 'taken-over' : supervised);
    if (this.painted.get(tabId) === text) return;
    this.painted.set(tabId, text);
    // These fail for a tab that has closed meanwhile, or that is in a context made by CDP.
    void Promise.allSettled([
      chrome.action.setBadgeText({ tabId, text }),
      chrome.action.setBadgeBackgroundColor({ tabId, color }),
      chrome.action.setTitle({ tabId, title }),
    ]);
  }
}
