// The accounts of a step: its records, and what it adds to its session's counts.
import { type ActionRecord, type Outcome, wasAllowed } from '../../model/record';
import { shownAnswer } from '../../model/secrets-in-data';
import { budgetsOf, type Law } from './assess';
import { unawaited } from './background-work';
import { type Ending, recordOf, type Step } from './pending-action';
import type { Store } from './ports';
import { noteBlocked, noteRan } from './recent-actions';
import type { Sessions } from './sessions';

/** Outcomes that say no. The others leave the agent right to try again. */
const BLOCKED: Outcome[] = ['refused', 'denied', 'parked', 'expired'];

export class Ledger {
  constructor(
    private readonly store: Store,
    private readonly law: Law,
    private readonly sessions: Sessions,
  ) {}

  keepPending(step: Step): void {
    const record = this.recordOf(step, { outcome: 'interrupted', cause: 'worker-restarted' });
    unawaited(this.store.putPending(record));
  }

  /** Rejects if the allow, or the `rule` that comes with it, could not be stored. */
  async recordAllow(step: Step, ending: Ending, rule?: Promise<unknown>): Promise<ActionRecord> {
    // Counted before the write, so that two steps at once cannot share the last of a budget.
    this.spend(step, 1);
    try {
      if (rule) await rule;
      const record = this.recordOf(step, ending);
      await this.store.addRecord(record, step.announced);
      return record;
    } catch (error) {
      this.spend(step, -1);
      throw error;
    }
  }

  /** Stores why the step did not run, over its allow if it had one. Never rejects. */
  async recordEnding(
    step: Step,
    ending: Ending,
  ): Promise<{ record: ActionRecord; stored: boolean }> {
    const halt = ending.halt ?? this.haltForRepeats(step, ending);
    const always = step.record?.always;
    if (step.record && ending.cause !== 'replay-failed') this.spend(step, -1);
    const record = this.recordOf(step, {
      ...ending,
      ...(halt && { halt }),
      ...(always && { always }),
    });
    const write = async () => {
      if (step.record) await this.store.amendRecord(record);
      else if (halt || step.announced || !step.unrecorded)
        await this.store.addRecord(record, step.announced);
    };
    const [written] = await Promise.allSettled([
      write(),
      halt && this.law.halts.add({ cause: halt, at: record.at, session: record.session }),
    ]);
    return { record, stored: written.status === 'fulfilled' };
  }

  noteEnded(step: Step, record: ActionRecord): void {
    if (wasAllowed(record.outcome)) noteRan(step, record);
    else step.session.recent.previous = undefined;
    if (record.because.ruleId && !step.unrecorded) this.law.rulebook.noteUse(record.because.ruleId);
    const { actions, sends } = budgetsOf(this.law, step.session);
    const routine = record.outcome === 'allowed-by-rule' && (actions ?? sends) === undefined;
    if (routine) this.sessions.saveSoon();
    else unawaited(this.sessions.save());
  }

  private spend({ session: { recent }, classification }: Step, amount: number): void {
    // Resume may have cleared the counts since the step was counted.
    recent.actions = Math.max(0, recent.actions + amount);
    if (classification.effect === 'send') recent.sends = Math.max(0, recent.sends + amount);
  }

  private haltForRepeats(step: Step, { outcome }: Ending): 'repeats' | undefined {
    const { session } = step;
    const counts =
      BLOCKED.includes(outcome) && !session.retrying && !step.blindSpot && !step.joined;
    if (!counts || this.law.halts.of(session)) return undefined;
    const { repeats = Infinity } = budgetsOf(this.law, session);
    return noteBlocked(step) >= repeats ? 'repeats' : undefined;
  }

  private recordOf(step: Step, ending: Ending): ActionRecord {
    const question = step.action.kind === 'question' ? step.action.text.text : '';
    const masked = ending.answer && { answer: shownAnswer(question, ending.answer).text };
    return recordOf(step, this.law.preferences.identify(step.session), { ...ending, ...masked });
  }
}
