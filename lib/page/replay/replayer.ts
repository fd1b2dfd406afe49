import type { FrameMessage } from '../../model/frame-messages';
import { type Admit, type CaughtAction, pause } from '../caught-action';
import { focusedElement, takesText } from '../dom';
import { focus } from './keyboard';

/** An agent that cannot be paused has to be still for this long before a replay starts. */
const STILL_MS = 80;
const LONGEST_WAIT_MS = 3000;

/** Runs allowed actions one at a time, and knows their input from the agent's. */
export class Replayer {
  admit: Admit | undefined;
  /** The field that the agent believes has the focus, while a replay has taken it elsewhere. */
  agentFocus: Element | undefined;
  /** The agent is typing in another frame of the tab. */
  isAgentElsewhere = false;
  private agentActedAt = -STILL_MS;
  private onInputSent: ((ok: boolean) => void) | undefined;
  private previous: Promise<unknown> = Promise.resolve();

  constructor(private readonly send: (message: FrameMessage) => void) {}

  noteUnpausedAgent(): void {
    this.agentActedAt = performance.now();
  }

  inputSent(ok: boolean): void {
    this.onInputSent?.(ok);
  }

  run(
    id: string,
    caught: CaughtAction,
    isUnchanged: () => boolean,
    keepsFocus: boolean,
  ): Promise<boolean> {
    // An action is withdrawn if its page goes first, though the back/forward cache may bring that back.
    let pageLeft = false;
    const leave = () => {
      pageLeft = true;
    };
    addEventListener('pagehide', leave, true);
    const run = this.previous.then(async () => {
      await this.stillness();
      removeEventListener('pagehide', leave, true);
      if (pageLeft || !isUnchanged()) return false;
      this.send({ type: 'begun', id });
      const focused = focusedElement();
      this.agentFocus =
        keepsFocus && focused !== caught.element && takesText(focused) ? focused : undefined;
      try {
        return await caught.run({
          isUnchanged,
          send: (commands, admit) =>
            new Promise((resolve, reject) => {
              this.admit = admit;
              this.onInputSent = (ok) =>
                ok ? resolve() : reject(new Error('The input was not sent'));
              this.send({ type: 'input', id, commands });
            }),
        });
      } finally {
        this.admit = undefined;
        if (this.agentFocus?.isConnected) focus(this.agentFocus);
        this.agentFocus = undefined;
      }
    });
    this.previous = run.catch(() => undefined);
    return run;
  }

  private async stillness(): Promise<void> {
    while (this.isAgentElsewhere) await pause(STILL_MS / 4);
    const deadline = performance.now() + LONGEST_WAIT_MS;
    while (performance.now() < Math.min(this.agentActedAt + STILL_MS, deadline))
      await pause(STILL_MS / 4);
  }
}
