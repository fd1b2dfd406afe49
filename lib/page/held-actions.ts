import type { FrameMessage, WorkerMessage } from '../model/frame-messages';
import { type Author, tellRelay } from './catch/frame-status';
import type { Step } from './caught-action';
import { type Bound, bind, randomId } from './describe/binding';

interface Version extends Bound {
  step: Step;
  /** What this version added to the one before. */
  addition?: Step;
}

/** A key that needs no verdict, for as long as `isRead` holds. */
export interface Read {
  step: Step;
  isRead(): boolean;
}

interface Held {
  id: string;
  author: Author;
  state: 'proposed' | 'queued' | 'waiting' | 'running';
  wasConnected: boolean;
  versions: Version[];
  /** Reads that came after it, and wait for it. Absent once it has run. */
  reads?: Read[];
}

export interface HeldStepsPorts {
  send(message: FrameMessage): void;
  run(id: string, step: Step, isUnchanged: () => boolean): Promise<boolean>;
  /** A step of this author did not run, so what followed it must not either. */
  onBlocked(author: Author): void;
}

const latest = (held: Held) => held.versions.at(-1) as Version;

/** The frame's side of the exchange that `frame-messages.ts` sets out. */
export class HeldSteps {
  private readonly held = new Map<string, Held>();
  /** Steps behind a repeat. Whether it is a retry depends on whether the first has to wait. */
  private backlog: { step: Step; author: Author }[] = [];

  constructor(private readonly ports: HeldStepsPorts) {}

  /** Whether a replay is under way that was not allowed as a submission. */
  get forbidsSubmit(): boolean {
    return [...this.held.values()].some(
      (held) => held.state === 'running' && latest(held).proposal.action.kind !== 'submit',
    );
  }

  get isEmpty(): boolean {
    return !this.held.size;
  }

  elementOf(id: string): Element | undefined {
    const held = this.held.get(id);
    return held && latest(held).step.element;
  }

  isHolding(element: Element): boolean {
    return [...this.held.values()].some((held) => latest(held).step.element === element);
  }

  awaits(element: Element): boolean {
    return [...this.held.values()].some(
      (held) => held.state !== 'running' && latest(held).step.element === element,
    );
  }

  add(step: Step, author: Author): void {
    this.backlog.push({ step, author });
    this.drain();
  }

  /** Puts a read behind its author's last step. Returns whether there is one still to run. */
  follow(read: Read, author: Author): boolean {
    return !!this.lastOf(author)?.reads?.push(read);
  }

  hear(message: Extract<WorkerMessage, { id: string }>): void {
    const held = this.held.get(message.id);
    if (!held) return;
    if (message.type === 'queued') held.state = 'queued';
    else if (message.type === 'turn') this.takeTurn(held);
    else if (message.type === 'waiting') held.state = 'waiting';
    else if (message.type === 'run') void this.run(held, message.version);
    else if (message.type === 'ended') {
      this.held.delete(held.id);
      if (!message.outcome.startsWith('allowed')) this.block(held);
    }
    this.drain();
  }

  /** The worker is gone. Returns the authors of the steps that now never run. */
  loseAll(): Author[] {
    const lost = [...this.held.values()].filter(({ state }) => state !== 'running');
    this.held.clear();
    for (const held of lost) {
      const { id, author } = held;
      this.block(held);
      if (author.session !== undefined) tellRelay({ type: 'lost', id });
    }
    return lost.map(({ author }) => author);
  }

  private block(held: Held): void {
    const { author } = held;
    latest(held).step.abandon?.();
    this.backlog = this.backlog.filter((next) => next.author.session !== author.session);
    this.ports.onBlocked(author);
  }

  private lastOf({ session }: Author): Held | undefined {
    return [...this.held.values()].findLast(({ author }) => author.session === session);
  }

  private drain(): void {
    for (let next = this.backlog[0]; next; next = this.backlog[0]) {
      const { author } = next;
      const last = this.lastOf(author);
      const step = (!last && next.step.atTurn?.()) || next.step;
      const open = last?.state === 'running' || last?.reads?.length ? undefined : last;
      const merged = open && latest(open).step.merge?.(step);
      const version = { ...bind(merged ?? step), step: merged ?? step, addition: step };
      const isRepeat = open && version.proposal.sameAs === latest(open).proposal.sameAs;
      const held = open && (merged || isRepeat) ? open : undefined;
      const id = held?.id ?? randomId();
      if (author.session !== undefined) tellRelay({ type: 'held', id, session: author.session });
      if (isRepeat && !merged && open.state !== 'waiting') return;
      this.backlog.shift();
      if (!held) {
        const wasConnected = step.element.isConnected;
        this.held.set(id, {
          id,
          author,
          state: 'proposed',
          wasConnected,
          versions: [version],
          reads: [],
        });
        this.ports.send({ type: 'propose', id, session: author.session, ...version.proposal });
      } else if (!isRepeat) {
        held.versions.push(version);
        if (held.state !== 'queued') this.revise(held);
      }
    }
  }

  private revise(held: Held): void {
    const version = held.versions.length - 1;
    this.ports.send({ type: 'revise', id: held.id, version, ...latest(held).proposal });
  }

  /** The steps before it have changed the page, so describe it again. */
  private takeTurn(held: Held): void {
    const step = latest(held).step.atTurn?.() ?? latest(held).step;
    held.state = 'proposed';
    if (held.wasConnected && !step.element.isConnected) {
      this.ports.send({ type: 'drop', id: held.id });
      return;
    }
    held.versions.push({ ...bind(step), step });
    this.revise(held);
  }

  private async run(held: Held, index: number): Promise<void> {
    const { id, author, versions } = held;
    const allowed = versions[index];
    // What was added while the decision was on its way becomes a step of its own.
    const additions = versions
      .slice(index + 1)
      .flatMap(({ addition }) => (addition ? { step: addition, author } : []));
    const keepsOrder = !additions.length || this.lastOf(author) === held;
    held.state = 'running';
    this.backlog.unshift(...additions);
    const isUnchanged = () => !!allowed && bind(allowed.step).binding === allowed.binding;
    const result = await (allowed && keepsOrder
      ? this.ports.run(id, allowed.step, isUnchanged)
      : Promise.resolve(false)
    ).then(
      (ran) => (ran ? 'ran' : 'stale'),
      () => 'interrupted' as const,
    );
    for (const { step, isRead } of (result === 'ran' && held.reads) || [])
      await this.ports.run(id, step, isRead).catch(() => {});
    held.reads = undefined;
    if (this.held.has(id)) this.ports.send({ type: 'finished', id, result });
  }
}
