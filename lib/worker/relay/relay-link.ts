import { NOWHERE } from '../../model/action';
import type { InputCommand } from '../../model/frame-messages';
import type { ActionRecord } from '../../model/record';
import { RelayCall, type WorkerEvent } from '../../model/relay-messages';
import type { KnownSecret } from '../../model/value';
import { tellAgent } from '../../policy/tell-agent';
import { isRestrictedByName } from '../core/assess';
import { throttled, unawaited } from '../core/background-work';
import type { Gatekeeper } from '../core/gatekeeper';
import { actionText } from '../core/pending-action';
import type { Store } from '../core/ports';
import type { MorningQueue } from '../morning-queue';
import type { RequestGate } from '../requests/request-gate';
import { Envelope, unreadable } from '../unreadable';
import type { AgentGroups } from './agent-groups';
import type { TakenTabs } from './taken-tabs';
import { tellRelay } from './tell-relay';

const SILENCE_MS = 5_000;
const DECIDED_PERIOD_MS = 100;

/** The worker's side of `relay-messages.ts`. */
export class RelayLink {
  private silence: ReturnType<typeof setTimeout> | undefined;
  private toldBlocked: string[] | undefined;
  private namedAt = new Map<string, number>();
  private readonly replays = new Map<string, (ok: boolean) => void>();
  /** The command keeps a copy, so that `countersign report` needs no browser. */
  readonly tellDecided = throttled(() => unawaited(this.sendDecided()), DECIDED_PERIOD_MS);

  constructor(
    private readonly gate: Gatekeeper,
    private readonly requests: RequestGate,
    private readonly morning: MorningQueue,
    private readonly tabs: { taken: TakenTabs; groups: AgentGroups },
    private readonly store: Store,
    public attached: boolean,
    /** What an earlier worker left waiting. Each is told when its session is opened again. */
    private interrupted: ActionRecord[],
    private readonly attachedChanged: () => void,
  ) {
    if (attached) this.expectMore();
  }

  /** Resolves to the answer, if the call is a question. */
  async take(
    raw: unknown,
  ): Promise<boolean | 'action' | ActionRecord[] | KnownSecret[] | undefined> {
    const { data: call, error } = RelayCall.safeParse(raw);
    if (call?.type === 'leave') return void (await this.left());
    this.expectMore();
    const stored = this.setAttached(true);
    if (call?.type === 'is-restricted') {
      await stored;
      const session = this.gate.sessions.get(call.session);
      return !session?.relay || isRestrictedByName(this.gate, session, call.action);
    }
    if (call?.type === 'decisions') {
      const session = this.gate.sessions.get(call.session);
      return session && this.morning.untold(session.who, call.take);
    }
    if (call?.type === 'secrets') return this.gate.secrets.exchange(call.secrets);
    if (call?.type === 'request') {
      const doubt = this.requests.readings.doubtAbout(call);
      if (doubt) await doubt;
      return this.admit(call);
    }
    if (call) await this.obey(call);
    else {
      const { data: bad } = Envelope.safeParse(raw);
      if (bad?.type !== 'propose')
        throw new Error(`Not a call that the worker knows: ${error.message}`);
      this.gate.proposeRelayed(bad.session ?? '', {
        id: bad.id,
        ...unreadable(bad.id, NOWHERE, error),
      });
    }
    await stored;
    return undefined;
  }

  /** Resolves to whether the relay sent every command. */
  replay(id: string, commands: InputCommand[]): Promise<boolean> {
    return this.have({ type: 'input', id, commands });
  }

  lacksCookies(tab: string, url: string): Promise<boolean> {
    return this.have({ type: 'lacks-cookies', id: crypto.randomUUID(), tab, url });
  }

  followSettings(): void {
    if (this.toldBlocked !== this.gate.preferences.settings.blockedSites) this.tellBlockedSites();
  }

  replayed(id: string, ok: boolean): void {
    this.replays.get(id)?.(ok);
    this.replays.delete(id);
  }

  private tellBlockedSites(): void {
    this.toldBlocked = this.gate.preferences.settings.blockedSites;
    tellRelay({ type: 'blocked-sites', sites: this.toldBlocked });
  }

  private async sendDecided(): Promise<void> {
    if (this.attached) tellRelay({ type: 'decided', records: await this.morning.recent() });
  }

  private have(
    done: Extract<WorkerEvent, { type: 'input' | 'send' | 'lacks-cookies' }>,
  ): Promise<boolean> {
    return new Promise((resolve) => {
      if (this.attached && tellRelay(done)) this.replays.set(done.id, resolve);
      else resolve(false);
    });
  }

