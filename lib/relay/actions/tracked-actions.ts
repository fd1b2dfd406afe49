import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import type { Action } from '../../model/action';
import { type ActionRecord, wasAllowed } from '../../model/record';
import type { RelayCall, WorkerEvent } from '../../model/relay-messages';
import { tellAgent } from '../../policy/tell-agent';
import type { Ended } from '../api';
import { Changes, deferred, Recent } from '../cdp/waiting';
import type { AgentSession } from '../server/session';
import type { Tab } from '../tabs/tab';
import type { WorkerLink } from './worker-link';

type Call<Type> = Extract<RelayCall, { type: Type }>;
export interface Proposal extends Omit<Call<'propose'>, 'type' | 'id' | 'session' | 'digest'> {
  /** The unmasked values, which tell it from an action that reads alike. They stay in the relay. */
  exact?: unknown;
}

export const GATE_IS_DOWN =
  'Interrupted: the action was not done, because the gate stopped answering. Read the page again, and repeat the action only if it is still needed.';

const MAY_HAVE_RUN =
  'Interrupted: the gate stopped answering, and the action may have reached the page. Read the page again, and repeat the action only if it is still needed.';

/** Every client's own time-out has passed by then, unless it was raised. */
const PATIENCE_MS = 30_000;
/** How long the worker gets for what it does at once. */
const PROMPT_MS = 5000;
/** How long a frame gets to say that it has lost the worker. */
const LOST_MS = 2000;

/** An action on its way through the gate, as far as the relay knows it. */
export interface Step {
  readonly id: string;
  /** Who runs it if it is allowed. */
  runner: 'page' | 'relay' | 'seat';
  session?: AgentSession;
  tab?: Tab;
  action?: Action;
  /** Since when it waits for a person. */
  waitingSince?: number;
  replaying?: boolean;
  abandoned?: boolean;
  /** The client neither waits for the person nor hears the outcome. */
  quiet?: boolean;
  ended?: boolean;
  /** What the agent is told, if the step ended without running. */
  refusal?: string;
}

/** The open steps of every session. The worker judges them; this only follows what it says. */
export class Steps {
  readonly changes = new Changes();
  readonly sessions = new Map<string, AgentSession>();
  private readonly open = new Map<string, Step>();
  /** A frame and the worker are separate processes, so `ended` can overtake `held`. */
  private readonly past = new Recent<string, Step>(500);
  private readonly endings = new Map<string, (ended: Ended) => void>();
  /** Told to agents as interrupted. A worker that was only slow still holds them. */
  private givenUp: string[] = [];
  private readonly salt = randomBytes(16);

  constructor(private readonly worker: WorkerLink) {
    worker.on('event', (event) => this.onEvent(event));
    worker.on('down', () => {
      for (const step of this.all()) {
        this.givenUp.push(step.id);
        if (step.runner === 'page') void this.hearFromFrame(step);
        else this.interrupt(step.id);
      }
    });
    worker.on('up', () => {
      for (const id of this.givenUp.splice(0)) void this.withdraw({ id }, 'cancelled');
      for (const session of this.sessions.values()) void session.announce();
    });
  }

  all(): Step[] {
    return [...this.open.values()];
  }

  /** A frame has swallowed a step, or a retry has joined one. */
  held(id: string, session: AgentSession | undefined, tab: Tab): Step {
    const step = this.find(id);
    step.session ??= session;
    step.quiet = step.session?.seat.pausing === false;
    if (!step.ended) step.tab = tab;
    this.changes.notify();
    return step;
  }

  propose(
    session: AgentSession,
    runner: Step['runner'],
    { exact, ...proposal }: Proposal,
    tab?: Tab,
  ): { step: Step; ended: Promise<Ended> } {
    const step: Step = { id: randomUUID(), runner, session, tab, action: proposal.action };
    const ending = deferred<Ended>();
    this.open.set(step.id, step);
    this.endings.set(step.id, ending.resolve);
    const digest = createHmac('sha256', this.salt)
      .update(JSON.stringify([tab?.id, exact]))
      .digest('hex');
    void this.worker.isUp().then(async () => {
      if (step.ended) return;
      const call = {
        type: 'propose',
        id: step.id,
        session: session.id,
        digest,
        ...proposal,
      } as const;
      if (session.isClosed || !(await this.worker.call(call))) this.interrupt(step.id);
    });
    return { step, ended: ending.promise };
  }

