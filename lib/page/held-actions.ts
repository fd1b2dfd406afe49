import type { Action } from '../model/action';
import type { FrameMessage, RunResult, WorkerMessage } from '../model/frame-messages';
import { inClear } from '../model/secrets';
import { type Author, tellRelay } from './catch/frame-status';
import type { CaughtAction } from './caught-action';
import { type Bound, bind } from './describe/binding';
import { randomId } from './random-id';
import { isLocked } from './replay/obstacles';
import type { AllowedAction } from './replay/replayer';
import { noteAuthor } from './typed-secrets';

interface Version extends Bound {
  caught: CaughtAction;
  wasLocked: boolean;
  /** What this version added to the one before. */
  addition?: CaughtAction;
}

/** A key that needs no verdict, for as long as `isRead` holds. */
export interface DeferredKey {
  caught: CaughtAction;
  isRead(): boolean;
}

interface Held {
  id: string;
  author: Author;
  state: 'proposed' | 'queued' | 'waiting' | 'running';
  /** Aborts when the action ends, and with it all that its replay began. */
  lifetime: AbortController;
  wasConnected: boolean;
  versions: Version[];
  /** Reads that came after it, and wait for it. Absent once it has run. */
  reads?: DeferredKey[];
}

export interface HeldActionsPorts {
  send(message: FrameMessage): void;
  run(action: AllowedAction): Promise<RunResult>;
  /** An action of this author did not run, so what followed it must not either. */
  onBlocked(author: Author): void;
}

const latest = (held: Held) => held.versions.at(-1) as Version;

const versionOf = (caught: CaughtAction, addition?: CaughtAction): Version => ({
  ...bind(caught),
  caught,
  wasLocked: isLocked(caught.element),
  addition,
});

/** The frame's side of the exchange that `frame-messages.ts` sets out. */
export class HeldActions {
  private readonly held = new Map<string, Held>();
  /** Actions behind a repeat. Whether it is a retry depends on whether the first has to wait. */
  private backlog: { caught: CaughtAction; author: Author }[] = [];

  constructor(private readonly ports: HeldActionsPorts) {}

  /** Whether a replay is under way that was not allowed as a submission. */
  get forbidsSubmit(): boolean {
    return [...this.held.values()].some(
      (held) => held.state === 'running' && latest(held).described.action.kind !== 'submit',
    );
  }

  get isEmpty(): boolean {
    return !this.held.size;
  }

  elementOf(id: string): Element | undefined {
    const held = this.held.get(id);
    return held && latest(held).caught.element;
  }

  /** The action with nothing masked, if it is still the one that the card shows. */
  reveal(id: string): Action | undefined {
    const held = this.held.get(id);
    if (!held) return undefined;
    const { caught, binding } = latest(held);
    if (bind(caught).binding !== binding) return undefined;
    return inClear(() => bind(caught)).described.action;
  }

  isHolding(element: Element): boolean {
    return [...this.held.values()].some((held) => latest(held).caught.element === element);
  }

  awaits(element: Element): boolean {
    return [...this.held.values()].some(
      (held) => held.state !== 'running' && latest(held).caught.element === element,
    );
  }

  add(caught: CaughtAction, author: Author): void {
    noteAuthor(caught.element, author);
    this.backlog.push({ caught, author });
    this.drain();
  }

  /** Puts a read behind its author's last action. Returns whether there is one still to run. */
  follow(read: DeferredKey, author: Author): boolean {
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
      this.end(held);
      if (!message.outcome.startsWith('allowed')) this.block(held);
    }
    this.drain();
  }

  /** The worker is gone. Returns the authors of the actions that now never run. */
  loseAll(): Author[] {
    const lost = [...this.held.values()].filter(({ state }) => state !== 'running');
    for (const held of this.held.values()) this.end(held);
    for (const held of lost) {
      const { id, author } = held;
      this.block(held);
      if (author.session !== undefined) tellRelay({ type: 'lost', id });
    }
    return lost.map(({ author }) => author);
  }

  private end(held: Held): void {
    this.held.delete(held.id);
    held.lifetime.abort();
  }

  private block(held: Held): void {
    const { author } = held;
    latest(held).caught.abandon?.();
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
      const caught = (!last && next.caught.atTurn?.()) || next.caught;
      const open = last?.state === 'running' || last?.reads?.length ? undefined : last;
      const merged = open && latest(open).caught.merge?.(caught);
      const version = versionOf(merged ?? caught, caught);
      const isRepeat =
        open &&
        version.described.sameAs === latest(open).described.sameAs &&
        !caught.isMeantAfter?.(latest(open).caught);
      const held = open && (merged || isRepeat) ? open : undefined;
      const id = held?.id ?? randomId();
      if (author.session !== undefined) tellRelay({ type: 'held', id, session: author.session });
      if (isRepeat && !merged && open.state !== 'waiting') return;
      this.backlog.shift();
      if (!held) {
        const wasConnected = caught.element.isConnected;
        this.held.set(id, {
          id,
          author,
          state: 'proposed',
          lifetime: new AbortController(),
          wasConnected,
          versions: [version],
          reads: [],
        });
        this.ports.send({ type: 'propose', id, session: author.session, ...version.described });
      } else if (!isRepeat) {
        held.versions.push(version);
        if (held.state !== 'queued') this.revise(held);
      }
    }
  }

  private revise(held: Held): void {
    const version = held.versions.length - 1;
    this.ports.send({ type: 'revise', id: held.id, version, ...latest(held).described });
  }

  /** The actions before it have changed the page, so describe it again. */
  private takeTurn(held: Held): void {
    const caught = latest(held).caught.atTurn?.() ?? latest(held).caught;
    held.state = 'proposed';
    if (held.wasConnected && !caught.element.isConnected) {
      this.ports.send({ type: 'drop', id: held.id });
      return;
    }
    held.versions.push(versionOf(caught));
    this.revise(held);
  }

  private async run(held: Held, index: number): Promise<void> {
    const { id, author, versions } = held;
    const { signal } = held.lifetime;
    const allowed = versions[index];
    // What was added while the decision was on its way becomes an action of its own.
    const additions = versions
      .slice(index + 1)
      .flatMap(({ addition }) => (addition ? { caught: addition, author } : []));
    const keepsOrder = !additions.length || this.lastOf(author) === held;
    const isFresh = held.state === 'proposed';
    held.state = 'running';
    this.backlog.unshift(...additions);
    let result: RunResult = 'stale';
    if (allowed && keepsOrder) {
      const { caught, binding, wasLocked } = allowed;
      const isUnchanged = () => bind(caught).binding === binding;
      result = await this.ports.run({ id, caught, isUnchanged, isFresh, wasLocked, signal });
    }
    for (const { caught, isRead } of (result === 'ran' && held.reads) || [])
      await this.ports.run({ id, caught, isUnchanged: isRead, wasLocked: false, signal });
    held.reads = undefined;
    if (this.held.has(id)) this.ports.send({ type: 'finished', id, result });
  }
}
