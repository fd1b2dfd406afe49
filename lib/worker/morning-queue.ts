// What a person decides of parked actions, and how their agent and the command hear of it.
import type { Decision } from '../model/approval';
import { PERMIT } from '../model/limits';
import type { ParkedDecision } from '../model/parked-decision';
import { type ActionRecord, wasAllowed } from '../model/record';
import { MASK } from '../model/secrets';
import { shownAnswer, shownProse } from '../model/secrets-in-prose';
import { SerialQueue } from '../model/serial-queue';
import type { Session } from '../model/session';
import { couldHaveAged } from '../policy/permits/ages';
import { isSameAgent } from '../policy/permits/cover';
import { obstacleTo, type Twins, twinKey, twinsIn } from '../policy/permits/parked';
import { decidedSince, undecidedParked, untoldDecisions } from '../store/inbox';
import { markTold, type Settlement, settleParked } from '../store/permit-writes';
import { lowered } from './core/decision';
import type { Permits } from './core/permits';

/** Throws if the decision does not fit the action. */
function decisionOn(record: ActionRecord, decision: Decision, at: number): ParkedDecision {
  const { action } = record;
  if (decision.type === 'refuse')
    return { type: 'refuse', at, reason: shownProse(decision.reason).text };
  if (decision.type === 'answer' && action.kind === 'question')
    return { type: 'answer', at, answer: shownAnswer(action.text.text, decision.answer).text };
  if (decision.type === 'answer' || action.kind === 'question')
    throw new Error('A question takes an answer, and nothing else does.');
  if (obstacleTo(record)) throw new Error('No permit could allow this action next time.');
  const asked = action.kind === 'checkpoint' && action.permit;
  const count = asked && lowered(asked, decision.count).count;
  return { type: 'allow', at, until: at + PERMIT.exactMs, ...(count && { count }) };
}

function settlementOf(twins: Twins, given: Decision, at: number): Settlement {
  const [record] = twins;
  const decision = decisionOn(record, given, at);
  if (decision.type !== 'allow') return { twins, decision };
  const { id, session, action, effect, at: parkedAt } = record;
  const terms = { action, parkedAt, effect, grants: decision.count, expiresAt: decision.until };
  return { twins, decision, permit: { type: 'exact', id, session, uses: [], ...terms } };
}

export class MorningQueue {
  private readonly changes = new SerialQueue();
  /** Holds the key of every undecided action, so that few that run need a look in the store. */
  private parkedKeys?: Set<string>;
  /** The person's words by record, where the stored ones are masked. They last as long as the worker. */
  private readonly unmasked = new Map<string, ParkedDecision>();

  constructor(
    private readonly permits: () => Pick<Permits, 'adopt'>,
    private readonly changed: () => void,
  ) {}

  /** Settles each of these with its twins, or none. Resolves to how many were still undecided. */
  decide(ids: string[], decision: Decision): Promise<number> {
    return this.changes.run(async () => {
      const settlements = twinsIn(await undecidedParked())
        .filter((twins) => twins.some(({ id }) => ids.includes(id)))
        .map((twins) => settlementOf(twins, decision, Date.now()));
      await settleParked(settlements);
      for (const { twins, decision: stored } of settlements) {
        if (decision.type === 'allow' || !JSON.stringify(stored).includes(MASK)) continue;
        for (const { id } of twins) this.unmasked.set(id, { ...decision, at: stored.at });
      }
      this.permits().adopt(settlements.flatMap(({ permit }) => permit ?? []));
      this.changed();
      return settlements.length;
    });
  }

  /** A parked action that has run since leaves the queue, or a yes would have it run twice. */
  noteEnded(record: ActionRecord): Promise<void> {
    return this.changes.run(async () => {
      if (record.outcome === 'parked') this.parkedKeys?.add(twinKey(record));
      if (!wasAllowed(record.outcome) || record.because.tried) return;
      this.parkedKeys ??= new Set((await undecidedParked()).map(twinKey));
      const key = this.parkedKeys.size > 0 && twinKey(record);
      if (!key || !this.parkedKeys.has(key)) return;
      const alike = twinsIn(await undecidedParked()).filter(([one]) => twinKey(one) === key);
      const overtaken = alike.filter(([one]) => couldHaveAged(one, record));
      if (overtaken.length === alike.length) this.parkedKeys.delete(key);
      const decision = { type: 'done', at: record.at } as const;
      await settleParked(overtaken.map((twins) => ({ twins, decision })));
      this.changed();
    });
  }

  /** What this agent has not been told, in this project. With `take`, it now has been. */
  untold(who: Session, take: boolean): Promise<ActionRecord[]> {
    return this.changes.run(async () => {
      const own = (await untoldDecisions()).filter(
        ({ session }) => isSameAgent(session, who) && session.project === who.project,
      );
      if (take) await markTold(own);
      return own.map((record) => ({
        ...record,
        decision: this.unmasked.get(record.id) ?? record.decision,
      }));
    });
  }

  recent(): Promise<ActionRecord[]> {
    return this.changes.run(() => decidedSince(Date.now() - PERMIT.reportedMs));
  }
}
