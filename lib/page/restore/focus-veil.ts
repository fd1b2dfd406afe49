import { focusedElement, hide, takesText } from '../dom';
import { ownEvents } from '../own-events';
import { focus } from '../replay/keyboard';

export interface FocusVeilPorts {
  /** Some action of this frame has not ended. */
  isBusy(): boolean;
  /** An action on this element has yet to begin. */
  awaits(element: Element): boolean;
}

/** Hides the losses of focus that only the waiting causes, since sites save and close on them. */
export class FocusVeil {
  /** What had the focus when the approval window took it from the tab. */
  private away: Element | undefined;
  /** Where the agent went from a field whose typing is held. */
  private readonly leftFor = new WeakMap<Element, Element>();

  constructor(private readonly ports: FocusVeilPorts) {}

  /** Returns whether it hid the event. */
  covers(event: FocusEvent, target: Element): boolean {
    const isLoss = /^(blur|focusout)$/.test(event.type);
    const isHidden = isLoss ? this.coversLoss(event, target) : this.coversReturn(event, target);
    if (isHidden) hide(event);
    return isHidden;
  }

  /** Once the typing has run, the page gets the loss of focus that the agent meant. */
  afterReplay(field: Element): void {
    const next = this.leftFor.get(field);
    this.leftFor.delete(field);
    if (next?.isConnected && focusedElement() === field) focus(next);
  }

  private coversLoss(event: FocusEvent, target: Element): boolean {
    const isOfWindow = event.target === window;
    // An element that loses the focus to another window stays the active one.
    if (!document.hasFocus() && (isOfWindow || focusedElement() === target)) {
      if (this.ports.isBusy()) this.away = focusedElement();
      return this.ports.isBusy();
    }
    if (isOfWindow || !takesText(target) || !this.ports.awaits(target)) return false;
    if (!ownEvents()) this.leftFor.set(target, (event.relatedTarget as Element) ?? document.body);
    return true;
  }

  private coversReturn({ type, target: to }: FocusEvent, target: Element): boolean {
    const { away } = this;
    if (to === window) {
      if (away === document.body) this.away = undefined;
      return !!away;
    }
    if (!ownEvents()) this.leftFor.delete(target);
    if (type === 'focusin') this.away = undefined;
    return target === away;
  }
}
