// A content script sends nothing until `check-in.js` has run in its frame, or the browser is automated.
import { SerialQueue } from '../../model/serial-queue';
import type { TabKey } from '../core/ports';

const CHECK_IN_ID = 'check-in';

async function inject(target: chrome.scripting.InjectionTarget, files: string[]): Promise<boolean> {
  const now = { target, injectImmediately: true };
  const [isolated] = await Promise.allSettled([
    chrome.scripting.executeScript({ ...now, files }),
    chrome.scripting.executeScript({ ...now, files: ['main-world.js'], world: 'MAIN' }),
  ]);
  return isolated.status === 'fulfilled';
}

/** Makes the tab's frames say hello. False where Chrome lets no script be injected. */
export async function wake(tab: TabKey, frames: 'all' | 'top' = 'all'): Promise<boolean> {
  if (typeof tab !== 'number') return false;
  return inject({ tabId: tab, allFrames: frames === 'all' }, ['gate.js', 'check-in.js']);
}

/** The manifest's scripts reach only the documents that load after the extension does. */
export async function enterOpenTabs(): Promise<void> {
  const tabs = await chrome.tabs.query({ discarded: false });
  await Promise.all(
    tabs.map(({ id }) => id && inject({ tabId: id, allFrames: true }, ['gate.js'])),
  );
}

/** Makes a function that says whether every new document should ask if it is supervised. */
export function checkInSwitch(): (on: boolean) => Promise<void> {
  const changes = new SerialQueue();
  let registered: boolean | undefined;
  return (on) =>
    changes.run(async () => {
      const ids = [CHECK_IN_ID];
      registered ??= (await chrome.scripting.getRegisteredContentScripts({ ids })).length > 0;
      if (on === registered) return;
      if (!on) await chrome.scripting.unregisterContentScripts({ ids });
      else
        await chrome.scripting.registerContentScripts([
          {
            id: CHECK_IN_ID,
            js: ['check-in.js'],
            matches: ['<all_urls>'],
            runAt: 'document_start',
            allFrames: true,
            matchOriginAsFallback: true,
            persistAcrossSessions: false,
          },
        ]);
      registered = on;
    });
}
