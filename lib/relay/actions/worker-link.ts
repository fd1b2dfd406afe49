import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { WORKER_BINDING, WORKER_GLOBAL } from '../../model/names';
import { type RelayCall, WorkerEvent } from '../../model/relay-messages';
import type { CdpSession, Chrome } from '../cdp/chrome';
import { parseJson } from '../cdp/command';
import { onHiddenPage } from '../cdp/hidden-page';
import { Changes, within } from '../cdp/waiting';
import type { Targets } from '../hiding/targets';
import { EXTENSION_ORIGIN } from '../hiding/urls';

const HEARTBEAT_MS = 1000;
const SILENCE_MS = 10_000;
const START_MS = 30_000;
const RETURN_MS = 5000;
const STOPPED_MS = 2000;
const RETRY_MS = 50;

interface LinkEvents {
  event: [WorkerEvent];
  /** The worker is new, or answers again. It may know nothing of the sessions. */
  up: [];
  down: [];
}

interface Taken {
  answer: unknown;
}

/** The relay's CDP session on the extension's service worker, which it brings back when it dies. */
export class WorkerLink extends EventEmitter<LinkEvents> {
  /** The open sessions, which each heartbeat names. */
  readonly sessionIds = new Set<string>();
  private cdpSession: CdpSession | undefined;
  private stopped = false;
  private heartbeat: NodeJS.Timeout | undefined;
  private readonly changes = new Changes();

  constructor(
    private readonly chrome: Chrome,
    private readonly targets: Pick<Targets, 'all'>,
  ) {
    super();
    void chrome.closed.then(() => this.stop());
  }

  async start(load: () => Promise<void>): Promise<void> {
    if (!this.findWorker()) await load();
    void this.connect();
    if (!(await this.isUp(START_MS))) {
      throw new Error(
        this.chrome.isClosed
          ? 'The browser closed while the relay was starting.'
          : 'The extension was loaded, but its service worker does not answer.',
      );
    }
    this.heartbeat = setInterval(() => void this.beat(), HEARTBEAT_MS);
  }

  get answers(): boolean {
    return this.cdpSession !== undefined;
  }

  /** Gives a worker that has just died a moment to come back. */
  async isUp(ms = RETURN_MS): Promise<boolean> {
    await this.changes.until(() => this.answers || this.stopped, { ms });
    return this.answers;
  }

  /** Whether the worker took the call. */
  async call(call: RelayCall): Promise<boolean> {
    return (await this.ask(call)) !== undefined;
  }

  /** The worker's answer, or undefined if it did not take the call. */
  async ask(call: RelayCall): Promise<Taken | undefined> {
    const cdpSession = this.cdpSession;
    if (!cdpSession) return undefined;
    let reply: { taken?: Taken } | undefined;
    void this.callOn(cdpSession, call).then((taken) => {
      reply = { taken };
      this.changes.notify();
    });
    await this.changes.until(() => reply !== undefined || this.cdpSession !== cdpSession);
    return reply?.taken;
  }

  stop(): void {
    this.stopped = true;
    clearInterval(this.heartbeat);
    if (this.cdpSession) this.lose(this.cdpSession);
    this.changes.notify();
  }

  private findWorker(): string | undefined {
    return this.targets
      .all()
      .findLast(({ type, url }) => type === 'service_worker' && url.startsWith(EXTENSION_ORIGIN))
      ?.targetId;
  }

  private async connect(): Promise<void> {
    for (let attempt = 0; !this.stopped; attempt++) {
      const worker = this.findWorker();
      if (worker && (await this.attach(worker))) return;
      if (attempt % 20 === 2) await within(RETURN_MS, this.wake());
      await delay(RETRY_MS);
    }
  }

  private async attach(targetId: string): Promise<boolean> {
    const cdpSession = await this.chrome.attach(targetId);
    if (!cdpSession) return false;
    let crashed = false;
    const lose = () => {
      crashed = true;
      this.lose(cdpSession);
      void this.chrome.detach(cdpSession);
    };
    this.chrome.listen(cdpSession, {
      onEvent: ({ method, params }) => {
        if (method === 'Inspector.targetCrashed') lose();
        if (method !== 'Runtime.bindingCalled' || params.name !== WORKER_BINDING) return;
        const event = parseJson(WorkerEvent, params.payload);
        if (event) this.emit('event', event);
      },
      onDetach: lose,
    });
    void this.chrome.send(cdpSession, 'Runtime.enable');
    void this.chrome.send(cdpSession, 'Runtime.addBinding', { name: WORKER_BINDING });
    void this.chrome.send(cdpSession, 'Runtime.runIfWaitingForDebugger');
    // Another debugger keeps a stopped worker in the list, where it answers nothing until it is woken.
    const waking = setTimeout(() => void this.wake(), STOPPED_MS);
    const answers = await within(SILENCE_MS, this.callOn(cdpSession, this.alive()));
    clearTimeout(waking);
    if (!answers || crashed || this.stopped) {
      await this.chrome.detach(cdpSession);
      return false;
    }
    this.cdpSession = cdpSession;
    this.emit('up');
    this.changes.notify();
    return true;
  }

  private wake(): Promise<void> {
    return onHiddenPage(this.chrome, async (cdpSession) => {
      await this.chrome.send(cdpSession, 'ServiceWorker.enable');
      await this.chrome.send(cdpSession, 'ServiceWorker.startWorker', {
        scopeURL: `${EXTENSION_ORIGIN}/`,
      });
    });
  }

  private async callOn(cdpSession: CdpSession, call: RelayCall): Promise<Taken | undefined> {
    const { result } = await this.chrome.send(cdpSession, 'Runtime.evaluate', {
      expression: `${WORKER_GLOBAL}(${JSON.stringify(call)})`,
      awaitPromise: true,
      returnByValue: true,
      silent: true,
      objectGroup: 'calls',
    });
    if (!result?.exceptionDetails) return result && { answer: result.result.value };
    void this.chrome.send(cdpSession, 'Runtime.releaseObjectGroup', { objectGroup: 'calls' });
    return undefined;
  }

  private alive(): RelayCall {
    return { type: 'alive', sessions: [...this.sessionIds] };
  }

  private async beat(): Promise<void> {
    const cdpSession = this.cdpSession;
    if (cdpSession && !(await within(SILENCE_MS, this.call(this.alive())))) this.lose(cdpSession);
  }

  private lose(cdpSession: CdpSession): void {
    if (this.cdpSession !== cdpSession) return;
    this.cdpSession = undefined;
    this.emit('down');
    this.changes.notify();
    void this.chrome.detach(cdpSession).then(() => this.connect());
  }
}
