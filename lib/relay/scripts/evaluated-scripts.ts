import type { Protocol } from 'devtools-protocol';
import { AGENT_SCRIPT_PREFIX } from '../../model/names';
import type { CdpSession, Chrome } from '../cdp/chrome';
import { Recent } from '../cdp/waiting';

type CallFrame = Protocol.Runtime.CallFrame;

/** Long enough for a script that evaluates just after it has answered, and to span a run of calls. */
const LINGER_MS = 2000;

export const mayEvaluate = (source: string): boolean => /\beval\b|Function\s*\(/.test(source);

/** Turns the debugger on, such that a page's `debugger` statement does not pause it. */
export async function enableDebugger(chrome: Chrome, cdpSession: CdpSession): Promise<void> {
  void chrome.send(cdpSession, 'Debugger.setSkipAllPauses', { skip: true });
  await chrome.send(cdpSession, 'Debugger.enable', {});
  // A navigation ends the skipping, but not this. Sent any earlier, it would overtake `enable`.
  void chrome.send(cdpSession, 'Debugger.setBreakpointsActive', { active: false });
}

/**
 * The code that agents' scripts pass to `eval` or `Function` in one target. It has no name, and after
 * an `await` its caller has left the stack. Only the debugger tells who compiled it, and only at that
 * moment. A debugger slows a page, so it is on just around the scripts that may evaluate.
 */
export class EvaluatedScripts {
  /** The mark of the script that evaluated each, by script id. */
  private readonly marks = new Recent<string, string>(10_000);
  private state: 'off' | 'on' | Promise<void> = 'off';
  private running = 0;
  private lingering: NodeJS.Timeout | undefined;

  constructor(
    private readonly chrome: Chrome,
    private readonly cdpSession: CdpSession,
  ) {}

  /** Sends an agent's script. Any script keeps the debugger on, since it may wait for an earlier one's poll. */
  async around<T>(evaluates: boolean, send: () => Promise<T>): Promise<T> {
    if (evaluates && this.state === 'off') this.state = this.turnOn();
    if (this.state === 'off') return send();
    this.running++;
    try {
      if (this.state !== 'on') await this.state;
      return await send();
    } finally {
      this.running--;
      if (evaluates) this.linger();
      else this.turnOffIfIdle();
    }
  }

  onParsed({ scriptId, url, stackTrace }: Protocol.Debugger.ScriptParsedEvent): void {
    // Older scripts are reported as the debugger starts, with whatever stack there is then. A page's
    // handler attribute is compiled under the script that first raises its event, but has a URL.
    const [caller] = this.state === 'on' && !url ? this.named(stackTrace) : [];
    if (caller?.url.startsWith(AGENT_SCRIPT_PREFIX)) this.marks.set(scriptId, caller.url);
  }

  /** The stack's frames, with evaluated code under the name of the agent's script that evaluated it. */
  named(stack: Protocol.Runtime.StackTrace | undefined): CallFrame[] {
    return (stack?.callFrames ?? []).map((frame) => ({
      ...frame,
      url: frame.url || (this.marks.get(frame.scriptId) ?? ''),
    }));
  }

  /** Script ids start again in each process. */
  forget(): void {
    this.marks.clear();
  }

  private async turnOn(): Promise<void> {
    await enableDebugger(this.chrome, this.cdpSession);
    this.state = 'on';
  }

  private linger(): void {
    clearTimeout(this.lingering);
    this.lingering = setTimeout(() => {
      this.lingering = undefined;
      this.turnOffIfIdle();
    }, LINGER_MS).unref();
  }

  private turnOffIfIdle(): void {
    if (this.running > 0 || this.lingering) return;
    this.state = 'off';
    void this.chrome.send(this.cdpSession, 'Debugger.disable');
  }
}
