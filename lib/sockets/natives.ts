// Sent to the page as source text, so it can use nothing outside itself.

/** A message's data, in a form that no script can change any more. */
export interface Copy {
  data: string | Blob | Uint8Array;
  size: number;
  /** Calls back with its start as text, or with nothing if that cannot be read. */
  read(longest: number, take: (text?: string) => void): void;
}

export type Natives = ReturnType<typeof takeNatives>;

/** A script may later replace any global or prototype, so all that touches a message is taken now. */
export function takeNatives() {
  const { Event, Uint8Array: Bytes } = globalThis;
  const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
  const { isView } = ArrayBuffer;

  /** A method or a getter, as a function that takes its receiver first. */
  function native<T>(owner: object | null, name: string): (self: unknown, ...args: unknown[]) => T {
    const member = getOwnPropertyDescriptor(owner ?? {}, name);
    const original = member?.get ?? member?.value;
    return (self, ...args) => apply(original, self, args);
  }
  const dispatch = native(EventTarget.prototype, 'dispatchEvent');
  const bufferSize = native<number>(ArrayBuffer.prototype, 'byteLength');
  const bytesSize = native<number>(getPrototypeOf(Uint8Array.prototype), 'byteLength');
  const blobSize = native<number>(Blob.prototype, 'size');
  const sliceBlob = native<Blob>(Blob.prototype, 'slice');
  const readBlob = native<Promise<string>>(Blob.prototype, 'text');
  const sliceText = native<string>(String.prototype, 'slice');
  const decode = native<string>(TextDecoder.prototype, 'decode');
  // A library such as zone.js may have replaced the global `Promise`.
  const then = native(getPrototypeOf((async () => {})()), 'then');
  const decoder = new TextDecoder();

  /** Unlike `instanceof`, a getter knows its own kind in every frame, and cannot be fooled. */
  function accepts(getter: (self: unknown) => unknown, data: unknown): boolean {
    try {
      return typeof data === 'object' && getter(data) !== undefined;
    } catch {
      return false;
    }
  }

  function copyBytes(view: Uint8Array): Copy {
    const data = new Bytes(view);
    return {
      data,
      size: bytesSize(data),
      read: (longest, take) => take(sliceText(decode(decoder, data), 0, longest)),
    };
  }

  function copyOf(given: unknown): Copy {
    if (isView(given))
      return copyBytes(new Bytes(given.buffer, given.byteOffset, given.byteLength));
    if (accepts(bufferSize, given)) return copyBytes(new Bytes(given as ArrayBuffer));
    if (accepts(blobSize, given)) {
      return {
        data: given as Blob,
        size: blobSize(given),
        read: (longest, take) => then(readBlob(sliceBlob(given, 0, longest)), take, () => take()),
      };
    }
    const data = `${given}`;
    return { data, size: data.length, read: (longest, take) => take(sliceText(data, 0, longest)) };
  }

  return {
    copyOf,
    send: native(WebSocket.prototype, 'send'),
    close: native(WebSocket.prototype, 'close'),
    stateOf: native<number>(WebSocket.prototype, 'readyState'),
    urlOf: native<string>(WebSocket.prototype, 'url'),
    listen: native(EventTarget.prototype, 'addEventListener'),
    raiseError: (socket: WebSocket) => dispatch(socket, new Event('error')),
    lookUp: native(WeakMap.prototype, 'get'),
    keep: native(WeakMap.prototype, 'set'),
    deref: native(WeakRef.prototype, 'deref'),
  };
}
