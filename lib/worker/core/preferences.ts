import type { Settings } from '../../model/policy';
import { SerialQueue } from '../../model/serial-queue';
import type { Run, Session } from '../../model/session';
import type { Store } from './ports';
import type { LiveSession } from './sessions';

/** The settings, and the run that lasts while their Unattended switch is on. */
export class Preferences {
  private readonly changes = new SerialQueue();

  constructor(
    private readonly store: Store,
    public settings: Settings,
    private run: Run | undefined,
    private readonly changed: () => void,
  ) {}

  /** The session as its cards and records name it. */
  identify({ who, relay }: Pick<LiveSession, 'who' | 'relay'>): Session {
    return relay || !this.run ? who : { ...who, run: this.run.id };
  }

  save(changes: Partial<Settings>): Promise<void> {
    return this.changes.run(async () => {
      const settings = { ...this.settings, ...changes };
      await this.store.putState('settings', settings);
      try {
        await this.followSwitch(settings.unattended);
      } finally {
        this.settings = settings;
        this.changed();
      }
    });
  }

  private async followSwitch(on: boolean): Promise<void> {
    if (on === Boolean(this.run)) return;
    const run = this.run
      ? { ...this.run, endedAt: Date.now() }
      : { id: crypto.randomUUID(), startedAt: Date.now(), unattended: true, bySwitch: true };
    const open = on ? run : undefined;
    await Promise.all([this.store.putRun(run), this.store.putState('unattendedRun', open)]);
    this.run = open;
  }
}
