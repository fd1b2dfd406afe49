import { type ActionRecord, wasAllowed } from '../model/record';

export interface VisitedSite {
  site: string;
  /** Each once, in the order in which it was first opened. */
  addresses: string[];
}

/** The sites whose addresses were opened, asked or not. The one with the most comes first. */
export function sitesVisitedIn(inOrder: ActionRecord[]): VisitedSite[] {
  const bySite = new Map<string, Set<string>>();
  for (const { action, outcome, site } of inOrder)
    if (action.kind === 'navigate' && wasAllowed(outcome))
      bySite.set(site, (bySite.get(site) ?? new Set<string>()).add(action.place.url));
  return [...bySite]
    .map(([site, addresses]) => ({ site, addresses: [...addresses] }))
    .sort((a, b) => b.addresses.length - a.addresses.length);
}
