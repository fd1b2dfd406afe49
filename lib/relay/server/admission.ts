// Who may connect to a server of ours on 127.0.0.1.
import { createHash } from 'node:crypto';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';

interface TurnedAway {
  status: number;
  reason: string;
}

/** What stands behind the token and the rest of the path, or why the client is turned away. */
export type Admission<T> = { behind: T; path: string } | TurnedAway;

/** Answers a request for a WebSocket with an HTTP error. */
export function turnAway(stream: Duplex, { status, reason }: TurnedAway): void {
  const headers = `Connection: close\r\nContent-Length: ${Buffer.byteLength(reason)}`;
  stream.once('finish', () => stream.destroy());
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${reason}`);
}

/** Looking up a digest takes no longer for a token that is nearly right. */
const digest = (token: string) => createHash('sha256').update(token).digest('hex');

/** The tokens of one server, each with what stands behind it. */
export class Tokens<T extends object> {
  private readonly byDigest = new Map<string, T>();

  /** Gives the function that retires the token. */
  add(token: string, behind: T): () => void {
    const key = digest(token);
    this.byDigest.set(key, behind);
    return () => this.byDigest.get(key) === behind && this.byDigest.delete(key);
  }

  /** Checks the Host, the Origin and the token of a request that came in on this port. */
  admit(
    { headers, url = '' }: Pick<IncomingMessage, 'headers' | 'url'>,
    port: number,
  ): Admission<T> {
    const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${port}`);
    if (!hosts.includes(headers.host?.toLowerCase() ?? '')) {
      return {
        status: 403,
        reason: 'The Host header must be 127.0.0.1 or localhost, with the port.',
      };
    }
    // Some WebSocket libraries give the server's own address, where no page can be.
    if (
      headers.origin !== undefined &&
      !hosts.some((host) => headers.origin === `http://${host}`)
    ) {
      return { status: 403, reason: 'A web page may not connect to the relay.' };
    }
    const [token = '', ...rest] = (url.split('?')[0] ?? '').split('/').filter(Boolean);
    const behind = this.byDigest.get(digest(token));
    if (behind) return { behind, path: rest.join('/') };
    return { status: 401, reason: 'The token is wrong. Use the whole endpoint, with its path.' };
  }
}
