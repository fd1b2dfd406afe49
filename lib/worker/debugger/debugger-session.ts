import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;
type Listener = (method: string, params: unknown) => void;

/** One CDP session over `chrome.debugger`: a tab's, or that of a frame or worker below it. */
export class DebuggerSession {
  readonly signal: AbortSignal;
  private readonly lifetime = new AbortController();
  private readonly listeners = new Set<Listener>();
  private readonly children = new Map<string, DebuggerSession>();

  constructor(
    private readonly debuggee: chrome.debugger.DebuggerSession,
    parent?: AbortSignal,
  ) {
    this.signal = AbortSignal.any([this.lifetime.signal, ...(parent ? [parent] : [])]);
    this.on('Target.detachedFromTarget', ({ sessionId }) => {
      this.children.get(sessionId)?.end();
      this.children.delete(sessionId);
    });
  }

  send<M extends keyof Commands>(method: M, ...[params]: Commands[M]['paramsType']) {
    return this.sendUntyped(method, { ...params }) as Promise<Commands[M]['returnType']>;
  }

  /** Resolves to whether Chrome carried it out. */
  attempt<M extends keyof Commands>(method: M, ...params: Commands[M]['paramsType']) {
    return this.send(method, ...params).then(
      () => true,
      () => false,
    );
  }

  /** Rejects when the session ends, since Chrome answers nothing that a departed frame or worker left. */
  sendUntyped(method: string, params: Record<string, unknown>): Promise<unknown> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = () => reject(signal.reason);
      signal.addEventListener('abort', giveUp);
      chrome.debugger
        .sendCommand(this.debuggee, method, params)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', giveUp));
    });
  }

  on<E extends keyof Events>(event: E, listener: (params: Events[E][0]) => void): void {
    this.onAny((method, params) => method === event && listener(params as Events[E][0]));
  }

  onAny(listener: Listener): void {
    this.listeners.add(listener);
  }

  /** The session of a target that this one has attached to. */
  child(sessionId: string): DebuggerSession {
    const child = new DebuggerSession({ ...this.debuggee, sessionId }, this.signal);
    this.children.set(sessionId, child);
    return child;
  }

  /** Takes an event of this session or of one below it. */
  hear(sessionId: string | undefined, method: string, params: unknown): void {
    if (sessionId === this.debuggee.sessionId)
      for (const listener of this.listeners) listener(method, params);
    else for (const child of this.children.values()) child.hear(sessionId, method, params);
  }

  end(): void {
    this.lifetime.abort();
  }
}
