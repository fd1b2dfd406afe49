import type { Protocol } from 'devtools-protocol';
import { NOWHERE } from '../../model/action';
import type { Command } from '../cdp/command';
import type { Override } from '../hiding/overrides';
import { credentialsAction, toolAction } from './describe';
import type { ActingSession, ActionTab, TrackedAction } from './tracked-action';
import type { RelayProposal, TrackedActions } from './tracked-actions';

interface OverridingSession extends ActingSession {
  onRequest(tracked: TrackedAction, tab: ActionTab, isDocument: boolean): void;
}

interface Occasion {
  command: Command;
  tab: ActionTab | undefined;
  /** The paused request that the command answers. */
  paused: Protocol.Fetch.RequestPausedEvent | undefined;
}

/** Judges one session's changes to what the browser sends or trusts. */
export class AllowedOverrides {
  /** The settings that were allowed, or that still wait. */
  private readonly settings = new Map<string, Promise<string | undefined>>();

  constructor(
    private readonly actions: Pick<TrackedActions, 'propose' | 'rejectionOf'>,
    private readonly session: OverridingSession,
  ) {}

  /** Gives what to tell the agent if it may not. */
  async judge(override: Override, occasion: Occasion): Promise<string | undefined> {
    if (override.isSetting) return this.judgeSetting(override, occasion);
    const { changes, cookies = [] } = override;
    const { command, tab } = occasion;
    const request = occasion.paused?.request;
    const ask = (action: RelayProposal['action']) =>
      this.ask({ action, exact: command.params }, occasion, tab);
    const sites = request ? [request.url] : [];
    const rejection =
      cookies.length && (await ask(credentialsAction('write', sites, cookies, NOWHERE)));
    if (rejection || !Object.keys(changes).length) return rejection || undefined;
    const shown = { request: request && `${request.method} ${request.url}`, ...changes };
    return ask(toolAction(command.method, shown, NOWHERE));
  }

  private judgeSetting({ changes }: Override, occasion: Occasion): Promise<string | undefined> {
    const { method } = occasion.command;
    const key = JSON.stringify([method, changes]);
    const known = this.settings.get(key);
    if (known) return known;
    const action = toolAction(method, changes, NOWHERE);
    const verdict = this.ask({ action, exact: changes }, occasion);
    this.settings.set(key, verdict);
    void verdict.then((rejection) => rejection && this.settings.delete(key));
    return verdict;
  }

  /** `endsWith` is the tab whose navigation withdraws it. */
  private ask(proposal: RelayProposal, { tab, paused }: Occasion, endsWith?: ActionTab) {
    const { actions, session } = this;
    const { tracked } = actions.propose(session, 'relay', proposal, endsWith);
    // Clients swallow an error on their answer to a paused request, so another call carries it.
    if (tab && paused) session.onRequest(tracked, tab, paused.resourceType === 'Document');
    return actions.rejectionOf([tracked]);
  }
}
