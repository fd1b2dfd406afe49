import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { useLoaded } from './use-loaded';
import { ask } from './worker-client';

/** Chrome raises no event when a debugger attaches, so the open popup looks again. */
const LOOK_AGAIN_MS = 1000;

async function readTabs() {
  const [tabs, [active]] = await Promise.all([
    ask({ type: 'tabs' }),
    browser.tabs.query({ active: true, currentWindow: true }),
  ]);
  return {
    /** Absent when the popup is itself open as a tab. */
    current: tabs.find(({ tabId }) => tabId === active?.id),
    // Sharing moves a tab in the strip, and another's Share button must not slide under the pointer.
    others: tabs.filter(({ tabId }) => tabId !== active?.id).sort((a, b) => a.tabId - b.tabId),
  };
}

export function useTabs() {
  const [looks, setLooks] = useState(0);
  const refresh = () => setLooks((count) => count + 1);
  useEffect(() => {
    const timer = setInterval(refresh, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, []);
  return { tabs: useLoaded(readTabs, 'tabs', looks), refresh };
}
