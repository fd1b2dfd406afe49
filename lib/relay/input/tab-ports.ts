import { GATE_IS_DOWN } from '../actions/tracked-actions';
import type { WorkerLink } from '../actions/worker-link';
import type { Chrome } from '../cdp/chrome';
import type { Driver } from '../tabs/driver';
import type { Tab } from '../tabs/tab';
import { blindProposal } from './blind-input';
import type { InputPorts } from './input-queue';

export const inputPorts = (
  chrome: Chrome,
  worker: Pick<WorkerLink, 'isUp'>,
  session: Driver,
  tab: Tab,
): InputPorts => ({
  arm: () => tab.arm(session),
  isStopped: () => tab.isStopped,
  async judgeUnseen(input) {
    await tab.ready;
    if (!(await worker.isUp())) return { rejection: GATE_IS_DOWN };
    const proposal = await blindProposal(chrome, tab, input);
    return proposal && { rejection: await session.judge(proposal, tab) };
  },
  earlierRequests: () =>
    session.requests.has(tab) ? session.requests.awaitEarlier(tab) : undefined,
  ownRequests: () => session.requests.awaitIn(tab),
});
