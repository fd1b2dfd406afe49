// Runs among the page's own scripts, sent there as source text, so it can use nothing outside
// itself. Messages are kept in objects with no prototype, where no script can intercept them.
import type { Copy, Natives } from './natives';

/** What the holder calls. Only its CDP session refers to this object. */
export interface Handle {
  /** Gives JSON Lines of the messages that are new or have gone, and nothing once it has left. */
  next(): { then(resolve: (lines: string) => void): void };
  settle(id: number, isAllowed: boolean, mayOvertake: boolean): void;
  /** Drops what is held, and lets later messages pass. */
  leave(): void;
}

interface HeldMessage extends Copy {
  socket: WebSocket;
  isAllowed: boolean;
}

interface Outbox {
  /** By id, and so in the order sent. */
  messages: Record<number, HeldMessage>;
  size: number;
  /** The page has closed the socket behind these messages. */
  close: (() => void) | undefined;
}

type Around = (socket: WebSocket, args: unknown[], original: () => unknown) => unknown;

/** `putBack` leaves the handle where the holder first found it. */
export function wrapSockets(
  natives: Natives,
  longestBody: number,
  putBack: (handle: unknown) => void,
): Handle {
  const { copyOf, send, close, stateOf, urlOf, listen, raiseError, lookUp, keep, deref } = natives;
  const scope = globalThis;
  const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;
  const { create } = Object;
  const { stringify } = JSON;
  const { prototype, CLOSING, OPEN } = WebSocket;

  const outboxes = new WeakMap<WebSocket, Outbox>();
  const held: Record<number, HeldMessage> = create(null);
  let lastId = 0;
  let hasLeft = false;
  let wasCached = false;
  let unread = '';
  let reader: ((lines: string) => void) | undefined;
  let pulse: ReturnType<typeof setInterval> | undefined;

  function deliver(): void {
    if (!reader || !(unread || hasLeft)) return;
    reader(hasLeft ? '' : unread);
    unread = '';
    reader = undefined;
  }

  function tell(news?: object): void {
    unread += `${news ? stringify({ __proto__: null, ...news }) : ''}\n`;
    deliver();
  }

  function takePulse(): unknown {
    if (reader) return tell();
    // Its holder has not come back for it, and a new document is held afresh or not at all.
    if (wasCached) return location.reload();
    // If the holder has stopped reading, a large buffer makes V8 collect soon: see `holderGone`.
    return new ArrayBuffer(128 * 1024 * 1024);
  }

  const knownOutbox = (socket: WebSocket) => lookUp(outboxes, socket) as Outbox | undefined;

  function outboxOf(socket: WebSocket): Outbox {
    const known = knownOutbox(socket);
    if (known) return known;
    const outbox: Outbox = { messages: create(null), size: 0, close: undefined };
    keep(outboxes, socket, outbox);
    listen(socket, 'close', () => {
      if (stateOf(socket) === OPEN) return;
      for (const id in outbox.messages) if (take(+id)) tell({ gone: +id });
    });
    return outbox;
  }

  function hold(socket: WebSocket, given: unknown): void {
    const message = { ...copyOf(given), socket, isAllowed: false };
    const id = ++lastId;
    const outbox = outboxOf(socket);
    held[id] = message;
    outbox.messages[id] = message;
    outbox.size += message.size;
    // Not taken at the start, when a paused worker has no timers yet.
    pulse ??= setInterval(takePulse, 1000);
    message.read(longestBody, (body) => {
      if (body === undefined) settle(id, false, false);
      else if (held[id]) tell({ id, url: urlOf(socket), body, isCut: message.size > longestBody });
    });
  }

  function take(id: number): HeldMessage | undefined {
    const message = held[id];
    if (!message) return undefined;
    const outbox = outboxOf(message.socket);
    delete held[id];
    delete outbox.messages[id];
    outbox.size -= message.size;
    return message;
  }

  function release(id: number): void {
    const message = take(id);
    if (message && stateOf(message.socket) === OPEN) send(message.socket, message.data);
  }

  function flush(outbox: Outbox): void {
    for (const id in outbox.messages) {
      if (!outbox.messages[id]?.isAllowed) return;
      release(+id);
    }
    outbox.close?.();
    outbox.close = undefined;
  }

  function settle(id: number, isAllowed: boolean, mayOvertake: boolean): void {
    const message = held[id];
    if (!message) return;
    message.isAllowed = isAllowed;
    if (!isAllowed) take(id);
    else if (mayOvertake) release(id);
    flush(outboxOf(message.socket));
    // The socket stays open, since a page that does not reconnect would be broken for good.
    if (!isAllowed) raiseError(message.socket);
  }

  function isHolding(socket: WebSocket): boolean {
    for (const _ in knownOutbox(socket)?.messages) return true;
    return false;
  }

  const isClosing = (socket: WebSocket) => !!knownOutbox(socket)?.close && stateOf(socket) === OPEN;

  /** Gives the way to undo it. */
  function wrap(name: string, around: Around): () => void {
    const member = getOwnPropertyDescriptor(prototype, name) ?? {};
    const slot = member.get ? 'get' : 'value';
    // A trap that the handler inherited would be handed the original.
    const handler: ProxyHandler<() => unknown> = create(null);
    handler.apply = (original, socket, args) => {
      const call = () => apply(original, socket, args);
      return hasLeft ? call() : around(socket, args, call);
    };
    const wrapper = new Proxy(member[slot], handler);
    defineProperty(prototype, name, { ...member, [slot]: wrapper });
    return () => {
      if (getOwnPropertyDescriptor(prototype, name)?.[slot] === wrapper)
        defineProperty(prototype, name, member);
    };
  }

  const undoings = [
    wrap('send', (socket, args, original) => {
      // Chrome throws for these, or discards the message.
      if (args.length === 0 || stateOf(socket) !== OPEN) return original();
      return isClosing(socket) ? undefined : hold(socket, args[0]);
    }),
    wrap('close', (socket, [code, reason], original) => {
      const number = Number(code);
      const isValid =
        (code === undefined || number === 1000 || (number >= 3000 && number <= 4999)) &&
        new TextEncoder().encode(`${reason}`).length <= 123;
      if (!isValid || !isHolding(socket)) return original();
      outboxOf(socket).close ??= () => close(socket, code, reason);
      return undefined;
    }),
    wrap('readyState', (socket, _, original) => (isClosing(socket) ? CLOSING : original())),
    wrap(
      'bufferedAmount',
      (socket, _, original) => Number(original()) + (knownOutbox(socket)?.size ?? 0),
    ),
  ];

  // Its messages cannot be held. Only Chrome has it, so a page that uses it falls back to WebSocket.
  const streams = getOwnPropertyDescriptor(scope, 'WebSocketStream');
  deleteProperty(scope, 'WebSocketStream');

  function leave(): void {
    if (hasLeft) return;
    hasLeft = true;
    holderGone.unregister(outboxes);
    clearInterval(pulse);
    deliver();
    for (const undo of undoings) undo();
    if (streams) defineProperty(scope, 'WebSocketStream', streams);
    const sockets = new Set<WebSocket | undefined>();
    for (const id in held) sockets.add(take(+id)?.socket);
    for (const socket of sockets) {
      if (!socket) continue;
      flush(outboxOf(socket));
      raiseError(socket);
    }
  }

  // Chrome lets go of a session's objects when that detaches. Unlike a deadline, this never takes a
  // slow holder for a dead one. It lets go of a removed frame's too, whose wrapper must keep holding.
  const holderGone = new FinalizationRegistry(() => scope.top === null || leave());
  const handle: Handle = {
    next: () => ({
      // biome-ignore lint/suspicious/noThenProperty: a promise would pass through the page's `then`
      then(resolve) {
        wasCached = false;
        reader = resolve;
        deliver();
      },
    }),
    settle,
    leave,
  };
  holderGone.register(handle, undefined, outboxes);

  // Chrome also lets go of a page that enters the back/forward cache, and evicts it if code runs there.
  const weakHandle = new WeakRef(handle);
  listen(
    scope,
    'pagehide',
    ({ isTrusted }: Event) => {
      if (!isTrusted || hasLeft) return;
      wasCached = true;
      clearInterval(pulse);
      pulse = reader = undefined;
      putBack(deref(weakHandle));
    },
    true,
  );
  return handle;
}
