import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { WebSocket } from 'ws';

/** The relay's one connection to Chrome. Each message is the JSON of one CDP message. */
export interface Transport {
  send(message: string): void;
  /** Called once, before the first `send`. */
  listen(onMessage: (message: string) => void, onClose: () => void): void;
  close(): void;
}

/** For `--remote-debugging-pipe`: Chrome reads descriptor 3, writes to 4, and ends a message with NUL. */
export function pipeTransport(writable: Writable, readable: Readable): Transport {
  return {
    send: (message) => void writable.write(`${message}\0`),
    listen(onMessage, onClose) {
      let parts: string[] = [];
      readable.setEncoding('utf8').on('data', (chunk: string) => {
        const pieces = chunk.split('\0');
        const rest = pieces.pop() ?? '';
        for (const piece of pieces) {
          const message = parts.join('') + piece;
          parts = [];
          onMessage(message);
        }
        parts.push(rest);
      });
      readable.on('close', onClose).on('error', onClose);
      writable.on('error', onClose);
      if (readable.closed) onClose();
    },
    close() {
      writable.end();
      readable.destroy();
    },
  };
}

interface Dialling {
  /** Chrome may ask a person first, so there is no time limit. */
  patient?: boolean;
  signal?: AbortSignal;
  /** Something listens there, and has yet to answer. */
  onReached?(): void;
}

/** Rejects when nothing answers at the URL. */
export async function socketTransport(
  url: string,
  { patient, signal, onReached }: Dialling = {},
): Promise<Transport> {
  const socket = new WebSocket(url, {
    perMessageDeflate: false,
    maxPayload: 0,
    handshakeTimeout: patient ? undefined : 10_000,
    finishRequest: (request) =>
      request.once('socket', (tcp) => tcp.once('connect', () => onReached?.())).end(),
  });
  await once(socket, 'open', { signal }).catch((error) => {
    socket.on('error', () => {}).terminate();
    throw error;
  });
  return {
    send: (message) => socket.send(message),
    listen(onMessage, onClose) {
      socket.on('message', (data) => onMessage(data.toString()));
      socket.on('close', onClose).on('error', onClose);
      if (socket.readyState === WebSocket.CLOSED) onClose();
    },
    close: () => socket.terminate(),
  };
}
