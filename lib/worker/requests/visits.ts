// The addresses that agents open. Most only leave a record; the others become actions.
import type { ActionOf } from '../../model/action';
import type { ActionRecord } from '../../model/record';
import { addressIn } from '../../policy/carried/outgoing';
import type { PrivateText } from '../../policy/carried/private-text';
import { classify } from '../../policy/classify';
import { leadsToCommand } from '../../policy/requests/decide';
import { describeOpening, openingOf } from '../../policy/requests/opening';
import { readRequest } from '../../policy/requests/read-request';
import type { TabHistory } from '../../policy/requests/tab-history';
import { passAsVisit } from '../core/assess';
import { unawaited } from '../core/background-work';
import type { Gatekeeper } from '../core/gatekeeper';
import { recordOf } from '../core/pending-action';
import type { Store } from '../core/ports';
import type { LiveSession } from '../core/sessions';
import type { Held, RequestActions } from './request-actions';

const withoutFragment = (url = '') => url.split('#')[0];

export class Visits {
  onVisited: (session: LiveSession, record: ActionRecord) => void = () => {};

  constructor(
    private readonly gate: () => Gatekeeper,
    private readonly store: Pick<Store, 'addRecord'>,
    private readonly actions: RequestActions,
    private readonly text: PrivateText,
  ) {}

  /** Undefined if it is rather a request of the action before it. */
  admit(
    id: string,
    held: Held,
    history: TabHistory,
    session: LiveSession,
  ): boolean | Promise<boolean> | undefined {
    const address = addressIn(held.request);
    const { lastStep, opening } = history;
    const wasJudged = lastStep?.by === 'visit' && lastStep.url === address && opening === address;
    if (wasJudged && !held.request.isRedirect) return true;

    const action = describeOpening(held.request, history, this.text);
    const read = () => readRequest(held.request, held.place, history);
    if (action.by === 'page' && !action.carries && leadsToCommand(read(), history))
      return undefined;
    if (action.by === 'agent') this.text.noteComposed(address);
    history.opening = address;
    if (this.pass(action, session)) return true;

    const at = Date.now();
    const classification = classify(action);
    const hasLeft = !this.gate().sessions.get(session.who.id);
    if (hasLeft && classification.effect === 'read') return true;
    return this.actions.propose(
      { id, held, request: read(), session, isPersons: false, at },
      {
        cause: { by: 'visit', id, at },
        action,
        classification,
        ending: hasLeft ? { outcome: 'withdrawn', cause: 'agent-left' } : undefined,
      },
    );
  }

  /** A service worker or the back/forward cache can bring a document with no request. */
  arrived(url: string, history: TabHistory, session: LiveSession): void {
    if (/^https?:/.test(url) && withoutFragment(url) !== withoutFragment(history.opening))
      this.pass(openingOf(url, 'page'), session);
  }

  /** Whether it only opens a page. Nothing waits for its record. */
  private pass(action: ActionOf<'navigate'>, session: LiveSession): boolean {
    const gate = this.gate();
    const classification = classify(action);
    const because = passAsVisit(gate, session, { action, classification });
    if (!because) return false;
    if (!gate.sessions.get(session.who.id)) return true;
    const facts = {
      id: crypto.randomUUID(),
      proposedAt: Date.now(),
      action,
      classification,
      because,
    };
    const record = recordOf(facts, gate.preferences.identify(session), {
      outcome: 'allowed-by-rule',
    });
    unawaited(this.store.addRecord(record));
    this.onVisited(session, record);
    return true;
  }
}
