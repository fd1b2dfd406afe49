import type { Frame, TabKey } from '../core/ports';

/** A frame can hang, or be stopped by a dialog. What waits for it then ends, rather than overtake it. */
const FLUSH_MS = 10_000;

/** `isOutOfOrder`: typing that came before this message is still not proposed. */
type Hear = (isOutOfOrder: boolean) => void;

interface MergingFrame {
  frame: Frame;
  /** The messages of the tab's other frames, as they came. */
  behind: { frame: Frame; beginsAction: boolean; hear: Hear }[];
  timer?: ReturnType<typeof setTimeout>;
}

/** Keeps an action from overtaking the typing that another frame of its tab has not proposed yet. */
export class FrameOrder {
  private readonly byTab = new Map<TabKey, MergingFrame>();

  constructor(private readonly framesIn: (tab: TabKey) => Frame[]) {}

  take(frame: Frame, beginsAction: boolean, hear: Hear): void {
    const open = this.byTab.get(frame.tab);
    const waits = beginsAction || open?.behind.some((message) => message.frame === frame);
    if (!open || open.frame === frame || !waits) return void hear(false);
    open.behind.push({ frame, beginsAction, hear });
    if (open.timer) return;
    open.timer = setTimeout(() => this.merged(open.frame, true), FLUSH_MS);
    open.frame.post({ type: 'flush' });
  }

  merging(frame: Frame): void {
    if (this.byTab.has(frame.tab)) return;
    this.byTab.set(frame.tab, { frame, behind: [] });
    this.tellOthers(frame, true);
  }

  merged(frame: Frame, isGivenUp = false): void {
    const open = this.byTab.get(frame.tab);
    if (open?.frame !== frame) return;
    this.byTab.delete(frame.tab);
    clearTimeout(open.timer);
    this.tellOthers(frame, false);
    for (const next of open.behind) {
      if (isGivenUp) next.hear(true);
      else this.take(next.frame, next.beginsAction, next.hear);
    }
  }

  private tellOthers(frame: Frame, on: boolean): void {
    for (const other of this.framesIn(frame.tab))
      if (other !== frame) other.post({ type: 'merging-elsewhere', on });
  }
}
