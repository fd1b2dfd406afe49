import { randomUUID } from 'node:crypto';
import type { Browser, WebWorker } from 'puppeteer';
import type { Action } from '../../lib/model/action';
import { EXTENSION_ID, WORKER_GLOBAL } from '../../lib/model/names';
import type { RelayCall } from '../../lib/model/relay-messages';
import type { RelaySession } from '../../lib/model/session';

/** Speaks to the real worker as the relay does, to put any action on a card without a page to cause it. */
export class StagedAgent {
  private readonly heartbeat = setInterval(
    () => this.call({ type: 'alive' }).catch(() => {}),
    1000,
  );

  private readonly sessions: string[] = [];

  private constructor(private readonly worker: WebWorker) {}

  static async attach(browser: Browser): Promise<StagedAgent> {
    const target = await browser.waitForTarget(
      (each) => each.type() === 'service_worker' && each.url().includes(EXTENSION_ID),
    );
    const worker = await target.worker();
    if (!worker) throw new Error('The extension has no worker');
    return new StagedAgent(worker);
  }

  async call(call: RelayCall): Promise<void> {
    await this.worker.evaluate(
      (name, message) => Reflect.get(globalThis, name)(message),
      WORKER_GLOBAL,
      call,
    );
  }

  async openSession(session: Partial<RelaySession> = {}): Promise<string> {
    const id = randomUUID();
    await this.call({ type: 'open-session', session: { id, unattended: false, ...session } });
    this.sessions.push(session.id ?? id);
    return id;
  }

  async propose(session: string, action: Action, floor?: string): Promise<string> {
    const id = randomUUID();
    await this.call({ type: 'propose', id, session, action, floor });
    return id;
  }

  async leave(): Promise<void> {
    clearInterval(this.heartbeat);
    for (const session of this.sessions) await this.call({ type: 'close-session', session });
    await this.call({ type: 'leave' });
  }
}