  /** Waits for as long as the client should, and gives the first refusal that it should hear. */
  async refusalOf(steps: Step[]): Promise<string | undefined> {
    const isOver = (step: Step) => step.ended || (step.quiet && step.waitingSince !== undefined);
    if (!(await this.changes.until(() => steps.every(isOver), PATIENCE_MS))) {
      for (const step of steps) this.abandon(step);
      await this.changes.until(() => steps.every(isOver));
    }
    return steps.find((step) => step.refusal && !step.quiet)?.refusal;
  }

  abandon(step: Step): void {
    if (step.ended || step.abandoned) return;
    step.abandoned = true;
    void this.worker.call({ type: 'abandoned', id: step.id });
  }

  async withdraw({ id }: { id: string }, cause: Call<'withdraw'>['cause']): Promise<void> {
    await this.worker.isUp();
    await this.worker.call({ type: 'withdraw', id, cause });
  }

  /** For steps that the worker has reason to end now. Nobody is left waiting if it does not. */
  async expectEnd(steps: Step[]): Promise<void> {
    await this.changes.until(() => steps.every((step) => step.ended), PROMPT_MS);
    for (const step of steps) this.interrupt(step.id);
  }

  interrupt(id: string, mayHaveRun = false): void {
    const step = this.find(id);
    if (step.ended) return;
    const { action, session } = step;
    if (!action || !session) {
      this.end(step, mayHaveRun ? MAY_HAVE_RUN : GATE_IS_DOWN);
      return;
    }
    const at = Date.now();
    const record: ActionRecord = {
      id,
      proposedAt: step.waitingSince ?? at,
      at,
      session: session.who,
      action,
      site: '',
      effect: 'unknown',
      evidence: { from: 'nothing' },
      because: { step: 'unjudged', text: 'the gate stopped answering' },
      outcome: 'interrupted',
      cause: mayHaveRun ? 'replay-failed' : 'worker-restarted',
    };
    this.onEvent({ type: 'ended', record, message: tellAgent(record) });
  }

  /** A dying worker may have just sent `run`. Only a frame's `lost` proves that the step did not. */
  private async hearFromFrame(step: Step): Promise<void> {
    await this.changes.until(() => Boolean(step.ended), LOST_MS);
    this.interrupt(step.id, true);
  }

  private find(id: string): Step {
    const known = this.open.get(id) ?? this.past.get(id);
    if (known) return known;
    const step: Step = { id, runner: 'page' };
    this.open.set(id, step);
    return step;
  }

  private onEvent(event: WorkerEvent): void {
    if (event.type === 'input') return void this.replay(event);
    const step = this.find(event.type === 'ended' ? event.record.id : event.id);
    if (step.ended) return;
    if (event.type === 'waiting') {
      step.session ??= this.sessions.get(event.session);
      step.action = event.action;
      step.waitingSince ??= Date.now();
      step.session?.seat.emit('waiting', event);
      this.changes.notify();
      return;
    }
    const { record, message } = event;
    const session = step.session ?? this.sessions.get(record.session.id);
    session?.seat.emit('ended', event);
    this.endings.get(step.id)?.(event);
    this.end(step, wasAllowed(record.outcome) ? undefined : message);
  }

  private end(step: Step, refusal: string | undefined): void {
    Object.assign(step, { ended: true, refusal, action: undefined, tab: undefined });
    this.open.delete(step.id);
    this.endings.delete(step.id);
    this.past.set(step.id, step);
    this.changes.notify();
  }

  private async replay({ id, commands }: Extract<WorkerEvent, { type: 'input' }>): Promise<void> {
    const step = this.find(id);
    await this.changes.until(() => Boolean(step.tab ?? step.ended), PROMPT_MS);
    const ok = (await step.tab?.replay(step, commands)) ?? false;
    await this.worker.call({ type: 'input-sent', id, ok });
  }
}
