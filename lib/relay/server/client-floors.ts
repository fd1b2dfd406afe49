import type { Protocol } from 'devtools-protocol';
import type { Chrome } from '../cdp/chrome';
import type { Command, Reply } from '../cdp/command';
import { Recent } from '../cdp/waiting';
import type { Attachment } from '../hiding/attachment';
import type { BlockedSites } from '../hiding/blocked-sites';
import { FLOOR, originsNamedBy } from '../hiding/guards';
import type { Agent, Targets } from '../hiding/targets';
import { isOffLimits } from '../hiding/urls';
import type { View } from '../hiding/view';
import type { Tab } from '../tabs/tab';

export interface FloorParts {
  chrome: Chrome;
  targets: Targets;
  blockedSites: Pick<BlockedSites, 'blocks'>;
}

/** The floors that depend on what one client has been shown. */
export class ClientFloors {
  private readonly windows = new Recent<unknown, true>(1000);

  constructor(
    private readonly parts: FloorParts,
    private readonly view: Pick<View<Tab>, 'hides'>,
    private readonly agent: Agent,
  ) {}

  noteReply({ method }: Command, { result }: Reply): void {
    if (method !== 'Browser.getWindowForTarget') return;
    this.windows.set((result as Protocol.Browser.GetWindowForTargetResponse).windowId, true);
  }

  floorOf(command: Command, attachment: Attachment<Tab>) {
    const { chrome, targets } = this.parts;
    const { method, params } = command;
    const floorIf = (floor: string, reaches: boolean | Promise<boolean>) =>
      reaches instanceof Promise
        ? reaches.then((does) => (does ? floor : undefined))
        : (reaches && floor) || undefined;

    const isBlocked = (url: string) => this.parts.blockedSites.blocks(url, this.agent);
    if (originsNamedBy(command).some(isBlocked)) return FLOOR.blocked;
    const target = typeof params.targetId === 'string' && targets.get(params.targetId);
    if (target) {
      const isHidden = targets.pair(target)?.then(() => this.view.hides(target));
      return floorIf(FLOOR.place, isHidden ?? this.view.hides(target));
    }
    if (method.startsWith('Browser.') && params.windowId !== undefined) {
      return floorIf(FLOOR.window, !this.windows.has(params.windowId));
    }
    if (method === 'Page.navigateToHistoryEntry') {
      return chrome
        .send(attachment.cdpSession, 'Page.getNavigationHistory')
        .then(({ result }) => result?.entries.find(({ id }) => id === params.entryId)?.url ?? '')
        .then(
          (url) => floorIf(FLOOR.place, isOffLimits(url)) ?? floorIf(FLOOR.blocked, isBlocked(url)),
        );
    }
    return floorIf(FLOOR.world, attachment.worlds.reaches(command));
  }
}
