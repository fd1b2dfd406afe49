// The life of a step:
//
// 1. `propose` opens it. Behind another step of its lane it is queued, and described again at its turn.
// 2. `weigh` judges it, and again whenever it or the law changes while it asks.
// 3. `allow` stores the record and only then sends `run`, or `end` stores why it will not run.
// 4. `close` tells the agent, and deals with the steps that were behind it.
//
// Each phase is entered before the first await, so a second answer always finds the step taken.
import type { Decision } from '../../model/approval';
import { LIMITS } from '../../model/limits';
import type { Because } from '../../model/policy';
import { type ActionRecord, type Cause, wasAllowed } from '../../model/record';
import { classify } from '../../policy/classify';
import { tellAgent } from '../../policy/tell-agent';
import { assess, type Law, pastBudget } from './assess';
import { expiryOf, isInView } from './cards';
import { endingOf, scopedRule } from './decision';
import {
  HALTED,
  NOT_RECORDED,
  RAN_ONCE,
  REFUSED_BEFORE,
  REPLAY_FAILED,
  STALE,
  TOO_MANY,
} from './endings';
import type { Ledger } from './ledger';
import {
  type Description,
  type Ending,
  isUndecided,
  type Proposal,
  type Step,
  sameAction,
  UNJUDGED,
} from './pending-action';
import type { OpenSteps } from './pending-actions';
import type { Frame, Listener } from './ports';
import { alreadyRanAt, meetRefusal, noteRefusal } from './recent-actions';

/** A page can be blocked for as long as a person takes over its dialog. Past this, it is given up. */
const SILENCE_BEYOND_EXPIRY_MS = 30_000;

export class Lifecycle {
  constructor(
    private readonly open: OpenSteps,
    private readonly law: Law,
    private readonly ledger: Ledger,
    private readonly listener: Listener,
  ) {}

  /** `ending` ends the step unjudged. */
  propose(proposal: Proposal, ending?: Ending): void {
    if (this.open.get(proposal.id)) return;
    const { frame, session, sameAs } = proposal;
    const step: Step = {
      ...proposal,
      phase: 'queued',
      classification: classify(proposal.action),
      because: UNJUDGED,
      proposedAt: Date.now(),
      revision: 0,
      batch: frame && session.gathering,
    };
    const waiting = this.open.all().filter((each) => each.session === session && isUndecided(each));
    this.open.add(step);
    if (ending) return void this.end(step, ending);
    if (waiting.length >= LIMITS.waitingPerSession) return void this.end(step, TOO_MANY);

    if (frame) step.lane = `${frame.tab} ${session.relay ? session.who.id : ''}`;
    else {
      const twin = waiting.find((each) => !each.frame && each.sameAs === sameAs);
      step.joined = Boolean(twin);
      step.lane = twin?.lane ?? step.id;
    }
    const [head] = this.open.inLane(step.lane);
    if (head === step) return void this.weigh(step);
    frame?.post({ type: 'queued', id: step.id });
    if (head?.phase === 'asking') this.announce(step);
    this.cardChanged(step);
  }

  revise(step: Step, { action, sameAs, version, pastLimit }: Description): void {
    const same =
      sameAs === step.sameAs && pastLimit === step.pastLimit && sameAction(action, step.action);
    // Once an allow is being recorded, `run` names the version that was judged.
    if (!same && !isUndecided(step)) return;
    step.version = version;
    if (!same) {
      Object.assign(step, { action, sameAs, pastLimit, classification: classify(action) });
      if (step.announced) this.ledger.keepPending(step);
      this.cardChanged(step);
    }
    if (step.phase === 'turn' || (step.phase === 'asking' && !same)) this.weigh(step);
  }

  begin(step: Step): void {
    if (step.phase === 'running') step.begun = true;
  }

  drop(step: Step): void {
    if (step.phase === 'running') this.finish(step, 'stale');
    else this.endEach([step], STALE);
  }

