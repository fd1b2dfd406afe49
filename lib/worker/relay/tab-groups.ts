// Moves a tab into an agent's group, and back to where it was.
import { z } from '../../model/zod';

const COLOR = 'blue';

export const TabPosition = z.object({
  index: z.number(),
  pinned: z.boolean(),
  group: z.object({ id: z.number(), title: z.string().optional(), color: z.string() }).optional(),
});
export type TabPosition = z.infer<typeof TabPosition>;

type Look = Omit<NonNullable<TabPosition['group']>, 'id'>;
export type OpenTab = chrome.tabs.Tab & { id: number };

export async function positionOf({ index, pinned, groupId }: OpenTab): Promise<TabPosition> {
  if (groupId < 0) return { index, pinned };
  const { id, title, color } = await chrome.tabGroups.get(groupId);
  return { index, pinned, group: { id, title, color } };
}

/** Makes a group if none of these is in the tab's window. Gives the id of the one that it has joined. */
export async function joinGroup(
  { id: tabIds, windowId }: OpenTab,
  groups: number[],
  { title, color = COLOR }: Partial<Look>,
): Promise<number> {
  const known = (await chrome.tabGroups.query({ windowId })).find(({ id }) => groups.includes(id));
  if (known) return chrome.tabs.group({ tabIds, groupId: known.id });
  const id = await chrome.tabs.group({ tabIds, createProperties: { windowId } });
  await chrome.tabGroups.update(id, { title, color: color as chrome.tabGroups.Color });
  return id;
}

export async function putBack(tab: OpenTab, { index, pinned, group }: TabPosition): Promise<void> {
  await chrome.tabs.ungroup(tab.id);
  if (pinned) await chrome.tabs.update(tab.id, { pinned });
  if (group) await joinGroup(tab, [group.id], group);
  await chrome.tabs.move(tab.id, { index });
}
