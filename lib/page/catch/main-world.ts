// Runs among the page's own scripts, where it can see what the content script cannot: their call
// stack, and calls that raise no event. It wraps nothing until an agent drives the tab. The page
// can tamper with it, so it holds no secret and decides nothing.
import { type MainWorldRequest, Signal, TO_GATE, TO_PAGE } from './world-signals';

type Wrap = (self: unknown, call: () => unknown) => unknown;

export function startMainWorld(): void {
  // Taken before any script of the page can replace them.
  const { Error: NativeError, Proxy: NativeProxy, CustomEvent, performance } = window;
  const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;
  const { captureStackTrace } = NativeError;
  const dispatch = performance.dispatchEvent.bind(performance);
  let hooked = false;

  /** Empty if the page has locked the settings that shape a stack, since it could then forge one. */
  function callStack(): string {
    const limit = getOwnPropertyDescriptor(NativeError, 'stackTraceLimit');
    const prepare = getOwnPropertyDescriptor(NativeError, 'prepareStackTrace');
    const holder = { __proto__: null, stack: '' };
    const isOurs =
      defineProperty(NativeError, 'stackTraceLimit', { value: 200, configurable: true }) &&
      deleteProperty(NativeError, 'prepareStackTrace') &&
      defineProperty(NativeError, 'prepareStackTrace', { value: undefined, configurable: true });
    if (isOurs) captureStackTrace(holder);
    const { stack } = holder;
    deleteProperty(NativeError, 'prepareStackTrace');
    if (limit) defineProperty(NativeError, 'stackTraceLimit', limit);
    if (prepare) defineProperty(NativeError, 'prepareStackTrace', prepare);
    return stack;
  }

  function wrap(owner: object, names: string[], around: Wrap): void {
    for (const name of names) {
      const member = getOwnPropertyDescriptor(owner, name);
      const slot = member?.set ? 'set' : 'value';
      if (!member?.[slot]) continue;
      member[slot] = new NativeProxy(member[slot], {
        apply: (original, self, args) => around(self, () => apply(original, self, args)),
      });
      defineProperty(owner, name, member);
    }
  }

  function hook(): void {
    // Not taken sooner, since Chrome builds an interface in each frame that reads it.
    const { FocusEvent } = window;
    const signal = (detail: Signal, relatedTarget: unknown = null) =>
      dispatch(
        new FocusEvent(TO_GATE, { detail, relatedTarget, cancelable: true } as FocusEventInit),
      );
    const announce =
      (what: Signal): Wrap =>
      (self, call) =>
        signal(what, self instanceof Element ? self : null) ? call() : undefined;
    wrap(window, ['close'], announce(Signal.close));
    wrap(HTMLFormElement.prototype, ['submit'], announce(Signal.submit));
    wrap(HTMLFormElement.prototype, ['requestSubmit'], announce(Signal.reach));
    wrap(HTMLElement.prototype, ['click'], announce(Signal.reach));
    wrap(HTMLInputElement.prototype, ['showPicker'], announce(Signal.reach));
    wrap(HTMLElement.prototype, ['innerText'], announce(Signal.write));
    for (const field of [
      HTMLInputElement,
      HTMLTextAreaElement,
      HTMLSelectElement,
      HTMLOptionElement,
    ]) {
      const names = ['value', 'checked', 'files', 'selected', 'selectedIndex'];
      wrap(field.prototype, names, announce(Signal.write));
    }
    wrap(Document.prototype, ['open', 'write', 'writeln'], (_, call) => {
      const result = call();
      signal(Signal.opened);
      return result;
    });
  }

  performance.addEventListener(TO_PAGE, (event) => {
    event.stopImmediatePropagation();
    const request: MainWorldRequest = (event as CustomEvent).detail;
    if (request === 'stack') dispatch(new CustomEvent(TO_GATE, { detail: callStack() }));
    if (request === 'hook' && !hooked) {
      hooked = true;
      hook();
    }
  });
  dispatch(new CustomEvent(TO_GATE, { detail: Signal.ready }));
}