  finish(step: Step, result: 'ran' | 'stale' | 'interrupted'): void {
    if (step.phase !== 'running' || !step.record) return;
    if (result === 'ran') this.close(step, step.record);
    else if (result === 'stale') void this.end(step, STALE);
    else void this.end(step, REPLAY_FAILED);
  }

  /** Resolves once the decision is stored, and rejects if it could not be. */
  async decide(
    id: string,
    revision: number,
    decision: Decision,
  ): Promise<'taken' | 'gone' | 'changed'> {
    const step = this.open.get(id);
    if (!step || !isUndecided(step)) return 'gone';
    if (step.phase !== 'asking' || !isInView(step) || step.revision !== revision) return 'changed';
    const ending = endingOf(decision, step);
    const rule = ending.always && scopedRule(step, ending.always);
    const overBudget = wasAllowed(ending.outcome) && pastBudget(this.law, step);
    if (overBudget) return this.end(step, overBudget).then(() => 'gone');

    let stored: Promise<boolean>;
    if (ending.reason !== undefined) {
      noteRefusal(step, ending.reason);
      stored = this.end(step, ending);
    } else {
      for (const follower of this.open.together(step)) follower.granted = follower.action;
      stored = this.allow(
        step,
        ending,
        rule && this.law.rulebook.add([rule.terms], 'card', rule.session),
      );
    }
    if (!(await stored))
      throw new Error('The decision could not be recorded, so the action was not done.');
    return 'taken';
  }

  /** Ends these steps, except any that has been sent `run`: that one stays allowed. */
  endEach(steps: Step[], ending: Ending): void {
    for (const step of steps) {
      if (step.phase === 'recording') step.overruled ??= ending;
      else if (isUndecided(step)) void this.end(step, ending);
    }
  }

  /** The cause takes a moment to learn. The tab's next document must not queue behind that. */
  frameGone(frame: Frame, cause: () => Promise<Cause>): void {
    const own = this.open.all().filter((step) => step.frame === frame);
    const lost = own.filter(
      (step) => isUndecided(step) || (step.phase === 'running' && !step.begun),
    );
    for (const step of lost) this.enter(step, 'ending');
    for (const step of lost) {
      this.withdrawEach(this.open.behind(step));
      step.lane = undefined;
    }
    // A step that has begun may be the very thing that made the page go.
    for (const step of own) this.finish(step, 'ran');
    if (lost.length === 0) return;
    void cause().then((cause) => {
      for (const step of lost) void this.end(step, { outcome: 'withdrawn', cause });
    });
  }

  /** For when the law has changed. A halt also ends what is queued or being recorded. */
  weighAgain(): void {
    const halted = this.open.all().filter(({ session }) => this.law.halts.of(session));
    this.endEach(halted, HALTED);
    for (const step of this.open.all()) if (step.phase === 'asking') this.weigh(step);
  }

  private weigh(step: Step): void {
    const assessment = assess(this.law, step);
    // Not while it asks: longer text passes through a refused text as it is typed.
    const refusal = step.phase !== 'asking' && assessment.outcome !== 'denied' && meetRefusal(step);
    if (refusal) {
      step.unrecorded = refusal.repeats > 1;
      void this.end(step, { ...REFUSED_BEFORE, reason: refusal.reason });
    } else if (assessment.outcome === 'asks') this.ask(step, assessment.because);
    else if (wasAllowed(assessment.outcome)) void this.allow(step, assessment);
    else void this.end(step, assessment);
  }

  private ask(step: Step, because: Because): void {
    const first = step.phase !== 'asking';
    const changed = first || because.text !== step.because.text;
    step.askedAt ??= Date.now();
    Object.assign(step, { because, granted: undefined, alreadyRanAt: alreadyRanAt(step) });
    const expire = () => void this.end(step, { outcome: 'expired', cause: 'no-answer' });
    this.enter(step, 'asking', expire, expiryOf(step, this.law.preferences) - Date.now());
    if (changed) this.cardChanged(step);
    if (!first) return;
    step.frame?.post({ type: 'waiting', id: step.id });
    for (const each of [step, ...this.open.behind(step)]) this.announce(each);
    this.listener.asking(step);
  }

