import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Approval, Decision } from '../../../lib/model/approval';
import type { Random } from './random';
import type { Stage } from './stage';
import { tokenIn } from './tasks';

const LOOK_EVERY_MS = 20;
const LONGEST_THOUGHT_MS = 100;

export interface Answer {
  id: string;
  decision: Decision;
  /** The worker said that it was taken, which is when the window shows its toast. */
  confirmed: boolean;
}

/** Answers through the worker, as the window does. `deciding` comes just before each answer. */
export class ScriptedPerson extends EventEmitter<{ deciding: [Approval] }> {
  readonly answers: Answer[] = [];
  /** No answer is sent until this resolves. */
  distraction: Promise<unknown> | undefined;
  private readonly thinking = new Map<string, Promise<unknown>>();

  constructor(
    private readonly stage: Stage,
    private readonly random: Random,
  ) {
    super();
  }

  get hasRefused(): boolean {
    return this.answers.some(({ decision, confirmed }) => confirmed && decision.type === 'refuse');
  }

  async attend(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.stage.ready;
      for (const approval of await this.look()) {
        const { id, queued } = approval;
        if (queued || this.thinking.has(id)) continue;
        const answering = this.answer(approval).finally(() => this.thinking.delete(id));
        this.thinking.set(id, answering);
      }
      await delay(LOOK_EVERY_MS);
    }
    await Promise.all(this.thinking.values());
  }

  /** A worker that dies before it has answered leaves the question open for good. */
  private look(): Promise<Approval[]> {
    const looking = this.stage.extension.overview().then(({ approvals }) => approvals);
    return Promise.race([looking.catch(() => []), delay(1000, [])]);
  }

  private async answer(approval: Approval): Promise<void> {
    const { id, revision, action } = approval;
    const random = this.random.stream(tokenIn(action) ?? '');
    const decision: Decision = random.below(4)
      ? { type: 'allow' }
      : { type: 'refuse', reason: `Not ${tokenIn(action)}` };
    await delay(random.below(LONGEST_THOUGHT_MS));
    this.emit('deciding', approval);
    await this.distraction;
    const answer = { id, decision, confirmed: false };
    this.answers.push(answer);
    const result = await this.stage.extension
      .request({ type: 'decide', id, revision, decision })
      .catch(() => 'failed');
    answer.confirmed = result === 'taken';
  }
}
