import type { ActionTab, TrackedAction } from './tracked-action';
import type { TrackedActions } from './tracked-actions';

const EARLIER =
  'This call was not run, because a request that followed from an earlier one was not sent.';

interface Untold {
  tracked: TrackedAction;
  tab: ActionTab;
  isDocument: boolean;
}

/** One session's requests that none of its scripts is waiting for. A later call hears their outcome. */
export class UntoldRequests {
  private untold: Untold[] = [];

  constructor(private readonly actions: Pick<TrackedActions, 'rejectionOf'>) {}

  add(tracked: TrackedAction, tab: ActionTab, isDocument: boolean): void {
    this.forgetPassed();
    this.untold.push({ tracked, tab, isDocument });
  }

  has(tab: ActionTab): boolean {
    this.forgetPassed();
    return this.untold.some((each) => each.tab === tab);
  }

  /** Waits for the tab's requests, or only its navigations, and gives the first rejection. */
  async awaitIn(tab: ActionTab, only?: 'documents'): Promise<string | undefined> {
    const awaited = this.untold.filter((each) => each.tab === tab && (!only || each.isDocument));
    await this.actions.rejectionOf(awaited.map(({ tracked }) => tracked));
    return this.take((each) => awaited.includes(each));
  }

  /** The rejection that has come since the last call, for a call that is then not run. */
  takeEarlier(): string | undefined {
    return asEarlier(this.take(() => true));
  }

  async awaitEarlier(tab: ActionTab): Promise<string | undefined> {
    return asEarlier(await this.awaitIn(tab));
  }

  private take(which: (untold: Untold) => boolean): string | undefined {
    this.forgetPassed();
    const ended = this.untold.filter((each) => each.tracked.ended && which(each));
    this.untold = this.untold.filter((each) => !ended.includes(each));
    return ended[0]?.tracked.rejection;
  }

  private forgetPassed(): void {
    this.untold = this.untold.filter(
      ({ tracked }) => !tracked.ended || (tracked.rejection && !tracked.quiet),
    );
  }
}

const asEarlier = (rejection?: string) => rejection && `${rejection}\n${EARLIER}`;
