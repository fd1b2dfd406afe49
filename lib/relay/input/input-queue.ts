import { SerialQueue } from '../../model/serial-queue';
import type { TrackedAction } from '../actions/tracked-action';
import type { TrackedActions } from '../actions/tracked-actions';
import { type Answer, DONE, numberIn, stringIn } from '../cdp/command';
import { type Deferred, deferred } from '../cdp/waiting';
import type { Adapter } from '../clients/adapter';
import type { Arming } from '../tabs/armings';
import { HeldKeys } from './held-keys';
import { begins, type Input, type InputRole, isKey, roleOf } from './roles';
import { UntoldRejection } from './untold-rejection';

const FRAME_IS_SILENT =
  'Interrupted: the action was not done, because a frame of the page has stopped answering. Reload the page.';

/** What a queue needs of its tab and its session. */
export interface InputPorts {
  arm(): Promise<Arming>;
  /** A dialog is open. */
  isStopped(): boolean;
  /** Stands in for the frames where they cannot hold the input. Undefined where they can. */
  judgeUnseen(input: Input): Promise<{ rejection?: string } | undefined>;
  /** Waits for the requests that earlier calls left open, if there are any. */
  earlierRequests(): Promise<string | undefined> | undefined;
  /** Waits for the requests of the action that has just run. */
  ownRequests(): Promise<string | undefined>;
}

/** Commands that a client sent without waiting in between. They share one arming and one answer. */
interface Batch {
  arming: Arming;
  roles: InputRole[];
  unanswered: number;
  rejection: Deferred<string | undefined>;
}

/**
 * | From | When | To |
 * |---|---|---|
 * | `idle`, `typing` | A command has armed the frames | `sending` |
 * | `sending` | Chrome has answered every command of the batch | `disarming` |
 * | `disarming` | A frame has a run of typing open, whose keys are acknowledged at once | `typing` |
 * | `disarming` | None has. The answers then wait for the actions that the frames held. | `idle` |
 * | `typing` | Anything but a key comes, and has the run proposed | `idle` |
 *
 * `isTyping`: the batch goes on from an open run.
 */
type Phase =
  | { is: 'idle' }
  | { is: 'typing' }
  | { is: 'sending'; isTyping: boolean; batch: Batch }
  | { is: 'disarming'; isTyping: boolean };

/** One session's input to one tab. Commands start in the order sent. */
export class InputQueue {
  private readonly starts = new SerialQueue();
  private readonly keys = new HeldKeys();
  private readonly untold = new UntoldRejection();
  private phase: Phase = { is: 'idle' };
  /** Runs of typing that were proposed after their keys had been acknowledged. */
  private typed: TrackedAction[] = [];

  constructor(
    private readonly actions: Pick<TrackedActions, 'changes' | 'rejectionOf'>,
    private readonly ports: InputPorts,
  ) {}

  /** Whether the next command has to `settle` first. */
  get isUnsettled(): boolean {
    return this.isTyping || this.typed.length > 0 || this.untold.exists;
  }

  /** Whether an action that was just held came from this queue's input. */
  takes(tracked: TrackedAction): boolean {
    if (this.phase.is === 'typing') this.typed.push(tracked);
    return this.phase.is !== 'idle';
  }

  async send(input: Input): Promise<Answer> {
    const { reply } = await this.starts.run(() => this.start(input));
    return reply;
  }

  /** Waits for what was typed, and gives the rejection that the client has not heard yet. */
  async settle(): Promise<string | undefined> {
    await this.awaitTyping();
    return this.untold.take();
  }

  /** Proposes the open run of typing. A dialog stops the frames, which then do it by themselves later. */
  async flush(): Promise<void> {
    if (!this.isTyping) return;
    const { changes } = this.actions;
    const flushed = this.ports.arm().then(async (arming) => {
      await arming.disarm(true);
      // Armings take turns, so no batch is open.
      this.phase = { is: 'idle' };
      changes.notify();
    });
    await Promise.race([flushed, changes.until(() => !this.isTyping || this.ports.isStopped())]);
  }

