import { CLOSED_TABS } from '../../model/limits';
import { type ActionRecord, mayHaveRun, wasAllowed } from '../../model/record';
import type { TabEvent } from '../../model/request';
import { confirms, openStep } from '../../policy/requests/confirmation';
import { withEarlierText } from '../../policy/requests/earlier-text';
import { TabHistory } from '../../policy/requests/tab-history';
import { type PendingAction, tabOf } from '../core/pending-action';
import type { TabKey } from '../core/ports';

/** The history of each tab whose requests are held. */
export class HeldTabs {
  private readonly histories = new Map<TabKey, TabHistory>();
  private readonly sessions = new Map<TabKey, string>();
  /** Oldest first. The relay also holds what a page sends as its tab closes. */
  private readonly closed = new Set<TabKey>();
  private readonly lastActedIn = new WeakMap<PendingAction['session'], TabHistory>();

  get(tab: TabKey): TabHistory | undefined {
    return this.histories.get(tab);
  }

  /** The id of the session that last did something there. */
  sessionOf(tab: TabKey): string | undefined {
    return this.sessions.get(tab);
  }

  /** A tab that an agent drives, and of which nothing is known, may be acting on any script. */
  assume(tab: TabKey, session?: string): TabHistory {
    if (session) this.sessions.set(tab, session);
    const known = this.histories.get(tab);
    if (known) return known;
    const history = new TabHistory();
    if (!session) return history;
    history.note({ type: 'script' }, crypto.randomUUID(), 0);
    this.histories.set(tab, history);
    return history;
  }

  note(tab: TabKey, event: TabEvent, session?: string): void {
    if (event.type === 'closed') return void this.close(tab);
    if (session) this.sessions.set(tab, session);
    if (event.type === 'opened')
      return void this.histories.set(tab, this.assume(event.opener, session).fork());
    // A frame also reports input where no request is held, and a new worker cannot tell whose a document was.
    const begins = typeof tab === 'number' ? /visit|reload/ : /visit|reload|script|person/;
    if (!this.histories.has(tab) && begins.test(event.type))
      this.histories.set(tab, new TabHistory());
    this.histories.get(tab)?.note(event, crypto.randomUUID(), Date.now());
  }

  proposed(pending: PendingAction): void {
    if (pending.request) return;
    const history = this.of(pending);
    history?.noteProposal(Date.now());
    pending.changes = history?.changes;
    pending.action = withEarlierText(pending.action, pending.changes);
    // The relay names no tab for a dialog, which comes while the action that opened it runs.
    const isDialog = pending.action.kind === 'dialog';
    const around = isDialog ? this.lastActedIn.get(pending.session) : history;
    const step = around && openStep(around);
    if (!isDialog || step?.endedAt === undefined) pending.follows = step;
  }

  running(pending: PendingAction, { outcome, because }: ActionRecord): void {
    const { id, action, classification, session, relayTab } = pending;
    const history =
      relayTab === undefined ? this.of(pending) : this.assume(relayTab, session.who.id);
    // The action shows a secret masked, so its text comes by itself.
    const [typed] = (action.kind === 'type' && pending.secrets) || [];
    if (typed) history?.noteSecret(typed.text, typed.kind);
    const at = Date.now();
    const by = because.tried ? 'tried' : 'allowed';
    if (history) this.lastActedIn.set(session, history);
    // The two presses are one step, and cover one request between them.
    const { follows } = pending;
    const isAnswer = because.confirms || (follows && confirms(follows, action, classification, at));
    const step = isAnswer ? follows : undefined;
    if (step) step.isSpent = true;
    const saysLittle = step && classification.effect !== step.classification.effect;
    history?.noteRun({
      by,
      id,
      action,
      classification: saysLittle ? step.classification : classification,
      byPerson: outcome === 'allowed' || !!because.confirms,
      isInBatch: !!because.permit && !because.permit.exact,
      isConfirmed: !!because.confirms,
      at,
    });
  }

  ended(pending: PendingAction, record: ActionRecord): void {
    // A page gets one question answered, and none once the agent has gone on.
    if (pending.follows) pending.follows.isConfirmed = true;
    this.of(pending)?.noteEnd(
      pending.id,
      wasAllowed(record.outcome) || mayHaveRun(record),
      Date.now(),
    );
  }

  forget(tab: TabKey): void {
    this.histories.delete(tab);
    this.sessions.delete(tab);
    this.closed.delete(tab);
  }

  private close(tab: TabKey): void {
    if (typeof tab === 'number' || !this.histories.has(tab)) return void this.forget(tab);
    this.closed.add(tab);
    for (const old of [...this.closed].slice(0, -CLOSED_TABS)) this.forget(old);
  }

  private of(pending: PendingAction): TabHistory | undefined {
    return this.histories.get(tabOf(pending) ?? '');
  }
}
