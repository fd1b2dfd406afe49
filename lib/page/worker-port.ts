import type { FrameMessage, WorkerMessage } from '../model/frame-messages';
import { FRAME_PORT } from '../model/names';

/** The frame's port. It opens on the first message, and again after the worker has slept. */
export class WorkerPort {
  private port: chrome.runtime.Port | undefined;

  constructor(
    private readonly onMessage: (message: WorkerMessage) => void,
    private readonly onLost: () => void,
  ) {}

  hello(): void {
    this.send({ type: 'hello', webdriver: navigator.webdriver });
  }

  send(message: FrameMessage): void {
    try {
      if (!this.port) {
        this.port = chrome.runtime.connect({ name: FRAME_PORT });
        this.port.onMessage.addListener(this.onMessage);
        this.port.onDisconnect.addListener(() => {
          // Reading it keeps Chrome from logging it.
          void chrome.runtime.lastError;
          this.close();
        });
        if (message.type !== 'hello') this.hello();
      }
      this.port?.postMessage(message);
    } catch {
      this.close();
    }
  }

  close(): void {
    const { port } = this;
    this.port = undefined;
    if (chrome.runtime?.id) port?.disconnect();
    this.onLost();
  }
}
