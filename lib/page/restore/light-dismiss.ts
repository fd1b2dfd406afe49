import { hide, swallow } from '../dom';
import { unseen } from '../own-events';

/** Chrome closes a popover or a dialog on a click outside it, before any listener can stop the click. */
export class LightDismiss {
  private isHeld = false;
  private release: ReturnType<typeof setTimeout> | undefined;
  private readonly closed: HTMLElement[] = [];

  /** An event of an agent's press was swallowed. Chrome closes just before the release or the click. */
  noteHeld({ type }: Event): void {
    for (const popover of this.closed.splice(0))
      if (popover.isConnected) unseen(() => popover.showPopover());
    if (type === 'pointerdown') {
      clearTimeout(this.release);
      this.isHeld = true;
    } else if (/^pointer(up|cancel)$/.test(type)) {
      // A release and its click share a task.
      this.release = setTimeout(() => {
        this.isHeld = false;
      });
    }
  }

  take(event: Event, isByBrowser: () => boolean): void {
    const { type, target, oldState, newState } = event as ToggleEvent;
    // Closing and opening again comes to one late event, in which nothing has changed.
    if (type === 'toggle' && oldState === newState) hide(event);
    if (!this.isHeld || type === 'toggle' || !isByBrowser()) return;
    if (type === 'cancel') swallow(event);
    else if (newState === 'closed' && (target as HTMLElement).popover) {
      hide(event);
      this.closed.unshift(target as HTMLElement);
    }
  }
}
