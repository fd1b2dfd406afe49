/** The gate listens to these from the start of every document, to be ahead of the page's listeners. */
export const GATED_EVENTS = [
  'pointerdown',
  'pointerup',
  'pointercancel',
  'mousedown',
  'mouseup',
  'click',
  'dblclick',
  'auxclick',
  'contextmenu',
  'touchstart',
  'touchend',
  'dragstart',
  'drop',
  'dragend',
  'keydown',
  'keypress',
  'keyup',
  'beforeinput',
  'textInput',
  'input',
  'change',
  'paste',
  'compositionstart',
  'compositionupdate',
  'compositionend',
  'submit',
  'formdata',
];

/** These matter only once an agent drives the tab, and cost too much to listen to before. */
export const DRIVEN_EVENTS = [
  'pointermove',
  'mousemove',
  'touchmove',
  'dragenter',
  'dragover',
  'focus',
  'blur',
  'focusin',
  'focusout',
  'reset',
  'beforetoggle',
  'toggle',
  'cancel',
];

export function listen(
  target: EventTarget,
  types: string[],
  listener: (event: Event) => void,
): void {
  for (const type of types) {
    // A listener that could cancel a touch would slow the scrolling of every page.
    const isPassive = type === 'touchstart' || type === 'touchmove';
    target.addEventListener(type, listener, isPassive ? { capture: true, passive: true } : true);
  }
}
