// Chrome empties `storage.session` when the extension is reloaded or updated. So what the person
// chose to supervise is also kept on disk: ids only, which Chrome never gives out again.
import { SavedSupervision } from './supervision';

const KEY = 'supervision';

let kept: string | undefined;

export async function keepSupervision({ tabs, groups, windows }: SavedSupervision): Promise<void> {
  const chosen = tabs.flatMap(([tab, { mark, opener, takenOver, groupId, windowId, webdriver }]) =>
    mark || !webdriver ? [[tab, { mark, opener, takenOver, groupId, windowId }]] : [],
  );
  const text = JSON.stringify({ tabs: chosen, groups, windows });
  if (text === kept) return;
  kept = text;
  await chrome.storage.local.set({ [KEY]: JSON.parse(text) });
}

/** What was supervised among the tabs that are still open. */
export async function keptSupervision(): Promise<SavedSupervision> {
  const nothing = SavedSupervision.parse({});
  const saved = SavedSupervision.safeParse((await chrome.storage.local.get(KEY))[KEY]).data;
  if (!saved?.tabs.length) return nothing;
  const open = new Set<unknown>((await chrome.tabs.query({})).map(({ id }) => id));
  const tabs = saved.tabs.filter(([tab]) => open.has(tab));
  return tabs.length > 0 ? { ...saved, tabs } : nothing;
}
