// Where no debugger holds a request, Chrome's own rules stop it. They act before the debugger sees
// anything, so they cover a tab only while that is not held.
import { SerialQueue } from '../../model/serial-queue';
import { pageTargets } from './debuggers';

type Condition = chrome.declarativeNetRequest.RuleCondition;

export interface Blocking {
  /** Tabs that can send no change. */
  tabs: number[];
  /** Those of them that can open no WebSocket either. */
  socketTabs: number[];
  /** The hosts of their service workers, whose requests belong to no tab. */
  workerHosts: string[];
  /** A tab that does not exist yet can send no change for these hosts. It may be an agent's. */
  newTabHosts: string[];
}

const RULE_IDS = [1, 2, 3, 4];
const NO_TAB = -1;

const CHANGES: Condition = {
  excludedRequestMethods: ['get', 'head', 'options', 'connect'],
  resourceTypes: ['main_frame', 'sub_frame', 'xmlhttprequest', 'ping', 'other'],
};

async function openTabs(): Promise<number[]> {
  // A discarded tab has no target, and a context made by CDP has no tabs.
  const [tabs, targets] = await Promise.all([chrome.tabs.query({}), pageTargets()]);
  const ids = [...tabs.map(({ id }) => id), ...targets.map(({ tabId }) => tabId)];
  return [...new Set([NO_TAB, ...ids])].filter((id) => id !== undefined);
}

export class BlockingRules {
  private readonly changes = new SerialQueue();
  private queued: Promise<void> | undefined;
  private applied: string | undefined;
  private knownTabs: number[] | undefined;

  constructor(private readonly wanted: () => Blocking) {}

  /** Resolves once Chrome blocks what is wanted now, and nothing else. */
  update(): Promise<void> {
    this.queued ??= this.changes.run(async () => {
      await Promise.resolve();
      this.queued = undefined;
      await this.apply();
    });
    return this.queued;
  }

  private async apply(): Promise<void> {
    // A tab that has lost its debugger is free to send until this is done, so it waits for nothing.
    if (this.wanted().tabs.length > 0) await this.write();
    this.knownTabs = this.wanted().newTabHosts.length > 0 ? await openTabs() : undefined;
    await this.write();
  }

  private async write(): Promise<void> {
    const excludedTabIds = this.knownTabs;
    const { tabs, socketTabs, workerHosts, newTabHosts } = this.wanted();
    const conditions: (Condition | false | undefined)[] = [
      tabs.length > 0 && { ...CHANGES, tabIds: tabs },
      socketTabs.length > 0 && { resourceTypes: ['websocket'], tabIds: socketTabs },
      workerHosts.length > 0 && { ...CHANGES, tabIds: [NO_TAB], initiatorDomains: workerHosts },
      newTabHosts.length > 0 &&
        excludedTabIds && { ...CHANGES, excludedTabIds, initiatorDomains: newTabHosts },
    ];
    const text = JSON.stringify(conditions);
    if (text === this.applied) return;
    await chrome.declarativeNetRequest.updateSessionRules({
      removeRuleIds: RULE_IDS,
      addRules: conditions.flatMap((condition, index) =>
        condition ? { id: index + 1, action: { type: 'block' as const }, condition } : [],
      ),
    });
    this.applied = text;
  }
}
