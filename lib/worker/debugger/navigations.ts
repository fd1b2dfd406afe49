import type { TabEvent } from '../../model/request';
import type { DebuggerSession } from './debugger-session';

/** Tells of a tab's new documents, and of each navigation that its page did not start. */
export async function followNavigations(
  session: DebuggerSession,
  topFrameId: string,
  note: (event: TabEvent) => void,
): Promise<void> {
  session.on('Page.frameNavigated', ({ frame }) => {
    // An error page sends nothing, and its navigation may be sent again with the same cause.
    if (!frame.parentId && !frame.unreachableUrl) note({ type: 'navigated', url: frame.url });
  });
  // This first reports a navigation that is under way, whoever began it.
  await session.send('Page.enable');
  let requested: string | undefined;
  session.on('Page.frameRequestedNavigation', ({ frameId, url, disposition }) => {
    if (frameId === topFrameId && disposition === 'currentTab') requested = url;
  });
  session.on('Page.frameStartedNavigating', ({ frameId, url, navigationType }) => {
    if (frameId !== topFrameId) return;
    if (navigationType.startsWith('reload')) note({ type: 'reload' });
    else if (url !== requested && !/sameDocument/i.test(navigationType))
      note({ type: 'visit', ...(navigationType === 'differentDocument' && { url }) });
    requested = undefined;
  });
}
