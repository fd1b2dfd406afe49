// The accounts of an action: its records, and what it adds to its session's counts.
import { type ActionRecord, mayHaveRun, type Outcome, wasAllowed } from '../../model/record';
import { shownAnswer } from '../../model/secrets-in-prose';
import { budgetsOf, type JudgeContext } from './assess';
import { unawaited } from './background-work';
import { UNCONFIRMED } from './endings';
import { noteAnswer } from './next-few';
import { type Ending, type PendingAction, recordOf } from './pending-action';
import type { Store } from './ports';
import { noteBlocked, noteRan } from './recent-actions';
import type { Sessions } from './sessions';

/** Outcomes that say no. The others leave the agent right to try again. */
const BLOCKED: Outcome[] = ['refused', 'denied', 'parked', 'expired'];

/** The record of an allowed action that then ended in this way. */
const notDone = (allow: ActionRecord, ending: Ending): ActionRecord => ({
  ...allow,
  ...ending,
  because: ending.because ?? allow.because,
  ...(wasAllowed(allow.outcome) && { allowedAs: allow.outcome }),
});

export class Ledger {
  constructor(
    private readonly store: Store,
    private readonly context: JudgeContext,
    private readonly sessions: Sessions,
  ) {}

  keepPending(pending: PendingAction): void {
    const record = this.recordOf(pending, { outcome: 'interrupted', cause: 'worker-restarted' });
    unawaited(this.store.putPending(record));
  }

  /** Rejects if the allow, or the `rule` that comes with it, could not be stored. */
  async recordAllow(
    pending: PendingAction,
    ending: Ending,
    rule?: Promise<unknown>,
  ): Promise<ActionRecord> {
    // Counted before the write, so that two actions at once cannot share the last of a budget.
    this.spend(pending, 1);
    const { id, action, classification, session } = pending;
    const { permits } = this.context;
    session.lastAllowed = { id, action, classification };
    try {
      if (ending.because?.permit) await permits.spend(ending.because.permit, id);
      if (rule) await rule;
      const record = this.recordOf(pending, ending);
      if (ending.permitted) await permits.grant(id, record.session, ending.permitted);
      const runsLater = pending.frame ?? pending.request;
      await this.store.addRecord(record, runsLater && notDone(record, UNCONFIRMED));
      return record;
    } catch (error) {
      this.spend(pending, -1);
      unawaited(permits.undo(id));
      throw error;
    }
  }

  /** Stores why the action did not run, over its allow if it had one. Never rejects. */
  async recordEnding(
    pending: PendingAction,
    ending: Ending,
  ): Promise<{ record: ActionRecord; stored: boolean }> {
    const halt = ending.halt ?? this.haltForRepeats(pending, ending);
    if (pending.record && !mayHaveRun(ending)) this.spend(pending, -1);
    // A request that its page gave up keeps its yes, for the page's next try.
    const keepsYes =
      mayHaveRun(ending) || (ending.cause === 'aborted' && pending.request?.mayBeKept);
    const undone = pending.record && !keepsYes && this.context.permits.undo(pending.id);
    const ended = this.recordOf(pending, {
      ...ending,
      ...(halt && { halt }),
      ...(pending.request?.mayBeKept && { pageMayHold: true }),
    });
    const record = pending.record ? notDone(pending.record, ended) : ended;
    const write = async () => {
      if (pending.record) await this.store.amendRecord(record);
      else if (halt || pending.announced || !pending.unrecorded) await this.store.addRecord(record);
    };
    const [written] = await Promise.allSettled([
      write(),
      undone,
      halt && this.context.halts.add({ cause: halt, at: record.at, session: record.session }),
    ]);
    return { record, stored: written.status === 'fulfilled' };
  }

  noteEnded(pending: PendingAction, record: ActionRecord): void {
    if (wasAllowed(record.outcome) && (pending.frame ?? pending.request))
      unawaited(this.store.confirmRecord(record.id));
    if (wasAllowed(record.outcome)) noteRan(pending, record);
    else pending.session.recent.previous = undefined;
    noteAnswer(pending, record);
    if (record.because.ruleId && !pending.unrecorded)
      this.context.rulebook.noteUse(record.because.ruleId);
    const { actions, sends } = budgetsOf(this.context, pending.session);
    const routine = record.outcome === 'allowed-by-rule' && (actions ?? sends) === undefined;
    if (routine) this.sessions.saveSoon();
    else unawaited(this.sessions.save());
  }

  private spend({ session: { recent }, classification }: PendingAction, amount: number): void {
    // Resume may have cleared the counts since the action was counted.
    recent.actions = Math.max(0, recent.actions + amount);
    if (classification.effect === 'send') recent.sends = Math.max(0, recent.sends + amount);
  }

  private haltForRepeats(pending: PendingAction, { outcome }: Ending): 'repeats' | undefined {
    const { session } = pending;
    const counts =
      BLOCKED.includes(outcome) &&
      !session.retrying &&
      !pending.blindSpot &&
      !pending.joined &&
      !pending.request?.isDistinct &&
      !pending.request?.isUnprompted;
    if (!counts || this.context.halts.of(session)) return undefined;
    const { repeats = Infinity } = budgetsOf(this.context, session);
    return noteBlocked(pending) >= repeats ? 'repeats' : undefined;
  }

  private recordOf(pending: PendingAction, ending: Ending): ActionRecord {
    const question = pending.action.kind === 'question' ? pending.action.text.text : '';
    const masked = ending.answer && { answer: shownAnswer(question, ending.answer).text };
    return recordOf(pending, this.context.preferences.identify(pending.session), {
      ...ending,
      ...masked,
    });
  }
}
