import { shownUrl } from '../../model/secrets';
import { getRecord } from '../../store/records';

/** Brings back a closed tab with its history if Chrome still has it, and otherwise its address. Gives its id. */
export async function reopenTab(recordId: string): Promise<number | undefined> {
  const action = (await getRecord(recordId))?.action;
  if (action?.kind !== 'close-tab') throw new Error('This record is not of a closed tab.');
  const { url } = action.place;
  const closed = await chrome.sessions.getRecentlyClosed();
  const match = closed
    .flatMap(({ tab, window }) => (tab ? [tab] : (window?.tabs ?? [])))
    .find((tab) => shownUrl(tab.url ?? '') === url);
  if (match?.sessionId) {
    const { tab, window } = await chrome.sessions.restore(match.sessionId);
    return (tab ?? window?.tabs?.[0])?.id;
  }
  if (/^https?:/.test(url)) return (await chrome.tabs.create({ url })).id;
  throw new Error('Chrome no longer has this tab.');
}
