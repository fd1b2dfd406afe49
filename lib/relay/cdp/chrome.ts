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

interface Listener {
  onEvent(event: ChromeEvent): void;
  onDetach?(): void;
}

/** The session of the connection itself. */
export const ROOT = '';

const NO_SESSION = failure('Session with given id not found.', -32001);
const LAST_ID = 2 ** 31 - 1;

/** CDP over the one transport. A command always gets a reply, also when its session or Chrome goes. */
export class Chrome {
  private readonly ending = deferred<void>();
  readonly closed = this.ending.promise;
  isClosed = false;
  private lastId = 0;
  private readonly pending = new Map<number, { session: string; settle(reply: Reply): void }>();
  private readonly listeners = new Map<string, Listener>();
  private readonly parents = new Map<string, string>();

  constructor(private readonly transport: Transport) {
    // A task for each message lets whoever awaits a reply act before the next event is handled.
    transport.listen(
      (message) => setImmediate(() => this.receive(message)),
      () => setImmediate(() => this.close()),
    );
  }

  send<M extends keyof Commands>(
    session: string,
    method: M,
    ...[params]: Commands[M]['paramsType']
  ): Promise<Reply<Commands[M]['returnType']>> {
    return this.forward(session, method, params) as Promise<Reply<Commands[M]['returnType']>>;
  }

  forward(session: string, method: string, params: unknown): Promise<Reply> {
    if (this.isClosed) return Promise.resolve(failure('The browser has closed.'));
    if (session !== ROOT && !this.parents.has(session)) return Promise.resolve(NO_SESSION);
    this.lastId = (this.lastId % LAST_ID) + 1;
    const id = this.lastId;
    const message = JSON.stringify({ id, method, params, sessionId: session || undefined });
    // Chrome hangs up on a longer message, and that would cut off every agent.
    if (Buffer.byteLength(message) > LIMITS.relayMessageBytes) {
      return Promise.resolve(
        failure(`The message is past the relay's limit of ${LIMITS.relayMessageBytes} bytes.`),
      );
    }
    return new Promise((settle) => {
      this.pending.set(id, { session, settle });
      this.transport.send(message);
    });
  }

  listen(session: string, listener: Listener): void {
    if (session === ROOT || this.parents.has(session)) this.listeners.set(session, listener);
    else listener.onDetach?.();
  }

  async attach(targetId: string): Promise<string | undefined> {
    const { result } = await this.send(ROOT, 'Target.attachToTarget', { targetId, flatten: true });
    return result?.sessionId;
  }

  /** A session on the browser, with target discovery and auto-attach of its own. */
  async attachToBrowser(): Promise<string | undefined> {
    return (await this.send(ROOT, 'Target.attachToBrowserTarget')).result?.sessionId;
  }

  /** Another session on the same target. Each `attachToBrowser` makes a target of its own. */
  async attachBeside(session: string): Promise<string | undefined> {
    const { result } = await this.send(session, 'Target.getTargetInfo');
    return result && this.attach(result.targetInfo.targetId);
  }

  async detach(sessionId: string): Promise<void> {
    const parent = this.parents.get(sessionId);
    if (parent !== undefined) await this.send(parent, 'Target.detachFromTarget', { sessionId });
  }

  /** Lets go of a target that was paused for this session. */
  dismiss(sessionId: string): Promise<void> {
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
    const session = message.sessionId ?? ROOT;
    if (message.method === 'Target.attachedToTarget') {
      this.parents.set(message.params.sessionId, session);
    }
    this.listeners.get(session)?.onEvent(message);
    if (message.method === 'Target.detachedFromTarget') this.forget(message.params.sessionId);
  }

  private forget(session: string): void {
    this.parents.delete(session);
    for (const [child, parent] of this.parents) if (parent === session) this.forget(child);
    for (const [id, command] of this.pending) {
      if (command.session !== session) continue;
      this.pending.delete(id);
      command.settle(NO_SESSION);
    }
    const listener = this.listeners.get(session);
    this.listeners.delete(session);
    listener?.onDetach?.();
  }
}
