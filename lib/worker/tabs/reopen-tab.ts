import { shownUrl } from '../../model/secrets';
import { getRecord } from '../../store/records';

/** Brings back a closed tab with its history if Chrome still has it, and otherwise its address. */
export async function reopenTab(recordId: string): Promise<void> {
  const action = (await getRecord(recordId))?.action;
  if (action?.kind !== 'close-tab') throw new Error('This record is not of a closed tab.');
  const { url } = action.place;
  const closed = await chrome.sessions.getRecentlyClosed();
  const match = closed
    .flatMap(({ tab, window }) => (tab ? [tab] : (window?.tabs ?? [])))
    .find((tab) => shownUrl(tab.url ?? '') === url);
  if (match?.sessionId) await chrome.sessions.restore(match.sessionId);
  else if (/^https?:/.test(url)) await chrome.tabs.create({ url });
  else throw new Error('Chrome no longer has this tab.');
}
