import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping';
import { LIMITS } from '../../model/limits';
import { failure, type Reply } from './command';
import type { Transport } from './transport';
import { deferred } from './waiting';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

export type ChromeEvent = {
  [M in keyof Events]: { method: M; params: Events[M][0]; sessionId?: string };
}[keyof Events];

interface CdpListener {
  onEvent(event: ChromeEvent): void;
  onDetach?(): void;
}

/** The id of one of Chrome's sessions. A plain `session` is always one of ours. */
export type CdpSession = string;

/** The CDP session of the connection itself. */
export const ROOT = '';

export const NO_CDP_SESSION = failure('Session with given id not found.', -32001);
const LAST_ID = 2 ** 31 - 1;

/** CDP over the one transport. A command always gets a reply, also when its CDP session or Chrome goes. */
export class Chrome {
  private readonly ending = deferred<void>();
  readonly closed = this.ending.promise;
  isClosed = false;
  private lastId = 0;
  private readonly pending = new Map<
    number,
    { cdpSession: CdpSession; settle(reply: Reply): void }
  >();
  private readonly listeners = new Map<CdpSession, CdpListener>();
  private readonly parents = new Map<CdpSession, CdpSession>();
  private readonly onSharedWorkers = new Set<CdpSession>();

  constructor(private readonly transport: Transport) {
    // A task for each message lets whoever awaits a reply act before the next event is handled.
    transport.listen(
      (message) => setImmediate(() => this.receive(message)),
      () => setImmediate(() => this.close()),
    );
  }

  send<M extends keyof Commands>(
    cdpSession: CdpSession,
    method: M,
    ...[params]: Commands[M]['paramsType']
  ): Promise<Reply<Commands[M]['returnType']>> {
    return this.forward(cdpSession, method, params) as Promise<Reply<Commands[M]['returnType']>>;
  }

  forward(cdpSession: CdpSession, method: string, params: unknown): Promise<Reply> {
    if (this.isClosed) return Promise.resolve(failure('The browser has closed.'));
    if (cdpSession !== ROOT && !this.parents.has(cdpSession))
      return Promise.resolve(NO_CDP_SESSION);
    this.lastId = (this.lastId % LAST_ID) + 1;
    const id = this.lastId;
    const message = JSON.stringify({ id, method, params, sessionId: cdpSession || undefined });
    // Chrome hangs up on a longer message, and that would cut off every agent.
    if (Buffer.byteLength(message) > LIMITS.relayMessageBytes) {
      return Promise.resolve(
        failure(`The message is past the relay's limit of ${LIMITS.relayMessageBytes} bytes.`),
      );
    }
    return new Promise((settle) => {
      this.pending.set(id, { cdpSession, settle });
      this.transport.send(message);
    });
  }

  listen(cdpSession: CdpSession, listener: CdpListener): void {
    if (cdpSession === ROOT || this.parents.has(cdpSession))
      this.listeners.set(cdpSession, listener);
    else listener.onDetach?.();
  }

  async attach(targetId: string): Promise<CdpSession | undefined> {
    const { result } = await this.send(ROOT, 'Target.attachToTarget', { targetId, flatten: true });
    return result?.sessionId;
  }

  /** A CDP session on the browser, with target discovery and auto-attach of its own. */
  async attachToBrowser(): Promise<CdpSession | undefined> {
    return (await this.send(ROOT, 'Target.attachToBrowserTarget')).result?.sessionId;
  }

  /** Another CDP session on the same target. Each `attachToBrowser` makes a target of its own. */
  async attachBeside(cdpSession: CdpSession): Promise<CdpSession | undefined> {
    const { result } = await this.send(cdpSession, 'Target.getTargetInfo');
    return result && this.attach(result.targetInfo.targetId);
  }

  async detach(sessionId: CdpSession): Promise<void> {
    const parent = this.parents.get(sessionId);
    if (parent !== undefined) await this.send(parent, 'Target.detachFromTarget', { sessionId });
  }

  /** Lets go of a target that was paused for this CDP session. */
  dismiss(sessionId: CdpSession): Promise<void> {
    void this.send(sessionId, 'Runtime.runIfWaitingForDebugger');
    return this.detach(sessionId);
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.transport.close();
    this.forget(ROOT);
    this.ending.resolve();
  }

  private receive(text: string): void {
    if (this.isClosed) return;
    const message: ChromeEvent | (Reply & { id: number }) = JSON.parse(text);
    if ('id' in message) {
      const { id, error, result } = message;
      this.pending.get(id)?.settle(error ? { error } : { result });
      this.pending.delete(id);
      return;
    }
    const cdpSession = message.sessionId ?? ROOT;
    if (message.method === 'Target.attachedToTarget') {
      this.parents.set(message.params.sessionId, cdpSession);
      if (message.params.targetInfo.type === 'shared_worker')
        this.onSharedWorkers.add(message.params.sessionId);
    }
    this.listeners.get(cdpSession)?.onEvent(message);
    // While a shared worker that has ended keeps a CDP session, the next client to connect crashes Chrome.
    if (message.method === 'Inspector.targetCrashed' && this.onSharedWorkers.has(cdpSession))
      void this.detach(cdpSession);
    if (message.method === 'Target.detachedFromTarget') this.forget(message.params.sessionId);
  }

  private forget(cdpSession: CdpSession): void {
    this.parents.delete(cdpSession);
    this.onSharedWorkers.delete(cdpSession);
    for (const [child, parent] of this.parents) if (parent === cdpSession) this.forget(child);
    for (const [id, command] of this.pending) {
      if (command.cdpSession !== cdpSession) continue;
      this.pending.delete(id);
      command.settle(NO_CDP_SESSION);
    }
    const listener = this.listeners.get(cdpSession);
    this.listeners.delete(cdpSession);
    listener?.onDetach?.();
  }
}
