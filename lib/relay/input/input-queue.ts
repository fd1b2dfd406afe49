import { SerialQueue } from '../../model/serial-queue';
import { GATE_IS_DOWN, type TrackedAction, type TrackedActions } from '../actions/tracked-actions';
import type { WorkerLink } from '../actions/worker-link';
import type { Chrome } from '../cdp/chrome';
import { type Answer, DONE, numberIn, type Reply, stringIn } from '../cdp/command';
import { type Deferred, deferred } from '../cdp/waiting';
import type { Adapter } from '../clients/adapter';
import type { Driver } from '../tabs/driver';
import type { Arming, Tab } from '../tabs/tab';
import { blindProposal } from './blind-input';
import { begins, type Input, type InputRole, isKey, roleOf } from './roles';

const FRAME_IS_SILENT =
  'Interrupted: the action was not done, because a frame of the page has stopped answering. Reload the page.';

/** Commands that a client sent without waiting in between. They share one arming and one answer. */
interface Batch {
  arming: Arming;
  roles: InputRole[];
  unanswered: number;
  rejection: Deferred<string | undefined>;
}

/**
 * One session's input to one tab.
 *
 * 1. Commands start in the order sent. The first arms the frames, and the rest join its batch.
 * 2. When Chrome has answered them all, disarming gives the actions that the frames held.
 * 3. The answers wait for those actions, except that keys of an open run of typing are acknowledged.
 * 4. A rejection is kept until a command comes on which an error leaves no button or key stuck in the
 *    client. Until then, input that would begin an action is dropped, since it assumed the rejected one.
 */
export class InputQueue {
  private readonly starts = new SerialQueue();
  private batch: Batch | undefined;
  /** From a batch's arming to the end of its disarming. */
  private isArmed = false;
  private isTyping = false;
  /** Runs of typing that were proposed after their keys had been acknowledged. */
  private typed: TrackedAction[] = [];
  private untold: string | undefined;
  private readonly modifiers = new Set<string>();
  private lastKey: string | undefined;
  /** The rest of a gesture goes the way of its press. */
  private isDropping = false;

  constructor(
    private readonly chrome: Chrome,
    private readonly worker: Pick<WorkerLink, 'isUp'>,
    private readonly actions: TrackedActions,
    private readonly session: Driver,
    private readonly tab: Tab,
  ) {}

  /** Whether the next command has to `settle` first. */
  get isUnsettled(): boolean {
    return this.isTyping || this.typed.length > 0 || this.untold !== undefined;
  }

  /** Whether an action that was just held came from this queue's input. */
  takes(tracked: TrackedAction): boolean {
    if (this.isArmed) return true;
    if (this.isTyping) this.typed.push(tracked);
    return this.isTyping;
  }

  async send(input: Input): Promise<Answer> {
    const { reply } = await this.starts.run(() => this.start(input));
    return reply;
  }

  /** Waits for what was typed, and gives the rejection that the client has not heard yet. */
  async settle(): Promise<string | undefined> {
    await this.awaitTyping();
    return this.takeRejection();
  }

  /** Proposes the open run of typing. A dialog stops the frames, which then do it by themselves later. */
  async flush(): Promise<void> {
    if (!this.isTyping) return;
    const flushed = this.tab.arm(this.session).then(async (arming) => {
      await arming.disarm(true);
      this.isTyping = false;
      this.actions.changes.notify();
    });
    await Promise.race([
      flushed,
      this.actions.changes.until(() => !this.isTyping || this.tab.dialog !== undefined),
    ]);
  }

  /** Waits for what was typed. A rejection stays untold. */
  async awaitTyping(): Promise<void> {
    await this.flush();
    const typed = this.typed;
    const rejection = await this.actions.rejectionOf(typed);
    // Another command may have waited for the same actions, and taken the rejection.
    if (this.typed !== typed) return;
    this.typed = [];
    this.untold ??= rejection;
  }

  private takeRejection(): string | undefined {
    const untold = this.untold;
    this.untold = undefined;
    return untold;
  }

