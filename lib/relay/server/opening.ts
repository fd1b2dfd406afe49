import { z } from '../../model/zod';
import type { Call } from '../actions/own-actions';
import { type Answer, type Reply, stringIn } from '../cdp/command';
import type { Targets } from '../hiding/targets';
import type { AgentTabs } from '../network/agent-tabs';
import type { BegunRequests } from '../network/begun-requests';
import { visitTo } from '../network/command-causes';
import type { RequestJudge } from '../network/request-judge';
import type { Requests } from '../network/requests';
import type { SharedTabs } from '../person/shared-tabs';
import type { Tab } from '../tabs/tab';
import type { AgentSession } from './session';

const NewTarget = z.object({ targetId: z.string() });

export interface OpeningParts {
  targets: Targets;
  shared: Pick<SharedTabs, 'opening'> | undefined;
  agentTabs: Pick<AgentTabs, 'touch'>;
  begun: BegunRequests;
  judge: Pick<RequestJudge, 'judgeOpening'>;
  requests: Pick<Requests, 'whileOpening'>;
}

/** A client's commands that open a tab or an address. */
export class Opening {
  constructor(
    private readonly parts: OpeningParts,
    private readonly session: AgentSession,
  ) {}

  async createTarget(call: Call): Promise<Answer> {
    const { judge, requests } = this.parts;
    const url = stringIn(call.command.params, 'url') ?? '';
    const rejection = /^\s*about:/.test(url)
      ? undefined
      : await judge.judgeOpening(this.session, url);
    return rejection ?? requests.whileOpening(this.openTab(call.forward, url));
  }

  private async openTab(forward: Call['forward'], url: string): Promise<Reply> {
    const reply = await (this.parts.shared?.opening(this.session.agent, forward()) ?? forward());
    const info = this.parts.targets.get(NewTarget.safeParse(reply.result).data?.targetId ?? '');
    const tab = info && (await this.session.cover(info));
    if (tab) this.parts.agentTabs.touch(tab, this.session, visitTo(url));
    this.session.currentTab = tab ?? this.session.currentTab;
    return reply;
  }

  async navigate({ command, forward }: Call, tab: Tab): Promise<Answer> {
    const { session } = this;
    const { judge, begun } = this.parts;
    const url = command.method === 'Page.navigate' && stringIn(command.params, 'url');
    const rejection = url && (await judge.judgeOpening(session, url, tab));
    if (rejection) return rejection;
    const reply = await (url === false ? begun.ofNavigation(tab, forward) : forward());
    return (await session.requests.awaitIn(tab, 'documents')) ?? reply;
  }
}
