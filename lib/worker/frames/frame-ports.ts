import type { Runtime } from 'webextension-polyfill';
import type { WorkerMessage } from '../../model/frame-messages';
import type { Frame, TabKey } from '../core/ports';
import type { Sender } from '../senders';

/** One document's open port. */
export class FramePort implements Frame {
  readonly sender: Sender;
  readonly documentId: string;
  readonly tab: TabKey;
  /** What its last `hello` said. Absent before the first. */
  webdriver?: boolean;
  closed = false;

  constructor(private readonly port: Runtime.Port) {
    this.sender = port.sender ?? {};
    this.documentId = this.sender.documentId ?? '';
    const tabId = this.sender.tab?.id ?? -1;
    this.tab = tabId >= 0 ? tabId : this.documentId;
  }

  get isTop(): boolean {
    return this.sender.frameId === 0;
  }

  post(message: WorkerMessage): boolean {
    if (this.closed) return false;
    try {
      this.port.postMessage(message);
      return true;
    } catch {
      return false;
    }
  }
}

/** The frames that have said hello. */
export class FramePorts {
  private readonly open = new Set<FramePort>();

  add(frame: FramePort): void {
    this.open.add(frame);
  }

  remove(frame: FramePort): void {
    this.open.delete(frame);
  }

  all(): FramePort[] {
    return [...this.open];
  }

  inTab(tab: TabKey): FramePort[] {
    return this.all().filter((frame) => frame.tab === tab);
  }

  /** The newest, since the document before it may not have closed its port yet. */
  topOf(tab: TabKey): FramePort | undefined {
    return this.inTab(tab).findLast((frame) => frame.isTop);
  }
}
