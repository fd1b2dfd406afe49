import type { TrackedActions } from './actions/tracked-actions';
import type { WorkerLink } from './actions/worker-link';
import type { Chrome } from './cdp/chrome';
import type { Targets } from './hiding/targets';
import type { DeadEnd } from './network/dead-end';
import type { Requests } from './network/requests';
import type { Tabs } from './tabs/tabs';

/** What every endpoint and connection of one relay shares. */
export interface Browser {
  chrome: Chrome;
  targets: Targets;
  worker: WorkerLink;
  actions: TrackedActions;
  tabs: Tabs;
  deadEnd: DeadEnd;
  requests: Requests;
  extensionDir: string;
}
