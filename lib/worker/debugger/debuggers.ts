import type { InputCommand } from '../../model/frame-messages';
import type { TabKey } from '../core/ports';

const IDLE_MS = 30_000;

interface Attachment {
  target: Promise<chrome.debugger.Debuggee | undefined>;
  idle?: ReturnType<typeof setTimeout>;
}

/** By target, because attaching by tab fails in a context made by CDP. */
async function targetOf(tab: TabKey): Promise<chrome.debugger.Debuggee | undefined> {
  const targets = await chrome.debugger.getTargets();
  const target = targets.find(({ tabId, type }) => tabId === tab && type === 'page');
  return target && { targetId: target.id };
}

async function attach(target: chrome.debugger.Debuggee | undefined) {
  // This also fails when an earlier worker left us attached. If we are not, the first command says so.
  if (target) await chrome.debugger.attach(target, '1.3').catch(() => {});
  return target;
}

/** Replays input as trusted events, for actions that do not come through the relay. */
export class Debuggers {
  private readonly attached = new Map<TabKey, Attachment>();
  private detaching: Promise<unknown> = Promise.resolve();

  constructor(private readonly hasPendingAction: (tab: TabKey) => boolean) {}

  isOurs(tab: TabKey): boolean {
    return this.attached.has(tab);
  }

  /** Attaches ahead of need, so that the info bar has moved the page before the replay measures it. */
  prepare(tab: TabKey): Attachment {
    const attachment = this.attached.get(tab) ?? {
      target: this.detaching.then(() => targetOf(tab)).then(attach, () => undefined),
    };
    this.attached.set(tab, attachment);
    clearTimeout(attachment.idle);
    attachment.idle = setTimeout(
      () => (this.hasPendingAction(tab) ? this.prepare(tab) : this.release(tab)),
      IDLE_MS,
    );
    return attachment;
  }

  /** Resolves to whether the page received every command. */
  async send(tab: TabKey, commands: InputCommand[]): Promise<boolean> {
    const target = await this.prepare(tab).target;
    try {
      if (!target) throw new Error('The tab has no target');
      for (const { method, params } of commands)
        await chrome.debugger.sendCommand(target, method, params);
      return true;
    } catch {
      this.release(tab);
      return false;
    }
  }

  release(tab: TabKey): void {
    const target = this.forget(tab);
    if (!target) return;
    const detach = async () => {
      const known = await target;
      if (known) await chrome.debugger.detach(known);
    };
    this.detaching = this.detaching.then(detach).catch(() => {});
  }

  /** Chrome has detached us: the tab closed, or the person dismissed the info bar. */
  detached({ targetId }: chrome.debugger.Debuggee): void {
    for (const [tab, { target }] of this.attached)
      void target.then((known) => {
        if (known?.targetId === targetId) this.forget(tab);
      });
  }

  /** An attachment outlives the worker that made it. Detaching touches no other debugger. */
  releaseLeftovers(tabs: TabKey[]): void {
    if (tabs.length === 0) return;
    const detachAll = async () => {
      const targets = await chrome.debugger.getTargets();
      const held = targets.filter(({ attached, tabId = -1 }) => attached && tabs.includes(tabId));
      await Promise.allSettled(held.map(({ id }) => chrome.debugger.detach({ targetId: id })));
    };
    this.detaching = detachAll().catch(() => {});
  }

  private forget(tab: TabKey): Attachment['target'] | undefined {
    const attachment = this.attached.get(tab);
    clearTimeout(attachment?.idle);
    this.attached.delete(tab);
    return attachment?.target;
  }
}
