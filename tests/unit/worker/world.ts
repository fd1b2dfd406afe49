import { afterEach, beforeEach, vi } from 'vitest';
import type { Action } from '../../../lib/model/action';
import type { Decision } from '../../../lib/model/approval';
import type { RunResult, WorkerMessage } from '../../../lib/model/frame-messages';
import type { Permit } from '../../../lib/model/permit';
import type { Rule, RuleTerms, Settings } from '../../../lib/model/policy';
import type { ActionRecord } from '../../../lib/model/record';
import type { RelaySession, Run } from '../../../lib/model/session';
import { Unsent } from '../../../lib/policy/requests/unsent';
import { Gatekeeper, type Restored } from '../../../lib/worker/core/gatekeeper';
import { actionText, type PendingAction } from '../../../lib/worker/core/pending-action';
import type { Frame, Store } from '../../../lib/worker/core/ports';
import { RequestGate } from '../../../lib/worker/requests/request-gate';
import { actionsAt, NOW, SHOP, settingsWith } from '../policy/samples';

export const click = (name = 'Go'): Action => actionsAt(SHOP, name).click;
export const ALLOW_CLICKS: RuleTerms = { verdict: 'allow', site: 'shop.example', kinds: ['click'] };

export const settle = () => vi.advanceTimersByTimeAsync(0);

export function useFakeClock(): void {
  beforeEach(() => void vi.useFakeTimers({ now: NOW }));
  afterEach(() => void vi.useRealTimers());
}

/** A store in memory whose writes can be held back, or fail. */
export class Disk implements Store {
  readonly records = new Map<string, ActionRecord>();
  readonly pending = new Map<string, ActionRecord>();
  readonly rules = new Map<string, Rule>();
  readonly permits = new Map<string, Permit>();
  readonly runs = new Map<string, Run>();
  readonly state: Record<string, unknown> = {};
  readonly memory: Record<string, unknown> = {};
  full = false;
  slow = false;
  private readonly held: (() => void)[] = [];

  addRecord = (record: ActionRecord, ifLost?: ActionRecord) =>
    this.write(() => {
      if (this.records.has(record.id)) throw new Error('The id is taken');
      this.records.set(record.id, record);
      if (ifLost) this.pending.set(record.id, ifLost);
      else this.pending.delete(record.id);
    });
  amendRecord = (record: ActionRecord) =>
    this.write(() => {
      this.records.set(record.id, record);
      this.pending.delete(record.id);
    });
  confirmRecord = (id: string) => this.write(() => this.pending.delete(id));
  noteRequests = (id: string, requests: ActionRecord['requests']) =>
    this.write(() => Object.assign(this.records.get(id) ?? {}, { requests }));
  putPending = (record: ActionRecord) => this.write(() => this.pending.set(record.id, record));
  putRules = (rules: Rule[]) => this.write(() => rules.map((r) => this.rules.set(r.id, { ...r })));
  deleteRule = (id: string) => this.write(() => this.rules.delete(id));
  putPermit = (permit: Permit, isGone?: string) =>
    this.write(() =>
      isGone
        ? this.permits.delete(permit.id)
        : this.permits.set(permit.id, structuredClone(permit)),
    );
  putRun = (run: Run) => this.write(() => this.runs.set(run.id, run));
  putState = (key: string, value: unknown) => this.write(() => Reflect.set(this.state, key, value));
  remember = async (key: string, value: unknown) => {
    this.memory[key] = JSON.parse(JSON.stringify(value));
  };

  commitOne(): void {
    this.held.shift()?.();
  }

  commitAll(): void {
    this.slow = false;
    while (this.held.length > 0) this.commitOne();
  }

  private async write(change: () => unknown): Promise<void> {
    await (this.slow ? new Promise<void>((resolve) => this.held.push(resolve)) : undefined);
    if (this.full) throw new Error('The disk is full');
    change();
  }
}

export class FakeFrame implements Frame {
  readonly documentId = crypto.randomUUID();
  readonly heard: WorkerMessage[] = [];
  closed = false;
  onRun = (_id: string) => {};

  constructor(readonly tab = 1) {}

  post(message: WorkerMessage): boolean {
    if (this.closed) return false;
    this.heard.push(message);
    if (message.type === 'run') this.onRun(message.id);
    return true;
  }

