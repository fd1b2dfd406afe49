function controlOf({ target }: Event): Element | null {
  const found =
    target instanceof Element ? target.closest('button, a, input, label, summary') : null;
  return found instanceof HTMLLabelElement ? found.control : found;
}

/** A first click can put another control under the pointer. The second click was not meant for that one. */
export function keepDoubleClicksOnOneControl(): void {
  let first: { control: Element | null; words?: string } | undefined;
  const onClick = (event: MouseEvent) => {
    const control = controlOf(event);
    const words = control?.textContent;
    if (event.detail <= 1) first = { control, words };
    else if (control && (control !== first?.control || words !== first.words)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('click', onClick, { capture: true });
}
