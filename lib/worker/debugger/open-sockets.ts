// No rule of Chrome's stops a message on a WebSocket that is already open.
import { OWN_MARK } from './outside-scripts';

/** Runs in the page. While it is on, a socket that would send is closed instead. */
function closeOnSend(isOn: boolean, _mark: string): void {
  const SWITCH = 'countersign-sockets';
  performance.dispatchEvent(new Event(SWITCH));
  if (!isOn) return;
  const { send, close } = WebSocket.prototype;
  let isOver = false;
  performance.addEventListener(SWITCH, () => (isOver = true), { once: true });
  WebSocket.prototype.send = new Proxy(send, {
    apply: (original, socket, args) =>
      isOver ? Reflect.apply(original, socket, args) : close.call(socket),
  });
}

export async function blockOpenSockets(tabId: number, isOn: boolean): Promise<void> {
  await chrome.scripting
    .executeScript({
      target: { tabId, allFrames: true },
      world: 'MAIN',
      injectImmediately: true,
      func: closeOnSend,
      args: [isOn, OWN_MARK],
    })
    .catch(() => {});
}