  about(id: string): string[] {
    return this.heard.filter((m) => 'id' in m && m.id === id).map(({ type }) => type);
  }
}

interface Where {
  frame?: FakeFrame;
  session?: string;
}

/** The core, with a test in the place of the frames, the relay and the person. */
export class World {
  readonly gate: Gatekeeper;
  readonly requests: RequestGate;
  readonly frame = new FakeFrame();
  readonly told: { record: ActionRecord; message: string }[] = [];
  readonly waited: string[] = [];
  onEnded = (_record: ActionRecord) => {};

  constructor(
    settings: Partial<Settings> = {},
    readonly disk = new Disk(),
    restored: Partial<Restored> = {},
  ) {
    this.requests = new RequestGate(
      () => this.gate,
      disk,
      Unsent.array().parse(disk.memory.unsent ?? []),
      () => {},
    );
    this.gate = new Gatekeeper(
      disk,
      {
        waiting: ({ id }) => this.waited.push(id),
        proposed: (pending) => this.requests.proposed(pending),
        running: (pending, record) => this.requests.running(pending, record),
        asking() {},
        changed() {},
        ended: (pending, record, message) => {
          this.requests.ended(pending, record);
          this.told.push({ record, message });
          this.onEnded(record);
        },
      },
      {
        settings: settingsWith(settings),
        rules: [],
        halts: [],
        sessions: [],
        sessionRules: [],
        permits: structuredClone([...disk.permits.values()]),
        ...restored,
      },
      (tab, action) => this.requests.canTry(tab, action),
    );
  }

  /** A new worker. With `browser`, what was only in memory is gone too. */
  restart(what: 'worker' | 'browser'): World {
    const { state, memory, rules } = this.disk;
    const kept = { ...state, ...(what === 'worker' && memory), rules: [...rules.values()] };
    return new World(this.gate.preferences.settings, this.disk, kept);
  }

  connect(id: string, { unattended = false, policy, ...who }: Partial<RelaySession> = {}) {
    return this.gate.sessions.open({ id, ...who }, { unattended, policy });
  }

  /** An action in a page. Without a session it is of the extension alone. */
  async act(action: Action, { frame = this.frame, session }: Where = {}): Promise<string> {
    const id = crypto.randomUUID();
    const proposal = {
      id,
      frame,
      action,
      sameAs: frame.documentId + actionText(action),
      version: 0,
    };
    const { gate } = this;
    if (session !== undefined) gate.proposeRelayed(session, proposal);
    else
      gate.lifecycle.propose({
        ...proposal,
        session: gate.sessions.open({ id: `tab-${frame.tab}` }),
      });
    await settle();
    return id;
  }

  /** An action that only the relay can see. */
  async relay(action: Action, session: string): Promise<string> {
    const id = crypto.randomUUID();
    this.gate.proposeRelayed(session, { id, action, sameAs: actionText(action), version: 0 });
    await settle();
    return id;
  }

  pending(id: string): PendingAction {
    const pending = this.gate.open.get(id);
    if (!pending) throw new Error('The step has ended');
    return pending;
  }

  /** Without an action, the action is as it was. */
  async revise(id: string, action = this.pending(id).action): Promise<void> {
    const pending = this.pending(id);
    const sameAs = pending.frame?.documentId + actionText(action);
    this.gate.lifecycle.revise(pending, { action, sameAs, version: pending.version + 1 });
    await settle();
  }

  async finish(id: string, result: RunResult = 'ran'): Promise<void> {
    this.gate.lifecycle.finish(this.pending(id), result);
    await settle();
  }

  card(id: string) {
    return this.gate.approvals().find((approval) => approval.id === id);
  }

  async decide(id: string, decision: Decision = { type: 'allow' }) {
    const answer = await this.gate.lifecycle.decide(id, this.card(id)?.revision ?? -1, decision);
    await settle();
    return answer;
  }

  refuse(id: string, reason = 'Not today') {
    return this.decide(id, { type: 'refuse', reason });
  }

  /** What the agent was told of this action, if it has ended. */
  end(id: string): ActionRecord | undefined {
    return this.told.find(({ record }) => record.id === id)?.record;
  }
}
