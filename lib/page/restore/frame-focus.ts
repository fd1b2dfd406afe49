// A frame forgets its focused field when a replay in the frame around it takes the focus. An agent
// that cannot be paused would then go on typing in the replay's field.
import { focusedElement, hide } from '../dom';
import { isFrame } from '../replay/frame-chain';
import { focus } from '../replay/keyboard';

const FOCUS_BACK = 'countersign:focus-back';

let lastField: Element | undefined;

export function noteFocus(element: Element): void {
  lastField = element;
}

export function giveFocusBack(element: Element): void {
  if (!element.isConnected) return;
  if (isFrame(element)) element.contentWindow?.postMessage(FOCUS_BACK, '*');
  else focus(element);
}

/** A page can send this too, and gains nothing: it could focus its own frame anyway. */
export function takeFocusBack(event: MessageEvent): void {
  if (event.data !== FOCUS_BACK || event.source !== parent) return;
  hide(event);
  if (lastField && focusedElement() === document.body) giveFocusBack(lastField);
  else window.focus();
}
