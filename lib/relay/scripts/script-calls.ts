import type { Answer, Reply } from '../cdp/command';
import { deferred } from '../cdp/waiting';

/** Where a script runs. `opener` is the id of the tab that opened it. */
export interface ScriptTab {
  readonly id: string;
  readonly opener?: string;
}

type Outcome = () => Promise<string | undefined>;

interface Call {
  tab: ScriptTab;
  /** It is not known to only read. */
  mayChange: boolean;
  reject(message: string): void;
}

/** Something that was held while these calls ran. */
interface Suspicion {
  suspects: Call[];
  rejection: Promise<string | undefined>;
  isRejected?: boolean;
}

/** A script whose request is rejected fails by itself. One that awaits a click's effect never would. */
const GRACE_MS = 300;

/**
 * One session's scripts in flight, and what they have caused. Chrome does not say which script raised
 * an event, but a frame reports an action before its script's answer, so the next to answer takes it.
 */
export class ScriptCalls {
  private readonly calls = new Set<Call>();
  private readonly causes = new Set<Suspicion>();

  runIn(tab: ScriptTab): boolean {
    return [...this.calls].some((call) => call.tab === tab);
  }

  /** Returns whether a script in flight will wait for the outcome. */
  caused(tab: ScriptTab, outcome: Outcome, only?: 'changing'): boolean {
    const running = (id?: string) =>
      [...this.calls].filter((call) => call.tab.id === id && (!only || call.mayChange));
    const own = running(tab.id);
    const suspects = own.length ? own : running(tab.opener);
    if (!suspects.length) return false;
    const cause: Suspicion = { suspects, rejection: outcome() };
    this.causes.add(cause);
    void cause.rejection.then((rejection) => {
      if (!rejection) return void this.causes.delete(cause);
      cause.isRejected = true;
      setTimeout(() => this.causes.delete(cause) && suspects.at(-1)?.reject(rejection), GRACE_MS);
    });
    return true;
  }

  /** Gives the script's reply once all that it caused has run, or else the rejection. */
  async run(tab: ScriptTab, mayChange: boolean, send: () => Promise<Reply>): Promise<Answer> {
    const rejected = deferred<string>();
    const call = { tab, mayChange, reject: rejected.resolve };
    this.calls.add(call);
    const reply = await Promise.race([send(), rejected.promise]);
    this.calls.delete(call);
    const possible = [...this.causes].filter((cause) => cause.suspects.includes(call));
    // A script that a rejection has ended leaves what still waits to the scripts that still run.
    const isOthers = ({ suspects, isRejected }: Suspicion) =>
      !isRejected && suspects.some((other) => this.calls.has(other));
    const mine = possible.some(({ isRejected }) => isRejected)
      ? possible.filter((cause) => !isOthers(cause))
      : possible;
    if (!mine.length) return reply;
    for (const cause of mine) this.causes.delete(cause);
    const rejections = await Promise.all(mine.map((cause) => cause.rejection));
    return rejections.find(Boolean) ?? reply;
  }
}
