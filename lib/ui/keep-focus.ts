// An agent's click raises its own window. The rest of a reason must not be typed into the site.
import browser from 'webextension-polyfill';

const isWriting = () => document.activeElement instanceof HTMLTextAreaElement && !document.hidden;

/** A window that is raised over this one also makes the pointer "leave", from wherever it is. */
const isAtTheEdge = ({ clientX, clientY }: PointerEvent) =>
  clientX <= 0 || clientY <= 0 || clientX >= innerWidth - 1 || clientY >= innerHeight - 1;

/** Takes the focus back for a text box, unless the person has reached for another window. */
export async function keepFocusWhileWriting(): Promise<void> {
  const { id: own } = await browser.windows.getCurrent();
  let wanted = false;
  let hasPointer = false;
  const want = () => {
    wanted = true;
  };
  addEventListener('input', want);
  addEventListener('pointerdown', want);
  addEventListener('keydown', ({ altKey, metaKey }) => {
    wanted = !altKey && !metaKey;
  });
  addEventListener('pointermove', () => {
    hasPointer = true;
  });
  document.documentElement.addEventListener('pointerleave', (event) => {
    if (isAtTheEdge(event)) wanted = hasPointer = false;
  });
  browser.windows.onFocusChanged.addListener((focused) => {
    if (own === undefined || focused === own || focused === browser.windows.WINDOW_ID_NONE) return;
    if (!wanted || !isWriting()) return;
    // With the pointer elsewhere it may have been the person's click, so their next one must get through.
    wanted = hasPointer;
    void browser.windows.update(own, { focused: true });
  });
}