  private async start(input: Input): Promise<{ reply: Answer | Promise<Answer> }> {
    const { command, forward } = input;
    const role = roleOf(command, input.adapter);
    if (role === 'passive') return { reply: forward() };
    this.tab.editingCommands.note(command);
    const key = stringIn(command.params, 'key') ?? '';
    const wasDown = key === this.lastKey;
    if (isKey(role)) this.lastKey = role === 'key-down' ? key : undefined;
    if (role === 'modifier-down') this.modifiers.add(key);
    if (role === 'modifier-up') this.modifiers.delete(key);

    if (isKey(role)) this.noteEndedTyping();
    else if (this.isUnsettled) await this.awaitTyping();
    if (begins(role)) {
      const { requests } = this.session;
      if (!this.batch && !this.isTyping && requests.has(this.tab))
        this.untold ??= await requests.awaitEarlier(this.tab);
      const repeatsPress = role === 'press' && (numberIn(command.params, 'clickCount') ?? 1) > 1;
      if (!(repeatsPress && this.isDropping)) this.isDropping = this.untold !== undefined;
      if (!this.isDropping && !this.batch) {
        const reply = await this.judgeUnseen(input);
        if (reply) return reply;
      }
    }
    if (this.isDropping && !role.startsWith('modifier')) {
      if (role === 'key-up' || role === 'whole' || role === 'character') this.isDropping = false;
      const rejection = this.carries([role], input.adapter) ? this.takeRejection() : undefined;
      return { reply: rejection ?? DONE };
    }
    // A frame sends a keyup the way of its keydown. Arming would wait out a navigation that the key began.
    if (role === 'key-up' && wasDown && !this.batch) {
      const rejection = this.carries([role], input.adapter) ? this.takeRejection() : undefined;
      return { reply: forward().then((reply) => rejection ?? reply) };
    }
    this.batch ??= await this.openBatch();
    return { reply: this.run(this.batch, role, input) };
  }

  private noteEndedTyping(): void {
    const rejected = this.typed.find((tracked) => tracked.rejection && !tracked.quiet);
    this.untold ??= rejected?.rejection;
    if (this.typed.some((tracked) => tracked.ended)) {
      this.typed = this.typed.filter((tracked) => !tracked.ended);
    }
  }

  /** Stands in for the frames where they cannot hold the input. Gives a reply if it has sent it. */
  private async judgeUnseen(input: Input): Promise<{ reply: Promise<Reply> } | undefined> {
    await this.tab.ready;
    if (!(await this.worker.isUp())) {
      this.reject(GATE_IS_DOWN);
      return undefined;
    }
    const proposal = await blindProposal(this.chrome, this.tab, input);
    if (!proposal) return undefined;
    const rejection = await this.session.judge(proposal, this.tab);
    if (!rejection) return { reply: input.forward() };
    this.reject(rejection);
    return undefined;
  }

  private reject(rejection: string): void {
    this.untold = rejection;
    this.isDropping = true;
  }

  private async openBatch(): Promise<Batch> {
    const arming = await this.tab.arm(this.session);
    this.isArmed = true;
    return { arming, roles: [], unanswered: 0, rejection: deferred() };
  }

  private async run(batch: Batch, role: InputRole, { forward, adapter }: Input): Promise<Answer> {
    batch.roles.push(role);
    batch.unanswered++;
    const reply = await (batch.arming.complete ? forward() : DONE);
    if (--batch.unanswered === 0) {
      this.batch = undefined;
      batch.rejection.resolve(this.finish(batch, adapter));
    }
    const rejection = await batch.rejection.promise;
    return rejection && role !== 'move' ? rejection : reply;
  }

  private async finish({ arming, roles }: Batch, adapter: Adapter): Promise<string | undefined> {
    const { held, typing } = await arming.disarm(!roles.every(isKey));
    this.isArmed = false;
    this.isTyping = typing;
    if (!arming.complete) this.untold ??= FRAME_IS_SILENT;
    if (typing) {
      this.typed.push(...held);
    } else if (held.length) {
      const rejection = await this.actions.rejectionOf([...this.typed.splice(0), ...held]);
      this.untold ??= rejection ?? (await this.session.requests.awaitIn(this.tab));
      // The page never saw this key go down, and its release will carry the rejection.
      if (rejection && roles.at(-1) === 'key-down') this.isDropping = true;
    }
    return this.carries(roles, adapter) ? this.takeRejection() : undefined;
  }

  /** Whether an error on these commands leaves the client's own idea of mouse and keys in order. */
  private carries(roles: InputRole[], { failsOn }: Adapter): boolean {
    if (this.modifiers.size) return false;
    const last = roles.findLast((role) => role !== 'move');
    if (last === 'release') return failsOn === 'release' || roles.includes('press');
    if (last === 'press') return failsOn === 'press';
    return last !== undefined && last !== 'key-down' && last !== 'modifier-down';
  }
}
