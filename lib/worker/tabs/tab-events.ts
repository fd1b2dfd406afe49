// Chrome wakes a sleeping worker for every event that it listens to. These are therefore dropped
// whenever nothing is supervised, so that ordinary browsing costs the worker nothing.
import type { Tabs } from './tabs';

/** Returns the switch. They start on, since one of them may be what woke the worker. */
export function listenToTabs(
  withTabs: (work: (tabs: Tabs) => unknown) => void,
): (on: boolean) => void {
  const onCreated = (tab: chrome.tabs.Tab) =>
    withTabs((tabs) => {
      const { id, openerTabId, pendingUrl, url } = tab;
      tabs.place(tab);
      // The person's own "new tab" also has an opener, but no address that we can read.
      if (id && openerTabId && (pendingUrl || url)) tabs.supervision.inherit(id, openerTabId);
    });
  // Unlike `openerTabId`, this also names the source of a popup window and of a `noopener` link.
  const onOpened = ({ tabId, sourceTabId }: { tabId: number; sourceTabId: number }) =>
    withTabs((tabs) => tabs.supervision.inherit(tabId, sourceTabId));
  const onUpdated = (_id: number, change: chrome.tabs.OnUpdatedInfo, tab: chrome.tabs.Tab) =>
    withTabs((tabs) => {
      tabs.place(tab);
      return change.groupId !== undefined && tabs.refresh();
    });
  const onAttached = () => withTabs((tabs) => tabs.refresh());
  const onRemoved = (id: number) => withTabs((tabs) => tabs.removed(id));
  const onReplaced = (added: number, removed: number) =>
    withTabs((tabs) => tabs.replaced(added, removed));

  let listening = false;
  const listen = (on: boolean) => {
    if (on === listening) return;
    listening = on;
    const change = on ? 'addListener' : 'removeListener';
    chrome.tabs.onCreated[change](onCreated);
    chrome.webNavigation.onCreatedNavigationTarget[change](onOpened);
    chrome.tabs.onUpdated[change](onUpdated);
    chrome.tabs.onAttached[change](onAttached);
    chrome.tabs.onRemoved[change](onRemoved);
    chrome.tabs.onReplaced[change](onReplaced);
  };
  listen(true);
  return listen;
}
