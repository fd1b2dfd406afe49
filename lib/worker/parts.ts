import { isOpen } from '../model/permit';
import { type ActionRecord, wasAllowed } from '../model/record';
import type { CannotHold, Overview } from '../model/ui-messages';
import { remember } from '../store/memory';
import * as writes from '../store/writes';
import { unawaited } from './core/background-work';
import { Gatekeeper } from './core/gatekeeper';
import type { PendingAction } from './core/pending-action';
import type { Store } from './core/ports';
import { Debuggers } from './debugger/debuggers';
import { Replays } from './debugger/replays';
import { RequestHolds } from './debugger/request-holds';
import { blockedNotice, notifyBlocked } from './debugger/tell-blocked';
import { FrameOrder } from './frames/frame-order';
import { FramePorts } from './frames/frame-ports';
import { Notices } from './frames/notices';
import { Pictures } from './frames/pictures';
import { Reveals } from './frames/reveals';
import { MorningQueue } from './morning-queue';
import { AgentGroups } from './relay/agent-groups';
import { RelayLink } from './relay/relay-link';
import { TakenTabs } from './relay/taken-tabs';
import { tellRelay } from './relay/tell-relay';
import { RequestGate } from './requests/request-gate';
import type { restore } from './restore';
import { SupervisedTabs } from './tabs/supervised-tabs';
import { tabStatuses } from './tabs/tab-status';
import { ApprovalWindow } from './ui/approval-window';
import { Badge } from './ui/badge';
import { Overviews } from './ui/overviews';
import { scheduleRetention, stayAwakeWhile, warmUp } from './upkeep';

const ENDINGS_SHOWN = 20;

const endingOf = ({ id, outcome, cause, pageMayHold }: ActionRecord) => ({
  id,
  outcome,
  cause,
  pageMayHold,
});

/** The worker's parts, wired to one another. */
export class Parts {
  readonly store: Store = {
    ...writes,
    remember,
    addRecord: (record, ifLost) =>
      this.stamped(writes.addRecord(this.masked(record), ifLost && this.masked(ifLost))),
    amendRecord: (record) => this.stamped(writes.amendRecord(this.masked(record))),
    putPending: (record) => writes.putPending(this.masked(record)),
    noteRequests: (id, requests) =>
      this.stamped(writes.noteRequests(id, this.gate.secrets.mask(requests))),
    putPermit: async (permit, isGone) => {
      await this.stamped(writes.putPermit(permit, isGone));
      if (permit.type === 'exact') this.relay.tellDecided();
    },
    putRun: (run) => this.stamped(writes.putRun(run)),
  };
  readonly frames = new FramePorts();
  readonly order = new FrameOrder((tab) => this.frames.inTab(tab));
  readonly notices: Notices = new Notices(this.frames, (tab) => {
    const { spell, cannotHold } = this.holds.of(tab) ?? {};
    return spell && cannotHold && blockedNotice(cannotHold);
  });
  readonly pictures = new Pictures();
  readonly reveals = new Reveals();
  readonly window = new ApprovalWindow(() => this.gate.windowClosed());
  readonly debuggers = new Debuggers();
  readonly replays = new Replays({
    debuggers: this.debuggers,
    holdOf: (tab) => this.holds.of(tab),
    blocked: (_tab, why) => unawaited(notifyBlocked(why)),
  });
  readonly morning = new MorningQueue(
    () => this.gate.permits,
    () => {
      this.overviews.recordsChanged();
      this.relay.tellDecided();
    },
  );
  readonly overviews = new Overviews(() => ({
    approvals: this.gate.approvals(),
    rules: this.gate.rulebook.all(),
    permits: this.gate.permits.all().filter((permit) => isOpen(permit, Date.now())),
    settings: this.gate.preferences.settings,
    halts: this.gate.halts.all(),
    endings: this.endings,
    relayed: this.relay.attached,
  }));
  readonly gate: Gatekeeper;
  readonly requests: RequestGate;
  readonly relay: RelayLink;
  readonly taken: TakenTabs;
  readonly groups: AgentGroups;
  readonly tabs: SupervisedTabs;
  readonly holds: RequestHolds;
  readonly badge: Badge;
  readonly warmUp = warmUp;
  private showing = false;
  private endings: Overview['endings'];

