// Decides how each tool call goes: straight through, followed, or only after asking.

import { Failure } from '../host/failure';
import { described } from '../model/described';
import { SerialQueue } from '../model/serial-queue';
import { isSignIn } from '../policy/for-person';
import { SIGN_IN_DONE } from '../policy/tell-agent';
import type { Ended } from '../relay/api';
import { accountOf, BROWSER_GONE, lateAccountOf } from './account';
import { act, type Scene } from './act';
import { type ActionsByCall, isBlocked } from './call-actions';
import { listDecisions } from './decisions';
import type { WrapperProposal } from './keeper/channel';
import type { Link } from './keeper/link';
import { askingAction } from './own-tools';
import type { PersonWait } from './person-wait';
import { failed, joined, said, type ToolCall, type ToolResult } from './result';
import { type MaySave, planFor } from './servers/known';
import type { Act, KnownServer } from './servers/server';
import { toolProposal } from './tool-proposal';

/** A server goes on with a cancelled click for up to 5 s, and what it proposes must be withdrawn. */
const CANCEL_GRACE_MS = 6_000;

export interface SupervisorOptions {
  actions: ActionsByCall;
  link(): Promise<Pick<Link, 'call' | 'propose' | 'lost'>>;
  forward(call: ToolCall, signal: AbortSignal): Promise<ToolResult>;
  noticeStop(): Scene['stopOfServer'];
  /** The wrapped server was given the endpoint. */
  drivesBrowser: boolean;
  server(): KnownServer | undefined;
  maySave: MaySave;
  takenTab: PersonWait;
}

function lagging(signal: AbortSignal): AbortSignal {
  const late = new AbortController();
  signal.addEventListener('abort', () => setTimeout(() => late.abort(), CANCEL_GRACE_MS).unref());
  return late.signal;
}

export class Supervisor {
  private readonly acting = new SerialQueue();
  /** The last action that a person was asked about, and that was not done. */
  private setback?: Ended;

  constructor(private readonly options: SupervisorOptions) {}

  async call(call: ToolCall, signal: AbortSignal): Promise<ToolResult> {
    const result = await this.route(call, signal).catch((error) => {
      if (error instanceof Failure) return failed(error.message);
      throw error;
    });
    const late = signal.aborted ? [] : lateAccountOf(this.options.actions.takeLate());
    // It comes first, since a host cuts off the end of a long result.
    return late.length > 0 ? joined(...late, result) : result;
  }

  private async route(call: ToolCall, signal: AbortSignal): Promise<ToolResult> {
    if (call.name === 'list_decisions') {
      const barred = await this.barredByName(call, signal);
      return barred ? failed(barred.message) : listDecisions(await this.options.link());
    }
    const { takenTab } = this.options;
    const asking = askingAction(call);
    if (asking) {
      const barred = await this.barredByName(call, signal);
      if (barred) return failed(barred.message);
      const ended = await this.propose(
        described(() => askingAction(call) ?? asking),
        signal,
      );
      // The person has closed the card, or outlasted it, and still has the tab.
      if (isSignIn(asking) && ended.record.outcome === 'expired' && takenTab.isOpen)
        return takenTab.over(signal).then(() => said(SIGN_IN_DONE));
      return isBlocked(ended) ? failed(ended.message) : said(ended.message);
    }
    const { drivesBrowser, maySave } = this.options;
    const server = drivesBrowser ? this.options.server() : undefined;
    const plan = server && planFor(server, call, maySave);
    if (plan?.type === 'read') {
      const barred = await this.barredByName(call, signal);
      return barred ? failed(barred.message) : this.read(call, signal);
    }
    const work = async () => {
      if (!plan) return this.ask(call, signal);
      const barred = await this.barredByName(call, signal);
      return barred ? this.notRun(barred) : this.act(call, signal, plan, server);
    };
    // One tool of an unknown server may need another to finish, so those do not take turns.
    return server ? this.inTurn(signal, work) : work();
  }

