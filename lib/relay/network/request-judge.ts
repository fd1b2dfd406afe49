import { randomUUID } from 'node:crypto';
import type { Place } from '../../model/action';
import { parseUrl } from '../../model/plain-data';
import type { HeldRequest } from '../../model/request';
import { isCommand } from '../../policy/effects/address';
import { placeAt } from '../actions/describe';
import type { ActingSession, TrackedAction } from '../actions/tracked-action';
import type { TrackedActions } from '../actions/tracked-actions';
import type { WorkerLink } from '../actions/worker-link';
import type { Answer, Reply } from '../cdp/command';
import type { Tab } from '../tabs/tab';

export interface RequestToJudge {
  /** Absent for a tab that no agent has attached to. */
  tab: Tab | undefined;
  /** Whose it is, if not the tab's driver's. */
  session?: ActingSession;
  /** The tab's id, or else the frame's. */
  tabId: string;
  place: Place;
  request: HeldRequest;
  /** Lets it leave. Resolves to false if the page has given it up. */
  send(): Promise<boolean>;
  /** It has become an action, and will take as long as a person does. */
  onWait?(): void;
  signal?: AbortSignal;
}

const NOT_LOADED = 'The address was not loaded, because the gate did not allow it.';

/** Reading does not depend on the gate, but only the gate could say what a query takes to another site. */
const needsNoGate = (url: string, from?: Place) =>
  !isCommand(url) && (!/[?#]/.test(url) || parseUrl(url)?.origin === from?.origin);

/** Puts a held request to the worker, and ties the answer to the agent's call. */
export class RequestJudge {
  /** The origins whose pages may have kept a request that was not allowed. */
  readonly keeping = new Set<string>();

  constructor(
    private readonly worker: Pick<WorkerLink, 'ask' | 'call' | 'isUp' | 'answers'>,
    private readonly actions: TrackedActions,
  ) {}

  /** So that the worker learns a page's polls before any agent acts there. */
  noteUnheld(tab: Tab, place: Place, request: HeldRequest): void {
    void this.worker.call({ type: 'request', tab: tab.id, place, request });
  }

  /** Withdraws the requests that wait in a tab which has gone. */
  noteClosed(tab: string): void {
    void this.worker.call({ type: 'tab', tab, event: { type: 'closed' } });
  }

  /** Resolves to whether it left. */
  async judge(question: RequestToJudge): Promise<boolean> {
    const { tab, tabId, place, request, send, onWait, signal } = question;
    const { worker, actions } = this;
    const session = question.session ?? tab?.actor;
    let hasLeft = false;
    const tracked = actions.request(session, tab, async () => {
      hasLeft = await send();
      return hasLeft;
    });
    tab?.actor?.onRequest(tracked, tab, request.via === 'document');

    if (!worker.answers) await worker.isUp();
    const call = {
      type: 'request',
      id: tracked.id,
      tab: tabId,
      session: session?.id,
      place,
      request,
    } as const;
    const { answer } = (await worker.ask(call)) ?? {
      answer: (request.method === 'GET' && needsNoGate(request.url, place)) || undefined,
    };
    if (typeof answer === 'boolean') {
      actions.pass(tracked);
      return answer && send();
    }
    if (answer !== 'action') actions.interrupt(tracked.id);
    if (!tracked.ended) onWait?.();
    await this.ending(tracked, signal);
    if (!hasLeft && request.method !== 'GET') this.keeping.add(place.origin);
    return hasLeft;
  }

  /**
   * Gives the rejection, if there is one. The command is judged and not its request, since a service worker
   * may answer that, and a new fragment makes none.
   */
  async judgeOpening(
    session: ActingSession,
    address: string,
    tab?: Tab,
  ): Promise<string | undefined> {
    const { worker, actions } = this;
    const url = parseUrl(address)?.href;
    if (!url?.startsWith('http')) return undefined;
    const tracked = Object.assign(
      actions.request(session, tab, async () => true),
      { quiet: false },
    );
    if (!worker.answers) await worker.isUp();
    const taken = await worker.ask({
      type: 'request',
      id: tracked.id,
      // What the tab's page does meanwhile must not withdraw it.
      tab: `opening in ${tab?.id ?? session.id}`,
      session: session.id,
      place: placeAt(url),
      request: { method: 'GET', url, via: 'document', isCommand: true },
    });
    if (taken ? taken.answer === true : needsNoGate(url)) actions.pass(tracked);
    else if (taken?.answer !== 'action') actions.interrupt(tracked.id);
    if (tracked.ended) return tracked.rejection;
    const [rejection] = await Promise.all([
      actions.rejectionOf([tracked]),
      this.ending(tracked, tab?.lifetime),
    ]);
    return rejection;
  }

  /** A client has the browser fetch an address, with its cookies and past every interception. */
  async judgeLoad(
    session: ActingSession,
    tab: Tab | undefined,
    url: string,
    load: () => Promise<Reply>,
  ): Promise<Answer> {
    // No document makes it, and of a tab that it does not know the worker assumes an agent's script.
    const tabId = randomUUID();
    let loading: Promise<Reply> | undefined;
    await this.judge({
      tab: undefined,
      session,
      tabId,
      place: tab?.place ?? placeAt(url),
      request: { method: 'GET', url, via: 'fetch', headers: {} },
      async send() {
        loading = load();
        return true;
      },
    });
    this.noteClosed(tabId);
    return loading ?? NOT_LOADED;
  }

  private async ending(tracked: TrackedAction, signal?: AbortSignal): Promise<void> {
    const { actions } = this;
    const hasEnded = () => Boolean(tracked.ended);
    if (await actions.changes.until(hasEnded, { signal })) return;
    await actions.withdraw(tracked, 'aborted');
    await actions.expectEnd([tracked]);
  }
}