  constructor(restored: Awaited<ReturnType<typeof restore>>, listenToTabs: (on: boolean) => void) {
    this.groups = new AgentGroups((sharings) => remember('sharings', sharings), restored.sharings);
    this.taken = new TakenTabs(
      {
        gate: () => this.gate,
        save: (taken) => {
          for (const [tab] of taken) this.groups.noteUse(tab);
          this.changed();
          return remember('taken', taken);
        },
      },
      restored.taken,
    );
    this.requests = new RequestGate(
      () => this.gate,
      this.store,
      restored.unsent,
      () => this.changed(),
    );
    this.requests.onCovered = ({ relay, who }, covered) => {
      if (relay) tellRelay({ type: 'covered', session: who.id, covered });
    };
    this.requests.visits.onVisited = ({ relay }, record) => {
      if (relay) tellRelay({ type: 'visited', record: this.masked(record) });
    };
    this.requests.readings.lacksCookies = async (tab, url) =>
      typeof tab === 'string'
        ? this.relay.lacksCookies(tab, url)
        : !!(await this.holds.of(tab)?.lacksCookies(url));
    this.requests.readings.scriptsTold = (tab) => this.holds.of(tab)?.held?.caughtUp();
    this.endings = restored.interrupted.map(endingOf).slice(-ENDINGS_SHOWN);
    this.gate = new Gatekeeper(
      this.store,
      {
        proposed: (pending) => {
          this.requests.proposed(pending);
          this.taken.proposed(pending);
        },
        running: (pending, record) => this.requests.running(pending, record),
        waiting: ({ id, session, action }) => {
          if (!session.relay) return;
          tellRelay({
            type: 'waiting',
            id,
            session: session.who.id,
            action: this.gate.secrets.mask(action),
          });
        },
        asking: (pending) => {
          this.notices.asking(pending, this.gate.secrets.mask(pending.action));
          unawaited(this.taken.asking(pending));
        },
        ended: (pending, record, message) => this.ended(pending, record, message),
        changed: () => this.changed(),
      },
      restored,
      (tab, action) => this.requests.canTry(tab, action),
    );
    this.relay = new RelayLink(
      this.gate,
      this.requests,
      this.morning,
      this,
      this.store,
      restored.relayed,
      restored.interrupted,
      () => {
        warmUp();
        this.tabs.relayChanged();
        this.changed();
      },
    );
    this.tabs = new SupervisedTabs(this, restored.supervision, listenToTabs);
    this.badge = new Badge(this.tabs.supervision);

    this.holds = new RequestHolds(
      {
        debuggers: this.debuggers,
        requests: this.requests,
        supervision: this.tabs.supervision,
        isAsking: () => this.gate.open.all().some(({ announced }) => announced),
        isRelayed: () => this.relay.attached,
        remember: (holds) => remember('holds', holds),
        blockChanged: (tab, why) => this.tellBlocked(tab, why),
        changed: () => this.changed(),
      },
      restored.holds,
    );
    this.requests.onHandOver = (targetId) => this.holds.takeFromRelay(targetId);

    if (restored.kept) unawaited(this.tabs.resume(restored.kept));
    unawaited(this.window.adopt());
    unawaited(scheduleRetention());
    if (this.relay.attached) warmUp();
    stayAwakeWhile(() => this.relay.attached || this.gate.open.all().length > 0);
    this.changed();
  }

  /** Shows the new state once, however many changes one event makes. */
  changed(): void {
    if (this.showing) return;
    this.showing = true;
    queueMicrotask(() => {
      this.showing = false;
      this.holds.follow();
      this.tabs.listenIfNeeded();
      const approvals = this.gate.approvals();
      this.window.follow(approvals);
      this.overviews.publish();
      this.relay.followSettings();
      const halted = this.gate.halts.all().length > 0;
      this.badge.follow({
        waiting: approvals.length,
        halted,
        relayed: this.relay.attached,
        taken: this.taken.all(),
      });
    });
  }

  tabStatuses() {
    return tabStatuses({
      supervision: this.tabs.supervision,
      holdOf: (tab) => this.holds.of(tab),
      hasGate: (tab) => !!this.frames.topOf(tab),
      hasOurDebugger: (tab) => this.debuggers.isOurs(tab),
      isApprovalWindow: (tab) => this.window.holds(tab),
      isTaken: (tab) => this.taken.has(tab),
      agentsFor: (targetId) => this.groups.agentsFor(targetId),
      driverOf: (targetId) => this.gate.sessions.get(this.requests.driverOf(targetId) ?? '')?.who,
    });
  }

  /** A page of the browser's own, such as a new tab, has nothing to send. */
  private tellBlocked(tab: number, why: CannotHold | undefined): void {
    if (why === 'closed-page') return;
    if (why) unawaited(notifyBlocked(why));
    if (this.tabs.supervision.sessionOf(tab)) this.notices.blockChanged(tab);
  }

  private ended(pending: PendingAction, record: ActionRecord, message: string): void {
    this.requests.ended(pending, record);
    unawaited(this.morning.noteEnded(record));
    this.taken.ended(record);
    if (pending.announced) {
      this.endings = [...this.endings, endingOf(record)].slice(-ENDINGS_SHOWN);
      this.changed();
    }
    if (pending.action.kind === 'close-tab' && wasAllowed(record.outcome))
      this.tabs.expectClose(pending.frame?.tab);
    this.notices.ended(pending, record, message);
    // The relay also holds requests that no agent of its own is waiting on.
    if (!pending.session.relay && typeof pending.request?.tab !== 'string') return;
    this.relay.replayed(pending.id, false);
    tellRelay({
      type: 'ended',
      record: this.masked(record),
      message,
      isUnprompted: pending.request?.isUnprompted,
    });
  }

  private masked(record: ActionRecord): ActionRecord {
    return this.gate.secrets.maskRecord(record);
  }

  private async stamped(write: Promise<void>): Promise<void> {
    await write;
    this.overviews.recordsChanged();
  }
}
