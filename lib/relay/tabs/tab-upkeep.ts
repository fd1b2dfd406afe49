import { parseUrl } from '../../model/plain-data';
import { type CdpSession, type Chrome, ROOT } from '../cdp/chrome';
import { isOffLimits } from '../hiding/urls';

interface KeptTab {
  id: string;
  top: { cdpSession: CdpSession };
}

/** `history.back()` can lead to one of the browser's own pages, where no check comes first. */
export async function dropHiddenHistory(chrome: Chrome, tab: KeptTab): Promise<void> {
  const { result } = await chrome.send(tab.top.cdpSession, 'Page.getNavigationHistory');
  const isDanger = (url: string) => isOffLimits(url) && !/^(chrome|edge):\/\/new-?tab/.test(url);
  if (result?.entries.some(({ url }) => isDanger(url))) {
    await chrome.send(tab.top.cdpSession, 'Page.resetNavigationHistory');
  }
}

/** A post that was not sent leaves the tab that it opened empty, and Playwright cannot connect past one. */
export async function closeIfNeverLoaded(chrome: Chrome, tab: KeptTab): Promise<void> {
  const { result } = await chrome.send(tab.top.cdpSession, 'Page.getFrameTree');
  if (!result || parseUrl(result.frameTree.frame.url)) return;
  await chrome.send(ROOT, 'Target.closeTarget', { targetId: tab.id });
}