  /** Calls that act keep their order, and those behind an action that is not done assumed it. */
  private inTurn(signal: AbortSignal, work: () => Promise<ToolResult>): Promise<ToolResult> {
    const before = this.setback;
    return this.acting.run(() => {
      signal.throwIfAborted();
      if (!this.setback || this.setback === before) return work();
      return failed(
        `Withdrawn: this call was not run, because it waited behind one that was not done. That one ended so:\n${this.setback.message}`,
      );
    });
  }

  private async propose(proposal: WrapperProposal, signal: AbortSignal): Promise<Ended> {
    const link = await this.options.link();
    this.options.actions.willPropose(proposal.action);
    const ended = await link.propose('propose', proposal, signal);
    if (!ended) throw new Failure(BROWSER_GONE);
    return ended;
  }

  /** A tool that the gate sees through is itself judged only when a deny or ask rule names it. */
  private async barredByName(call: ToolCall, signal: AbortSignal): Promise<Ended | undefined> {
    const link = await this.options.link();
    const proposal = toolProposal(call);
    this.options.actions.willPropose(proposal.action);
    const ended = await link.propose('proposeIfRestricted', proposal, signal);
    if (link.lost) throw new Failure(BROWSER_GONE);
    return ended && isBlocked(ended) ? ended : undefined;
  }

  private notRun(ended: Ended): ToolResult {
    if (['refused', 'expired'].includes(ended.record.outcome)) this.setback = ended;
    return failed(ended.message);
  }

  private async ask(call: ToolCall, signal: AbortSignal): Promise<ToolResult> {
    const ended = await this.propose(toolProposal(call), signal);
    if (isBlocked(ended)) return this.notRun(ended);
    if (!this.options.drivesBrowser) return this.options.forward(call, signal);

    // Its code may read the page after each action, so here the relay makes it wait.
    const link = await this.options.link();
    await link.call('setPausing', true);
    try {
      return await this.act(call, signal, { type: 'act' });
    } finally {
      if (this.options.server()) await link.call('setPausing', false);
    }
  }

  private act(call: ToolCall, signal: AbortSignal, plan: Act, server?: KnownServer) {
    const sending = server ? lagging(signal) : signal;
    return this.followed(false, signal, sending, async (scene) => {
      const result = await act({ ...scene, server }, call, plan);
      const { waited, ended } = scene.callActions;
      if (waited.length > 0) this.setback = ended.find(isBlocked) ?? this.setback;
      return result;
    });
  }

  private read(call: ToolCall, signal: AbortSignal): Promise<ToolResult> {
    return this.followed(true, signal, signal, async ({ link, callActions, send }) => {
      const result = await send(call);
      const asksToStay = [...callActions.open.values()].some(({ kind }) => kind === 'dialog');
      if (asksToStay) await link.call('settled');
      // A server that has lost the browser can say so before the keeper does.
      else if (result.isError) await link.call('ping');
      if (link.lost) return failed(BROWSER_GONE);
      return callActions.blocked ? accountOf(callActions) : result;
    });
  }

  private async followed(
    reads: boolean,
    signal: AbortSignal,
    sending: AbortSignal,
    work: (scene: Scene) => Promise<ToolResult>,
  ): Promise<ToolResult> {
    const { actions, forward, noticeStop, takenTab } = this.options;
    // The server would run out of time, since it looks at every tab after each call.
    await takenTab.over(signal);
    const link = await this.options.link();
    signal.throwIfAborted();
    return actions.follow(reads, async (callActions) => {
      const withdraw = () => {
        if (!signal.aborted || (reads && callActions.open.size === 0)) return;
        link.call('withdrawAll').catch(() => undefined);
      };
      callActions.onWaiting = withdraw;
      signal.addEventListener('abort', withdraw);
      try {
        const send = (call: ToolCall) => forward(call, sending);
        return await work({ link, callActions, signal, send, stopOfServer: noticeStop() });
      } finally {
        signal.removeEventListener('abort', withdraw);
      }
    });
  }
}
