import type { FrameMessage, InputCommand, RunResult } from '../../model/frame-messages';
import { SerialQueue } from '../../model/serial-queue';
import type { Admit, CaughtAction } from '../caught-action';
import { focusedElement, takesText } from '../dom';
import { giveFocusBack } from '../restore/frame-focus';
import { pause, waitFor } from '../waiting';
import { isFrame } from './frame-chain';
import { Obstacles } from './obstacles';

/** An agent that cannot be paused has to be still for this long before a replay starts. */
const STILL_MS = 80;
const LONGEST_WAIT_MS = 3000;

export interface AllowedAction {
  id: string;
  caught: CaughtAction;
  isUnchanged(): boolean;
  /** It was described a moment ago, and has waited for nobody. */
  isFresh?: boolean;
  /** Its control was marked as disabled or read-only when it was described. */
  wasLocked: boolean;
  signal: AbortSignal;
}

/** Runs allowed actions one at a time, and knows their input from the agent's. */
export class Replayer {
  admit: Admit | undefined;
  /** The field that the agent believes has the focus, while a replay has taken it elsewhere. */
  agentFocus: Element | undefined;
  /** The field that a replay is typing in. */
  typingIn: Element | undefined;
  private isAgentElsewhere = false;
  private onAgentBack: (() => void) | undefined;
  private agentActedAt = -STILL_MS;
  private onInputSent: ((ok: boolean) => void) | undefined;
  private readonly replays = new SerialQueue();

  constructor(private readonly send: (message: FrameMessage) => void) {}

  noteUnpausedAgent(): void {
    this.agentActedAt = performance.now();
  }

  /** Whether the agent is typing in another frame of the tab. */
  noteAgentElsewhere(on: boolean): void {
    this.isAgentElsewhere = on;
    if (!on) this.onAgentBack?.();
  }

  inputSent(ok: boolean): void {
    this.onInputSent?.(ok);
  }

  run(action: AllowedAction, keepsFocus: boolean): Promise<RunResult> {
    return this.replays
      .run(() => this.stillness(action.signal).then(() => this.replay(action, keepsFocus)))
      .catch(() => 'interrupted');
  }

  private async replay(action: AllowedAction, keepsFocus: boolean): Promise<RunResult> {
    const { id, caught, signal } = action;
    if (!(action.isFresh && caught.checksAsItLands) && !action.isUnchanged()) return 'stale';
    const obstacles = new Obstacles(caught, action.wasLocked, signal);
    if (obstacles.isDisabled) return 'disabled';
    this.send({ type: 'begun', id });
    const focused = focusedElement();
    this.agentFocus =
      keepsFocus && focused !== caught.element && takesText(focused) ? focused : undefined;
    const agentFrame = keepsFocus && isFrame(focused) ? focused : undefined;
    this.typingIn = 'typing' in caught ? caught.element : undefined;
    try {
      const ran = await caught.run({
        signal,
        isUnchanged: () => !obstacles.isDisabled && action.isUnchanged(),
        send: (commands, admit) => this.sendInput(action, commands, admit),
      });
      return ran ? obstacles.result : obstacles.isDisabled ? 'disabled' : 'stale';
    } finally {
      this.admit = undefined;
      this.typingIn = undefined;
      const meant = this.agentFocus ?? agentFrame;
      if (meant) giveFocusBack(meant);
      this.agentFocus = undefined;
    }
  }

  private async sendInput({ id, signal }: AllowedAction, commands: InputCommand[], admit: Admit) {
    const ok = await waitFor<boolean>(signal, (resolve) => {
      this.admit = admit;
      this.onInputSent = resolve;
      this.send({ type: 'input', id, commands });
    });
    if (!ok) throw new Error('The input was not sent');
  }

  private async stillness(signal: AbortSignal): Promise<void> {
    while (this.isAgentElsewhere) {
      await waitFor<void>(signal, (resolve) => {
        this.onAgentBack = resolve;
      });
    }
    const deadline = performance.now() + LONGEST_WAIT_MS;
    const left = () => Math.min(this.agentActedAt + STILL_MS, deadline) - performance.now();
    while (left() > 0) await pause(left(), signal);
    signal.throwIfAborted();
  }
}
