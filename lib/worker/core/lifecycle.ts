// The life of an action:
//
// 1. `propose` opens it. Behind another action of its queue it is queued, and described again at its turn.
// 2. `weigh` judges it, and again whenever it or its context changes while it asks.
// 3. `allow` stores the record and only then sends `run`, or `end` stores why it will not run.
// 4. `close` tells the agent, and deals with the actions that were behind it.
//
// Each phase is entered before the first await, so a second answer always finds the action taken.
import type { Decision } from '../../model/approval';
import type { RunResult } from '../../model/frame-messages';
import { LIMITS } from '../../model/limits';
import type { Because } from '../../model/policy';
import { type ActionRecord, type EndCause, wasAllowed } from '../../model/record';
import { classify } from '../../policy/classify';
import { withEarlierText } from '../../policy/requests/earlier-text';
import { tellAgent } from '../../policy/tell-agent';
import { assess, type JudgeContext, pastBudget } from './assess';
import { expiryOf, isInView } from './cards';
import { endingOf, rulesOf } from './decision';
import {
  HALTED,
  NOT_DONE,
  NOT_RECORDED,
  REFUSED_BEFORE,
  REPLAY_FAILED,
  STALE,
  sharedEnding,
  TOO_MANY,
  UNCONFIRMED,
} from './endings';
import type { Ledger } from './ledger';
import type { Listener } from './listener';
import {
  type Ending,
  isUndecided,
  type PendingAction,
  type Proposal,
  type Revisable,
  sameAction,
  UNJUDGED,
} from './pending-action';
import type { PendingActions } from './pending-actions';
import type { Frame } from './ports';
import { alreadyRanAt, meetRefusal, noteRefusal } from './recent-actions';
import type { SecretKeeper } from './secret-keeper';

/** A page can be blocked for as long as a person takes over its dialog. Past this, it is given up. */
const SILENCE_BEYOND_EXPIRY_MS = 30_000;

export class Lifecycle {
  constructor(
    private readonly open: PendingActions,
    private readonly context: JudgeContext,
    private readonly ledger: Ledger,
    private readonly listener: Listener,
    private readonly secrets: SecretKeeper,
  ) {}

  /** `ending` ends the action unjudged. */
  propose(proposal: Proposal, ending?: Ending): void {
    if (this.open.get(proposal.id)) return;
    const { frame, session, request } = proposal;
    this.secrets.learnAgents(proposal.id, session.who.id, proposal.secrets);
    const pending: PendingAction = {
      ...proposal,
      phase: 'queued',
      classification: request?.classification ?? classify(proposal.action),
      because: UNJUDGED,
      proposedAt: Date.now(),
      revision: 0,
    };
    const waiting = this.open.all().filter((each) => each.session === session && isUndecided(each));
    this.open.add(pending);
    this.listener.proposed(pending);
    if (ending) return void this.end(pending, ending);
    if (waiting.length >= LIMITS.waitingPerSession) return void this.end(pending, TOO_MANY);

    this.open.enqueue(pending, () => assess(this.context, pending).outcome === 'asks');
    const [head] = this.open.inQueue(pending.queue);
    if (head === pending) return void this.weigh(pending);
    frame?.post({ type: 'queued', id: pending.id });
    if (head?.phase === 'asking') this.announce(pending);
    this.cardChanged(pending);
  }

  revise(pending: PendingAction, description: Revisable): void {
    const { sameAs, version, pastLimit, secrets } = description;
    const action = withEarlierText(description.action, pending.changes);
    this.secrets.learnAgents(pending.id, pending.session.who.id, secrets);
    const same =
      sameAs === pending.sameAs &&
      pastLimit === pending.pastLimit &&
      sameAction(action, pending.action);
    // Once an allow is being recorded, `run` names the version that was judged.
    if (!same && !isUndecided(pending)) return;
    pending.version = version;
    if (!same) {
      Object.assign(pending, {
        action,
        sameAs,
        pastLimit,
        secrets,
        classification: classify(action),
      });
      if (pending.announced) this.ledger.keepPending(pending);
      this.cardChanged(pending);
    }
    if (pending.phase === 'turn' || (pending.phase === 'asking' && !same)) this.weigh(pending);
  }

  begin(pending: PendingAction): void {
    if (pending.phase === 'running') pending.begun = true;
  }

  drop(pending: PendingAction): void {
    if (pending.phase === 'running') this.finish(pending, 'stale');
    else this.endEach([pending], STALE);
  }

