// Chrome wakes a sleeping worker for every event that it listens to. These are therefore dropped
// whenever nothing is supervised, so that ordinary browsing costs the worker nothing.
import type { SupervisedTabs } from './supervised-tabs';

interface Navigation {
  tabId: number;
  frameId: number;
}

/** Returns the switch. They start on, since one of them may be what woke the worker. */
export function listenToTabs(
  withTabs: (work: (tabs: SupervisedTabs) => unknown) => void,
): (on: boolean) => void {
  const onCreated = (tab: chrome.tabs.Tab) => withTabs((tabs) => tabs.created(tab));
  // `openerTabId` would miss a popup window, and name the front tab for another program's link.
  const onOpened = (opened: chrome.webNavigation.WebNavigationSourceCallbackDetails) =>
    withTabs((tabs) => tabs.opened(opened.tabId, opened.sourceTabId, opened.sourceFrameId));
  const onCommitted = ({ tabId, frameId }: Navigation) =>
    frameId === 0 && withTabs((tabs) => tabs.navigated(tabId));
  const onFailed = ({ tabId, frameId, error }: Navigation & { error: string }) =>
    frameId === 0 &&
    error === 'net::ERR_BLOCKED_BY_CLIENT' &&
    withTabs((tabs) => tabs.navigationBlocked(tabId));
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
    chrome.webNavigation.onCommitted[change](onCommitted);
    chrome.webNavigation.onErrorOccurred[change](onFailed);
    chrome.tabs.onUpdated[change](onUpdated);
    chrome.tabs.onAttached[change](onAttached);
    chrome.tabs.onRemoved[change](onRemoved);
    chrome.tabs.onReplaced[change](onReplaced);
  };
  listen(true);
  return listen;
}