  private announce(step: Step): void {
    if (step.announced || !isUndecided(step)) return;
    step.announced = true;
    this.ledger.keepPending(step);
    this.listener.waiting(step);
  }

  /** Resolves to whether the allow was stored. `rule` is the storing of an "Always allow". */
  private async allow(step: Step, ending: Ending, rule?: Promise<unknown>): Promise<boolean> {
    step.because = ending.because ?? step.because;
    this.enter(step, 'recording');
    try {
      step.record = await this.ledger.recordAllow(step, ending, rule);
    } catch {
      await this.end(step, NOT_RECORDED);
      return false;
    }
    const { record, frame, id, version } = step;
    if (step.overruled) await this.end(step, step.overruled);
    else if (!frame) this.close(step, record, ending.answer);
    else {
      this.enter(step, 'running', () => this.close(step, record), this.longestSilence());
      const sent = frame.post({ type: 'run', id, version });
      if (!sent) await this.end(step, { outcome: 'withdrawn', cause: 'navigated' });
    }
    return true;
  }

  /** Resolves to whether the ending was stored. The agent is told either way. */
  private async end(step: Step, ending: Ending): Promise<boolean> {
    this.enter(step, 'ending');
    const { record, stored } = await this.ledger.recordEnding(step, ending);
    this.close(step, record);
    return stored;
  }

  /** `answer` is the person's own, unmasked: it is meant for the agent, and is never stored. */
  private close(step: Step, record: ActionRecord, answer?: string): void {
    this.enter(step, 'ending');
    const behind = this.open.behind(step);
    this.open.remove(step);
    this.ledger.noteEnded(step, record);
    step.frame?.post({ type: 'ended', id: step.id, outcome: record.outcome });
    this.listener.ended(step, record, tellAgent(answer ? { ...record, answer } : record));

    const { outcome, cause, reason, because } = record;
    if (step.frame && !wasAllowed(outcome)) this.withdrawEach(behind, reason);
    else if (!step.frame && !step.joined) {
      if (wasAllowed(outcome)) this.endEach(behind, RAN_ONCE);
      else if (outcome === 'expired') this.endEach(behind, { outcome, cause, because });
    }
    const [next] = this.open.inLane(step.lane);
    if (next?.phase === 'queued') this.giveTurn(next);
  }

  /** They leave the lane at once, so that what the agent tries next does not fall with them. */
  private withdrawEach(behind: Step[], reason?: string): void {
    for (const step of behind) step.lane = undefined;
    this.endEach(behind, {
      outcome: 'withdrawn',
      cause: 'earlier-step',
      ...(reason && { reason }),
    });
  }

  private giveTurn(step: Step): void {
    step.joined = false;
    if (!step.frame) return void this.weigh(step);
    const giveUp = () => void this.end(step, REPLAY_FAILED);
    this.enter(step, 'turn', giveUp, this.longestSilence());
    step.frame.post({ type: 'turn', id: step.id });
  }

  private enter(step: Step, phase: Step['phase'], onTimeout?: () => void, afterMs?: number): void {
    if (step.phase !== phase) this.cardChanged(step);
    step.phase = phase;
    clearTimeout(step.timer);
    step.timer = onTimeout && setTimeout(onTimeout, afterMs);
  }

  /** A decision made on the card as it was no longer counts. */
  private cardChanged(step: Step): void {
    (this.open.shownWith(step) ?? step).revision++;
    if (step.announced || step.phase === 'asking') this.listener.changed();
  }

  private longestSilence(): number {
    return this.law.preferences.settings.expirySeconds * 1000 + SILENCE_BEYOND_EXPIRY_MS;
  }
}
