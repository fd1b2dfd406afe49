import type { Call } from '../actions/own-actions';
import type { Answer } from '../cdp/command';
import type { Adapter } from '../clients/adapter';
import { sourceOf } from '../clients/script-source';
import type { Attachment } from '../hiding/attachment';
import type { AgentTabs } from '../network/agent-tabs';
import type { BegunRequests } from '../network/begun-requests';
import { causeOfScript } from '../network/command-causes';
import type { ReadingForwarder } from '../network/readings';
import type { Tab } from '../tabs/tab';
import type { AgentSession } from './session';

export interface ScriptParts {
  agentTabs: Pick<AgentTabs, 'touch'>;
  begun: BegunRequests;
  readings: Pick<ReadingForwarder, 'noteResult'>;
}

/** Runs a client's script, and answers once all that it caused has been decided. */
export class ScriptRunner {
  constructor(
    private readonly parts: ScriptParts,
    private readonly session: AgentSession,
    private readonly adapter: Adapter,
  ) {}

  async run(
    { command, forward }: Call,
    tab: Tab,
    { worlds, answers, targetId }: Attachment<Tab>,
  ): Promise<Answer> {
    if (!tab.isReady) await tab.ready;
    // A frame takes a script in another world than the main one for its driver's.
    const telling = tab.driveBy(this.session);
    if (telling) await telling;
    const source = sourceOf(command);
    if (this.adapter.needsFrames?.(source)) tab.keepDrawn();
    const code = this.adapter.callersCode?.(command, worlds.isInHelperWorld(command)) ?? source;
    const cause = this.session.isLooking ? undefined : causeOfScript(command, code);
    if (cause) this.parts.agentTabs.touch(tab, this.session, cause);
    const attached = cause?.type === 'script' && (tab.attachedTo(targetId) ?? tab.top);
    const send = async () => {
      const reply = await forward();
      if (attached) this.parts.readings.noteResult(tab, reply);
      answers.hold(command.id, worlds.of(command));
      if (this.adapter.endsFill?.(source, reply)) await (await tab.arm(this.session)).disarm(true);
      return reply;
    };
    const mayChange = Boolean(attached || this.adapter.awaitsCallersCode?.(source));
    return this.session.scripts.run(tab, mayChange, () =>
      attached ? this.parts.begun.ofScript(tab, attached, send) : send(),
    );
  }
}
