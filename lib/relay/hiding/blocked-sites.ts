import { addressOf, siteRestricts } from '../../policy/site';
import type { Agent, Targets } from './targets';

/** The sites that an agent may not see: those of the settings, and those of its policy file. */
export class BlockedSites {
  private ofSettings: string[] = [];
  /** Those of every policy file that has been asked about. */
  private readonly ofPolicies = new Set<string>();

  constructor(private readonly targets: Pick<Targets, 'review'>) {}

  setThoseOfSettings(sites: string[]): void {
    if (sites.join() === this.ofSettings.join()) return;
    this.ofSettings = sites;
    this.targets.review();
  }

  of({ policy }: Agent): string[] {
    for (const site of policy?.blockedSites ?? []) this.ofPolicies.add(site);
    return [...this.ofSettings, ...(policy?.blockedSites ?? [])];
  }

  blocks(url: string, agent: Agent): boolean {
    return isAmong(this.of(agent), url);
  }

  blocksForSome(url: string): boolean {
    return isAmong([...this.ofSettings, ...this.ofPolicies], url);
  }
}

function isAmong(sites: string[], url: string): boolean {
  const address = sites.length > 0 && addressOf(url);
  return !!address && sites.some((site) => siteRestricts(site, address));
}