  finish(pending: PendingAction, result: RunResult | 'aborted'): void {
    if (pending.phase !== 'running' || !pending.record) return;
    if (result === 'ran') this.close(pending, pending.record);
    else void this.end(pending, NOT_DONE[result]);
  }

  /** Resolves once the decision is stored, and rejects if it could not be. */
  async decide(
    id: string,
    revision: number,
    decision: Decision,
  ): Promise<'taken' | 'gone' | 'changed'> {
    const pending = this.open.get(id);
    if (!pending || !isUndecided(pending)) return 'gone';
    if (pending.phase !== 'asking' || !isInView(pending) || pending.revision !== revision)
      return 'changed';
    const ending = endingOf(decision, pending);
    this.secrets.learnAnswer(pending, ending.answer);
    const rules = rulesOf(decision, pending, this.open.together(pending));
    const overBudget = wasAllowed(ending.outcome) && pastBudget(this.context, pending);
    if (overBudget) return this.end(pending, overBudget).then(() => 'gone');

    let stored: Promise<boolean>;
    if (ending.reason !== undefined) {
      // The request gate knows a request's repeats better, and for longer.
      if (!pending.request) noteRefusal(pending, ending.reason);
      stored = this.end(pending, ending);
    } else {
      for (const follower of this.open.together(pending)) follower.granted = follower.action;
      stored = this.allow(
        pending,
        ending,
        rules && this.context.rulebook.add(rules.terms, 'card', rules.session),
      );
    }
    if (!(await stored))
      throw new Error('The decision could not be recorded, so the action was not done.');
    return 'taken';
  }

  /** Ends these actions, except any that has been sent `run`: that one stays allowed. */
  endEach(pendingActions: PendingAction[], ending: Ending): void {
    for (const pending of pendingActions) {
      if (pending.phase === 'recording') pending.overruled ??= ending;
      else if (isUndecided(pending)) void this.end(pending, ending);
    }
  }

  /** The cause takes a moment to learn. The tab's next document must not queue behind that. */
  frameGone(frame: Frame, cause: () => Promise<EndCause>): void {
    const own = this.open.all().filter((pending) => pending.frame === frame);
    const lost = own.filter(
      (pending) => isUndecided(pending) || (pending.phase === 'running' && !pending.begun),
    );
    for (const pending of lost) this.enter(pending, 'ending');
    for (const pending of lost) {
      this.withdrawEach(this.open.behind(pending));
      pending.queue = undefined;
    }
    // An action that has begun may be the very thing that made the page go.
    for (const pending of own) this.finish(pending, 'ran');
    if (lost.length === 0) return;
    void cause().then((cause) => {
      for (const pending of lost) void this.end(pending, { outcome: 'withdrawn', cause });
    });
  }

  /** For when rules, settings or halts have changed. A halt also ends what is queued or being recorded. */
  weighAgain(): void {
    const halted = this.open
      .all()
      .filter(({ session, request }) => this.context.halts.of(session) && !request?.isPersons);
    this.endEach(halted, HALTED);
    for (const pending of this.open.all()) if (pending.phase === 'asking') this.weigh(pending);
  }

  private weigh(pending: PendingAction): void {
    const assessment = assess(this.context, pending);
    // Not while it asks: longer text passes through a refused text as it is typed.
    const refusal =
      pending.phase !== 'asking' && assessment.outcome !== 'denied' && meetRefusal(pending);
    if (refusal) {
      pending.unrecorded = refusal.repeats > 1;
      void this.end(pending, { ...REFUSED_BEFORE, reason: refusal.reason });
    } else if (assessment.outcome === 'asks') this.ask(pending, assessment.because);
    else if (wasAllowed(assessment.outcome)) void this.allow(pending, assessment);
    else void this.end(pending, assessment);
  }

  private ask(pending: PendingAction, because: Because): void {
    const first = pending.phase !== 'asking';
    const changed = first || because.text !== pending.because.text;
    pending.askedAt ??= Date.now();
    Object.assign(pending, { because, granted: undefined, alreadyRanAt: alreadyRanAt(pending) });
    const expire = () => void this.end(pending, { outcome: 'expired', cause: 'no-answer' });
    this.enter(pending, 'asking', expire, expiryOf(pending, this.context.preferences) - Date.now());
    if (changed) this.cardChanged(pending);
    if (!first) return;
    pending.frame?.post({ type: 'waiting', id: pending.id });
    for (const each of [pending, ...this.open.behind(pending)]) this.announce(each);
    this.listener.asking(pending);
  }

