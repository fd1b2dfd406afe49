import { type CdpSession, type Chrome, ROOT } from './chrome';

/** For what only a page's CDP session can do. The page is in no window. */
export async function onHiddenPage(
  chrome: Chrome,
  use: (cdpSession: CdpSession) => Promise<unknown>,
): Promise<void> {
  const { result } = await chrome.send(ROOT, 'Target.createTarget', {
    url: 'about:blank',
    hidden: true,
    background: true,
  });
  if (!result) return;
  const cdpSession = await chrome.attach(result.targetId);
  if (cdpSession) await use(cdpSession);
  await chrome.send(ROOT, 'Target.closeTarget', result);
}
