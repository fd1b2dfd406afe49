import type { Chrome } from './chrome';
import type { DeadEnd } from './dead-end';
import type { Requests } from './requests';
import type { Steps } from './steps';
import type { Tabs } from './tabs';
import type { Targets } from './targets';
import type { WorkerLink } from './worker-link';

/** What every seat and connection of one relay shares. */
export interface Browser {
  chrome: Chrome;
  targets: Targets;
  worker: WorkerLink;
  steps: Steps;
  tabs: Tabs;
  deadEnd: DeadEnd;
  requests: Requests;
  extensionDir: string;
}