  private announce(pending: PendingAction): void {
    if (pending.announced || !isUndecided(pending)) return;
    pending.announced = true;
    this.ledger.keepPending(pending);
    this.listener.waiting(pending);
  }

  /** Resolves to whether the allow was stored. `rule` is the storing of an "Always allow". */
  private async allow(
    pending: PendingAction,
    ending: Ending,
    rule?: Promise<unknown>,
  ): Promise<boolean> {
    pending.because = ending.because ?? pending.because;
    this.enter(pending, 'recording');
    try {
      pending.record = await this.ledger.recordAllow(pending, ending, rule);
    } catch {
      await this.end(pending, NOT_RECORDED);
      return false;
    }
    const { record } = pending;
    if (pending.overruled) await this.end(pending, pending.overruled);
    else if (pending.frame ?? pending.request) this.run(pending, record);
    else this.close(pending, record, ending.answer);
    return true;
  }

  private run(pending: PendingAction, record: ActionRecord): void {
    const { frame, request, id, version } = pending;
    this.enter(pending, 'running', () => this.end(pending, UNCONFIRMED), this.longestSilence());
    this.listener.running(pending, record);
    if (request) void request.send().then((sent) => this.finish(pending, sent ? 'ran' : 'aborted'));
    else if (!frame?.post({ type: 'run', id, version }))
      void this.end(pending, { outcome: 'withdrawn', cause: 'navigated' });
  }

  /** Resolves to whether the ending was stored. The agent is told either way. */
  private async end(pending: PendingAction, ending: Ending): Promise<boolean> {
    this.enter(pending, 'ending');
    const { record, stored } = await this.ledger.recordEnding(pending, ending);
    this.close(pending, record);
    return stored;
  }

  /** `answer` is the person's own, unmasked: it is meant for the agent, and is never stored. */
  private close(pending: PendingAction, record: ActionRecord, answer?: string): void {
    this.enter(pending, 'ending');
    const behind = this.open.behind(pending);
    this.open.remove(pending);
    this.ledger.noteEnded(pending, record);
    pending.frame?.post({ type: 'ended', id: pending.id, outcome: record.outcome });
    this.listener.ended(pending, record, tellAgent(this.secrets.forAgent(record, answer)));

    if (pending.frame && !wasAllowed(record.outcome)) this.withdrawEach(behind, record.reason);
    else if (!pending.frame && !pending.joined) {
      // The page gave up the request that the person allowed, and its retry is the same one.
      const retry =
        record.cause === 'aborted' && behind.find((each) => each.sameAs === pending.sameAs);
      if (retry && record.allowedAs) retry.granted = retry.action;
      for (const follower of behind) {
        const ending = sharedEnding(pending, record, follower);
        if (ending) this.endEach([follower], ending);
      }
    }
    const [next] = this.open.inQueue(pending.queue);
    if (next?.phase === 'queued') this.giveTurn(next);
  }

  /** They leave the queue at once, so that what the agent tries next does not fall with them. */
  private withdrawEach(behind: PendingAction[], reason?: string): void {
    for (const pending of behind) pending.queue = undefined;
    this.endEach(behind, {
      outcome: 'withdrawn',
      cause: 'earlier-step',
      ...(reason && { reason }),
    });
  }

  private giveTurn(pending: PendingAction): void {
    pending.joined = false;
    if (!pending.frame) return void this.weigh(pending);
    const giveUp = () => void this.end(pending, REPLAY_FAILED);
    this.enter(pending, 'turn', giveUp, this.longestSilence());
    pending.frame.post({ type: 'turn', id: pending.id });
  }

  private enter(
    pending: PendingAction,
    phase: PendingAction['phase'],
    onTimeout?: () => void,
    afterMs?: number,
  ): void {
    if (pending.phase !== phase) this.cardChanged(pending);
    pending.phase = phase;
    clearTimeout(pending.timer);
    pending.timer = onTimeout && setTimeout(onTimeout, afterMs);
  }

  /** A decision made on the card as it was no longer counts. */
  private cardChanged(pending: PendingAction): void {
    (this.open.shownWith(pending) ?? pending).revision++;
    if (pending.announced || pending.phase === 'asking') this.listener.changed();
  }

  private longestSilence(): number {
    return this.context.preferences.settings.expirySeconds * 1000 + SILENCE_BEYOND_EXPIRY_MS;
  }
}
