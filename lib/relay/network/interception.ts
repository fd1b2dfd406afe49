import { SerialQueue } from '../../model/serial-queue';
import type { CdpSession, Chrome } from '../cdp/chrome';
import { within } from '../cdp/waiting';
import type { Tabs } from '../tabs/tabs';
import type { DeadEnd } from './dead-end';
import type { Requests } from './requests';

/** What still waits after this is at the dead end, where it fails. */
const DRAIN_MS = 1000;

/** Pauses requests and new pages across the browser, but only while some agent is connected. */
export class Interception {
  private readonly changes = new SerialQueue();
  private agents = 0;
  private cdpSessions: (CdpSession | undefined)[] = [];

  constructor(
    private readonly chrome: Chrome,
    private readonly deadEnd: DeadEnd,
    private readonly requests: Requests,
    private readonly tabs: Pick<Tabs, 'coverPopups'>,
  ) {}

  join(): Promise<void> {
    return this.changes.run(async () => {
      if (this.agents++ === 0) await this.start();
    });
  }

  leave(): Promise<void> {
    return this.changes.run(async () => {
      if (--this.agents > 0) return;
      await within(DRAIN_MS, this.requests.drained());
      await Promise.all(this.cdpSessions.map((each) => each && this.chrome.detach(each)));
    });
  }

  private async start(): Promise<void> {
    const { chrome } = this;
    const [forDeadEnd, forPopups] = await Promise.all([
      chrome.attachToBrowser(),
      chrome.attachToBrowser(),
    ]);
    const forRequests = forDeadEnd && (await chrome.attachBeside(forDeadEnd));
    this.cdpSessions = [forRequests, forDeadEnd, forPopups];
    if (!forDeadEnd || !forRequests || !forPopups) return;
    await Promise.all([
      this.deadEnd.open(forDeadEnd),
      this.requests.intercept(forRequests),
      this.tabs.coverPopups(forPopups),
    ]);
  }
}