  /** Waits for what was typed. A rejection stays untold. */
  async awaitTyping(): Promise<void> {
    await this.flush();
    const typed = this.typed;
    const rejection = await this.actions.rejectionOf(typed);
    // Another command may have waited for the same actions, and taken the rejection.
    if (this.typed !== typed) return;
    this.typed = [];
    this.untold.add(rejection);
  }

  private get isTyping(): boolean {
    const { phase } = this;
    return 'isTyping' in phase ? phase.isTyping : phase.is === 'typing';
  }

  private get batch(): Batch | undefined {
    return this.phase.is === 'sending' ? this.phase.batch : undefined;
  }

  private async start(input: Input): Promise<{ reply: Answer | Promise<Answer> }> {
    const { command, adapter, forward } = input;
    const role = roleOf(command, adapter);
    if (role === 'passive') return { reply: forward() };
    const endsPress = this.keys.note(role, stringIn(command.params, 'key') ?? '');

    if (isKey(role)) this.noteEndedTyping();
    else if (this.isUnsettled) await this.awaitTyping();
    if (begins(role) && (await this.begin(role, input)) === 'allowed') return { reply: forward() };
    if (this.untold.drops(role)) return { reply: this.rejectionOn([role], adapter) ?? DONE };
    // A frame sends a keyup the way of its keydown. Arming would wait out a navigation that the key began.
    if (endsPress && !this.batch) {
      const rejection = this.rejectionOn([role], adapter);
      return { reply: forward().then((reply) => rejection ?? reply) };
    }
    return { reply: this.run(this.batch ?? (await this.openBatch()), role, input) };
  }

  /** `allowed`: the relay has had it judged, since no frame could. */
  private async begin(role: InputRole, input: Input): Promise<'allowed' | undefined> {
    const { untold, ports } = this;
    const earlier = !this.batch && !this.isTyping && !untold.exists && ports.earlierRequests();
    if (earlier) untold.add(await earlier);
    untold.beginGesture(
      role === 'press' && (numberIn(input.command.params, 'clickCount') ?? 1) > 1,
    );
    if (untold.isDropping || this.batch) return undefined;
    const verdict = await ports.judgeUnseen(input);
    if (!verdict?.rejection) return verdict && 'allowed';
    untold.add(verdict.rejection);
    untold.dropGesture();
    return undefined;
  }

  private noteEndedTyping(): void {
    this.untold.add(this.typed.find((tracked) => tracked.rejection && !tracked.quiet)?.rejection);
    if (this.typed.some((tracked) => tracked.ended)) {
      this.typed = this.typed.filter((tracked) => !tracked.ended);
    }
  }

  private async openBatch(): Promise<Batch> {
    const arming = await this.ports.arm();
    const batch: Batch = { arming, roles: [], unanswered: 0, rejection: deferred() };
    this.phase = { is: 'sending', isTyping: this.isTyping, batch };
    return batch;
  }

  private async run(batch: Batch, role: InputRole, { forward, adapter }: Input): Promise<Answer> {
    batch.roles.push(role);
    batch.unanswered++;
    const reply = await (batch.arming.complete ? forward() : DONE);
    if (--batch.unanswered === 0) batch.rejection.resolve(this.finish(batch, adapter));
    const rejection = await batch.rejection.promise;
    return rejection && role !== 'move' ? rejection : reply;
  }

  private async finish({ arming, roles }: Batch, adapter: Adapter): Promise<string | undefined> {
    const { untold } = this;
    this.phase = { is: 'disarming', isTyping: this.isTyping };
    const { held, typing } = await arming.disarm(!roles.every(isKey));
    this.phase = { is: typing ? 'typing' : 'idle' };
    if (!arming.complete) untold.add(FRAME_IS_SILENT);
    if (typing) {
      this.typed.push(...held);
    } else if (held.length) {
      const rejection = await this.actions.rejectionOf([...this.typed.splice(0), ...held]);
      if (!untold.exists) untold.add(rejection ?? (await this.ports.ownRequests()));
      // The page never saw this key go down, and its release will carry the rejection.
      if (rejection && roles.at(-1) === 'key-down') untold.dropGesture();
    }
    return this.rejectionOn(roles, adapter);
  }

  private rejectionOn(roles: InputRole[], adapter: Adapter): string | undefined {
    return this.keys.mayFail(roles, adapter) ? this.untold.take() : undefined;
  }
}
