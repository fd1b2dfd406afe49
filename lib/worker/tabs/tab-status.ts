import type { Session } from '../../model/session';
import type { TabStatus } from '../../model/ui-messages';
import { delay } from '../core/background-work';
import { pageTargets } from '../debugger/debuggers';
import type { TabHold } from '../debugger/tab-hold';
import { wake } from '../frames/injection';
import { isOwnUrl } from '../senders';
import type { Supervision } from './supervision';

/** A page that is stuck in a dialog takes no script until that is answered. */
const ENTRY_PATIENCE_MS = 500;
const WEB_STORE = /^https:\/\/(chromewebstore\.google\.com|chrome\.google\.com\/webstore)\b/;

const isInReach = (url = '') => /^(https?|file|about|blob|data):/.test(url) && !WEB_STORE.test(url);

export interface TabStatusPorts {
  supervision: Pick<Supervision, 'get' | 'reasonFor' | 'sessionOf'>;
  holdOf(tab: number): Pick<TabHold, 'cannotHold' | 'spell'> | undefined;
  hasGate(tab: number): boolean;
  hasOurDebugger(tab: number): boolean;
  isApprovalWindow(tab: number): boolean;
  isTaken(tab: number): boolean;
  agentsFor(targetId: string | undefined): TabStatus['agents'];
  driverOf(targetId: string): Session | undefined;
}

/** What the popup says of every open tab but the extension's own. */
export async function tabStatuses(ports: TabStatusPorts): Promise<TabStatus[]> {
  const { supervision } = ports;
  const [open, targets] = await Promise.all([chrome.tabs.query({}), pageTargets()]);
  const canEnter = async (tab: number) =>
    ports.hasGate(tab) ||
    Promise.race([wake(tab, 'top'), delay(ENTRY_PATIENCE_MS).then(() => true)]);

  const statuses = open.map(async ({ id: tabId, groupId, discarded }): Promise<TabStatus[]> => {
    // Unlike a tab, a target gives the address of a blank page, of the browser's and of ours.
    const target = targets.find((each) => each.tabId === tabId);
    const { title = '', url = '', attached = false } = target ?? {};
    if (tabId === undefined || isOwnUrl(url) || ports.isApprovalWindow(tabId)) return [];
    const state = supervision.get(tabId);
    const hold = ports.holdOf(tabId);
    const drivenBy = target && ports.driverOf(target.id);
    const outOfReach = !isInReach(url);
    const shouldEnter = !!supervision.sessionOf(tabId) && !outOfReach && !discarded;
    return [
      {
        tabId,
        title,
        url,
        supervisedBy: supervision.reasonFor(state),
        takenOver: Boolean(state?.takenOver),
        inGroup: groupId >= 0,
        debugged: attached && !drivenBy && !ports.hasOurDebugger(tabId),
        outOfReach,
        notEntered: shouldEnter && !(await canEnter(tabId)),
        requestsBlocked: outOfReach ? undefined : hold?.cannotHold,
        keepsUnsent: !!hold && !hold.spell,
        drivenBy,
        takenFromRelay: ports.isTaken(tabId),
        agents: ports.agentsFor(target?.id),
      },
    ];
  });
  return (await Promise.all(statuses)).flat();
}
