import { existsSync } from 'node:fs';
import { CHROME_ASKS } from '../host/attach';
import { Failure } from '../host/failure';
import { briefly } from '../host/patience';
import { createProfile } from '../host/profile';
import { beginRun, type OpenRun } from '../host/run';
import type { StartFlags } from '../host/start-flags';
import type { Policy } from '../model/policy';
import type { Run } from '../model/session';
import { type Joined, joinKeeper, type Link } from './keeper/link';
import { PersonWait } from './person-wait';

export interface Identity {
  agent?: string;
  project?: string;
}

export interface BrowserOptions {
  flags: StartFlags;
  policy?: Policy;
  token(): string;
  /** Those that the wrapped server types by name. */
  secrets: string[];
  identify(): Promise<Identity>;
  /** Called for each new link, before anything can happen on it. */
  onLink(link: Link): void;
  warn(message: string): void;
}

/** This wrapper's endpoint in the shared browser, and its run. Both begin when they are first needed. */
export class Browser {
  readonly question = new PersonWait(`the user’s answer to ${CHROME_ASKS}`);
  readonly takenTab = new PersonWait('the user, who has taken over a tab, to press Done');
  private joining?: Promise<Joined>;
  private link?: Link;
  private open?: OpenRun;
  private readonly ending = new AbortController();

  constructor(private readonly options: BrowserOptions) {}

  /** After the browser has gone, or has failed to start, the next call opens it again. */
  join(): Promise<Joined> {
    this.joining ??= this.takeEndpoint().then(
      (joined) => {
        void joined.link.closed.then(() => this.forget());
        return joined;
      },
      (error) => {
        this.forget();
        throw error;
      },
    );
    return this.joining;
  }

  /** Withdraws what waits, and writes the report. */
  async endRun(): Promise<void> {
    const { flags } = this.options;
    this.ending.abort();
    await briefly(this.link?.call('closeEndpoint') ?? Promise.resolve());
    // A window in which no tool was called must not replace the report of a real run.
    const lacksReport = flags.report && !existsSync(flags.report);
    if (lacksReport) this.open ??= await this.begin({ agent: flags.agents[0] }, flags.unattended);
    await this.open?.end();
  }

  /** Leaves the browser to the others, or waits until it has gone. */
  async leave(): Promise<void> {
    const joined = await this.joining?.catch(() => undefined);
    await joined?.link.leave();
  }

  private checkRunning(): void {
    if (this.ending.signal.aborted) throw new Failure('Countersign is shutting down.');
  }

  private forget(): void {
    this.joining = undefined;
    this.link = undefined;
    this.takenTab.set(false);
  }

  private begin({ agent, project }: Identity, unattended: boolean): Promise<OpenRun> {
    const { flags, policy, warn } = this.options;
    const saveRun = async (run: Run) => void (await this.link?.call('saveRun', run));
    const runFlags = { ...flags, project: project ?? flags.project, unattended };
    return beginRun({ relay: { saveRun }, flags: runFlags, agent, policy, warn });
  }

  private async takeEndpoint(): Promise<Joined> {
    const { flags, policy, secrets, token, identify, onLink, warn } = this.options;
    const { profile, headless, connect, attach } = flags;
    this.checkRunning();
    await createProfile(profile);
    const joining = joinKeeper({ profile, headless, connect, attach }, this.ending.signal);
    const [identity, joined] = await Promise.all([
      identify(),
      attach ? this.question.during(joining) : joining,
    ]);
    const { link } = joined;
    const unseen = joined.headless && !connect;
    if (unseen && !flags.unattended) {
      warn('This profile’s browser is already running with no window, so this run is unattended.');
    }
    const unattended = flags.unattended || unseen;
    try {
      this.checkRunning();
      this.link = link;
      this.open ??= await this.begin(identity, unattended);
      const { run, record, noteCovered } = this.open;
      link.on('ended', (ended) => record(ended.record)).on('covered', noteCovered);
      link.on('visited', record);
      link.on('taken', (isTaken) => this.takenTab.set(isTaken));
      onLink(link);
      const terms = { ...identity, token: token(), run: run.id, unattended, policy, secrets };
      await link.call('openEndpoint', terms);
      await link.call('setPausing', false);
      return joined;
    } catch (error) {
      await link.leave();
      throw error;
    }
  }
}
