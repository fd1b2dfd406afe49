import { SerialQueue } from '../../model/serial-queue';
import type { TabKey } from '../core/ports';
import { DebuggerSession } from './debugger-session';

export interface DebuggerAttachment {
  targetId: string;
  /** Its signal aborts when the debugger is detached, by us or by Chrome. */
  session: DebuggerSession;
  /** The person cancelled Chrome's debugging bar. */
  wasCancelled: boolean;
}

export async function pageTargets() {
  const targets = await chrome.debugger.getTargets();
  return targets.filter(({ type }) => type === 'page');
}

/** The one `chrome.debugger` attachment that Chrome allows an extension in each tab. */
export class Debuggers {
  private readonly attached = new Map<TabKey, DebuggerAttachment>();
  private readonly changes = new SerialQueue();

  isOurs(tab: TabKey): boolean {
    return this.attached.has(tab);
  }

  /** Replaces any attachment that the tab has. Rejects with Chrome's reason. */
  attach(tab: TabKey): Promise<DebuggerAttachment> {
    return this.changes.run(async () => {
      // By target, because attaching by tab fails in a context made by CDP.
      const target = (await pageTargets()).find(({ tabId }) => tabId === tab);
      if (!target) throw new Error('The tab has no target');
      const targetId = target.id;
      // An attachment outlives the worker that made it. Detaching touches no other debugger.
      if (target.attached) await this.drop(tab, targetId);
      await chrome.debugger.attach({ targetId }, '1.3');
      const attachment = {
        targetId,
        session: new DebuggerSession({ targetId }),
        wasCancelled: false,
      };
      this.attached.set(tab, attachment);
      return attachment;
    });
  }

  detach(tab: TabKey): Promise<void> {
    return this.changes.run(async () => {
      const targetId =
        this.attached.get(tab)?.targetId ??
        (await pageTargets()).find(({ tabId }) => tabId === tab)?.id;
      if (targetId) await this.drop(tab, targetId);
    });
  }

  hear({ targetId, sessionId }: chrome.debugger.DebuggerSession, method: string, params: unknown) {
    for (const attachment of this.attached.values())
      if (attachment.targetId === targetId)
        return attachment.session.hear(sessionId, method, params);
    // What an earlier worker's attachment has paused would leave as that is detached.
    if (method !== 'Fetch.requestPaused') return;
    const { requestId, request } = params as { requestId: string; request: { method: string } };
    if (request.method === 'GET') return;
    void new DebuggerSession({ targetId, sessionId }).attempt('Fetch.failRequest', {
      requestId,
      errorReason: 'Aborted',
    });
  }

  /** Chrome has detached us. */
  detached({ targetId }: chrome.debugger.Debuggee, reason: string): void {
    for (const [tab, attachment] of this.attached) {
      if (attachment.targetId !== targetId) continue;
      this.attached.delete(tab);
      attachment.wasCancelled = reason === 'canceled_by_user';
      attachment.session.end();
    }
  }

  private async drop(tab: TabKey, targetId: string): Promise<void> {
    const attachment = this.attached.get(tab);
    this.attached.delete(tab);
    attachment?.session.end();
    await chrome.debugger.detach({ targetId }).catch(() => {});
  }
}