  private admit({ id, ...held }: Extract<RelayCall, { type: 'request' }>) {
    if (id === undefined) return void this.requests.noteUnheld(held.tab, held.place, held.request);
    const fate = this.requests.admit(id, { ...held, send: () => this.have({ type: 'send', id }) });
    return typeof fate === 'boolean' ? fate : 'action';
  }

  private obey(
    call: Exclude<
      RelayCall,
      { type: 'leave' | 'secrets' | 'is-restricted' | 'decisions' | 'request' }
    >,
  ): Promise<void> | void {
    const { gate } = this;
    switch (call.type) {
      case 'alive':
        this.tabs.taken.remind();
        this.tellBlockedSites();
        return this.lapseUnnamed(call.sessions);
      case 'run':
        if (call.run.endedAt) unawaited(gate.endRun(call.run.id));
        return this.store.putRun(call.run).then(() => this.sendDecided());
      case 'open-session': {
        const { unattended, policy, ...who } = call.session;
        gate.sessions.open(who, { unattended, policy });
        gate.lifecycle.weighAgain();
        this.tellInterrupted(who.id);
        return gate.sessions.save();
      }
      case 'close-session':
        return gate.closeSession(call.session, 'agent-left');
      case 'propose': {
        const { type: _type, session, digest = '', handOver, clear, ...proposal } = call;
        if (handOver) this.tabs.taken.expectSignIn(call.id, handOver);
        return gate.proposeRelayed(session, {
          ...proposal,
          sameAs: actionText(call.action) + digest,
          version: 0,
          inClear: () => clear,
        });
      }
      case 'withdraw':
        return gate.withdraw(({ id }) => id === call.id, call.cause);
      case 'abandoned':
        return gate.abandoned(call.id);
      case 'batch':
      case 'retrying': {
        const session = gate.sessions.get(call.session);
        if (session && call.type === 'batch') gate.batch(session, call.on);
        else if (session) session.retrying = call.on;
        return;
      }
      case 'sent':
        return this.replayed(call.id, call.ok);
      case 'tab':
        return this.requests.note(call.tab, call.event, call.session);
      case 'shared':
        return this.tabs.groups.hear(call);
      case 'unshare':
        return this.tabs.groups.leave(call.agent, call.close);
      case 'read':
        return this.requests.readings.take(call.tab, call.reading);
      case 'release':
        return this.requests.unsentIn(call.tab)
          ? this.requests.onHandOver(call.tab)
          : this.requests.release(call.tab);
    }
  }

  /** With two relays on one browser, the one that lives keeps the silence from ever coming. */
  private lapseUnnamed(named: string[]): void {
    const now = Date.now();
    const earlier = this.namedAt;
    this.namedAt = new Map();
    for (const session of this.gate.sessions.all()) {
      if (!session.relay || session.lapsed) continue;
      const { id } = session.who;
      const at = named.includes(id) ? now : (earlier.get(id) ?? now);
      if (now - at > SILENCE_MS) unawaited(this.gate.lapse(session, 'agent-left'));
      else this.namedAt.set(id, at);
    }
  }

  private tellInterrupted(session: string): void {
    this.interrupted = this.interrupted.filter(
      (record) =>
        record.session.id !== session ||
        !tellRelay({ type: 'ended', record, message: tellAgent(record) }),
    );
  }

  /** A relay closes its own sessions first, so any that are open belong to another on this browser. */
  private async left(): Promise<void> {
    const shared = this.gate.sessions.all().some(({ relay, lapsed }) => relay && !lapsed);
    if (!shared) await this.detach('for-good');
  }

  private expectMore(): void {
    clearTimeout(this.silence);
    this.silence = setTimeout(() => unawaited(this.detach('for-now')), SILENCE_MS);
  }

  /** A relay that is silent may only be paused, as when the machine sleeps. */
  private async detach(how: 'for-good' | 'for-now'): Promise<void> {
    clearTimeout(this.silence);
    for (const id of this.replays.keys()) this.replayed(id, false);
    const sessions = this.gate.sessions.all().filter(({ relay }) => relay);
    const ending = sessions.map((session) =>
      how === 'for-good'
        ? this.gate.closeSession(session.who.id, 'agent-left')
        : this.gate.lapse(session, 'agent-left'),
    );
    await Promise.all([...ending, this.setAttached(false)]);
    if (how === 'for-good') await this.gate.endRun();
  }

  private async setAttached(attached: boolean): Promise<void> {
    if (attached === this.attached) return;
    this.attached = attached;
    this.attachedChanged();
    await this.store.remember('relayed', attached);
  }
}
