// Takes in what the frames of agents' tabs show, and says what typing would carry of it.
import type { Action } from '../../model/action';
import type { Reading } from '../../model/carried';
import type { FoundSecret } from '../../model/value';
import { outgoingIn, outgoingTyping } from '../../policy/carried/outgoing';
import { PrivateText } from '../../policy/carried/private-text';
import type { PendingAction } from '../core/pending-action';
import type { TabKey } from '../core/ports';
import type { HeldTabs } from './held-tabs';
import type { Held } from './request-actions';

/** With no answer by then, the site is taken to have cookies. */
const LOOKUP_MS = 1000;

const typingOf = (action: Action, secrets: FoundSecret[] = []) =>
  outgoingTyping(
    action,
    secrets.map(({ text }) => text),
  );

export class Readings {
  /** Whether the tab's holder has made sure that the browser holds no cookie for this address. */
  lacksCookies: (tab: TabKey, url: string) => Promise<boolean> = async () => false;
  /** Resolves once word of the tab's scripts has come, where that can lag behind what they did. */
  scriptsTold: (tab: TabKey) => Promise<void> | undefined = () => undefined;
  readonly text = new PrivateText();
  private readonly undecided = new Set<Promise<void>>();

  constructor(private readonly tabs: Pick<HeldTabs, 'get'>) {}

  take(tab: TabKey, reading: Reading): void {
    const isAltered = () => !!(reading.isAltered || this.tabs.get(tab)?.isAltered);
    const facts = Promise.all([
      reading.seesCookie || this.lookUp(tab, reading),
      isAltered() || (this.scriptsTold(tab)?.then(isAltered) ?? false),
    ]).then(([hasCookies, isAltered]) => ({ hasCookies, isAltered }));
    const taking = this.text.read(reading, facts).finally(() => this.undecided.delete(taking));
    this.undecided.add(taking);
  }

  /** Absent unless the request holds text that may yet turn out not to be private. */
  doubtAbout({ request }: Pick<Held, 'request'>): Promise<unknown> | undefined {
    if (this.undecided.size === 0 || !this.isCarrying({ request })) return undefined;
    return Promise.all(this.undecided);
  }

  isCarrying({ request }: Pick<Held, 'request'>): boolean {
    return this.text.memory.hasPrivateText && this.text.carriedBy(outgoingIn(request)).length > 0;
  }

  /** A frame's action, with the private text that it would type. */
  withCarried(action: Action, secrets?: FoundSecret[]): Action {
    const typing = typingOf(action, secrets);
    const carries = typing ? this.text.carriedBy(typing) : [];
    return carries.length > 0 ? { ...action, carries } : action;
  }

  /** `held` is the request that the action is, if it is one. */
  running({ action, secrets }: PendingAction, held?: Held): void {
    const outgoing = held ? outgoingIn(held.request) : typingOf(action, secrets);
    if (outgoing && action.carries) this.text.noteGiven(outgoing);
    else if (outgoing && !held) this.text.noteComposed(outgoing.text);
  }

  private async lookUp(tab: TabKey, { url, origin }: Reading): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const deadline = setTimeout(resolve, LOOKUP_MS, false);
    // A blank frame has the cookies of the site that made it.
    this.lacksCookies(tab, url.startsWith('http') ? url : origin).then(resolve, () =>
      resolve(false),
    );
    return !(await promise.finally(() => clearTimeout(deadline)));
  }
}
