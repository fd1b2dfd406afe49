import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

export interface Message {
  id?: number;
  method?: string;
  sessionId?: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests read whichever field a method has
  params?: any;
  // biome-ignore lint/suspicious/noExplicitAny: the same
  result?: any;
  error?: { code: number; message: string };
}

/** A CDP client with no library in between, which sends exactly what a test says. */
export class RawClient {
  readonly messages: Message[] = [];
  private lastId = 0;

  constructor(readonly socket: WebSocket) {
    socket.on('message', (data) => {
      const message: Message = JSON.parse(data.toString());
      this.messages.push(message);
      socket.emit(`reply ${message.id}`, message);
    });
  }

  /** It disconnects when the running test ends. */
  static async connect(endpoint: string): Promise<RawClient> {
    const socket = new WebSocket(endpoint);
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    return new RawClient(socket);
  }

  async send(method: string, params: object = {}, sessionId?: string): Promise<Message> {
    const id = ++this.lastId;
    this.socket.send(JSON.stringify({ id, method, params, sessionId }));
    return (await once(this.socket, `reply ${id}`))[0];
  }

  /** Opens a tab, and gives its session once the page has loaded. */
  async open(url: string): Promise<{ targetId: string; session: string }> {
    const { targetId } = (await this.send('Target.createTarget', { url: 'about:blank' })).result;
    const attached = await this.send('Target.attachToTarget', { targetId, flatten: true });
    const session = attached.result.sessionId;
    await this.send('Page.navigate', { url }, session);
    await this.evaluate(
      `new Promise((done) => document.readyState === 'complete' ? done() : addEventListener('load', () => done()))
        .then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))`,
      session,
    );
    return { targetId, session };
  }

  evaluate(expression: string, session: string, more: object = {}): Promise<Message> {
    const params = { expression, awaitPromise: true, returnByValue: true, ...more };
    return this.send('Runtime.evaluate', params, session);
  }

  /** Gives the answer to the release. */
  async click(x: number, y: number, session: string): Promise<Message> {
    const mouse = (type: string) =>
      this.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 }, session);
    await mouse('mousePressed');
    return mouse('mouseReleased');
  }
}

/** What the client is told, whether as a protocol error or as a script's exception. */
export const toldIn = ({ error, result }: Message): string =>
  error?.message ?? result?.exceptionDetails?.text ?? 'done';
