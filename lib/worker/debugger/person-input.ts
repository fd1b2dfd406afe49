// In a tab that is the person's, the content script is asleep. The gate still has to know of their
// input there, to tell their requests from those that the page repeats by itself.
import type { DebuggerSession } from './debugger-session';
import { OWN_MARK } from './outside-scripts';

const WORLD = 'Countersign input';
const BINDING = 'countersignSawInput';

const LISTEN = `for (const type of ['pointerdown', 'keydown', 'paste', 'drop'])
  addEventListener(type, (event) => event.isTrusted && globalThis.${BINDING}?.(''), true);
//# sourceURL=${OWN_MARK}`;

export async function watchInput(session: DebuggerSession, seen: () => void): Promise<void> {
  session.on('Runtime.bindingCalled', ({ name }) => name === BINDING && seen());
  await session.attempt('Page.addScriptToEvaluateOnNewDocument', {
    source: LISTEN,
    worldName: WORLD,
    runImmediately: true,
  });
  await session.attempt('Runtime.addBinding', { name: BINDING, executionContextName: WORLD });
}
