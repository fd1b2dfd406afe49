import type { CdpSession, Chrome, ChromeEvent } from '../cdp/chrome';
import { type Command, failure, type Reply, stringIn } from '../cdp/command';
import { onEnd } from '../cdp/waiting';
import type { Attachment } from '../hiding/attachment';
import type { Agent, TargetInfo, Targets } from '../hiding/targets';
import type { Privacy } from '../hiding/view';
import type { Tab } from '../tabs/tab';
import type { Tabs } from '../tabs/tabs';
import { Downloads, type Source } from './downloads';
import { HeldEvents } from './held-events';
import type { TakeOvers } from './take-overs';

/** A tab that came to the front would get the rest of a password, and a trace covers other tabs. */
const REACHES_ANY_TAB = new Set(['Page.bringToFront', 'Target.activateTarget', 'Tracing.start']);

export interface PersonParts {
  chrome: Chrome;
  targets: Targets;
  tabs: Pick<Tabs, 'of' | 'holding'>;
  taken: TakeOvers;
}

/** Keeps one client out of what is the person's: a taken tab, and their dialogs, file pickers and downloads. */
export class BesidePerson implements Privacy<Tab> {
  private readonly held: HeldEvents;
  private readonly downloads: Downloads;
  private readonly tracing = new Set<CdpSession>();
  private readonly showingDialog = new WeakSet<Attachment>();
  private readonly pickerWishes = new WeakMap<Attachment, Command['params']>();

  constructor(
    private readonly parts: PersonParts,
    private readonly agent: Agent,
    /** The client's own CDP session on the browser. */
    private readonly onBrowser: CdpSession,
    private readonly lifetime: AbortSignal,
  ) {
    this.held = new HeldEvents(parts.chrome);
    this.downloads = new Downloads(parts.chrome);
    parts.taken.on('changed', this.onTakenChanged);
    onEnd(lifetime, () => parts.taken.off('changed', this.onTakenChanged));
  }

  isTaken(info: TargetInfo): boolean {
    return this.parts.taken.has(info);
  }

  /** Nothing if the command may go now. Resolves to false if the client has left meanwhile. */
  awaitDone(command: Command, attachment: Attachment<Tab>): Promise<boolean> | undefined {
    const isFree = () => !this.mustWait(command, attachment);
    return isFree() ? undefined : this.parts.taken.changes.until(isFree, { signal: this.lifetime });
  }

  /** The reply to a command that must not reach Chrome as it is. */
  answer(command: Command, attachment: Attachment<Tab>): Promise<Reply> | Reply | undefined {
    const { method, params } = command;
    const { tab } = attachment;
    if (this.mustWait(command, attachment)) return failure('The user has taken over this tab.');
    if (this.held.isOfPersonsRequest(params))
      return failure('No resource with given identifier found');
    if (method.endsWith('.setDownloadBehavior'))
      return this.downloads.setBehavior(command, this.onBrowser);
    if (method === 'Page.setInterceptFileChooserDialog' && tab)
      return this.interceptPickers(command, attachment, tab);
    if (method === 'Tracing.start') this.tracing.add(attachment.cdpSession);
    if (method === 'Target.createTarget' && !this.parts.taken.isEmpty) params.background = true;
    return undefined;
  }

  admits(
    attachment: Attachment<Tab>,
    event: ChromeEvent,
    deliver: () => void,
  ): boolean | Promise<unknown> {
    const { method, params } = event;
    if (this.held.isOfPersonsRequest(params)) return false;
    if (method === 'Page.javascriptDialogOpening') {
      const isAgents = !attachment.tab?.turn.isPersons && !this.isTakenId(attachment.targetId);
      if (isAgents) this.showingDialog.add(attachment);
      return isAgents;
    }
    if (method === 'Page.javascriptDialogClosed' && !this.showingDialog.has(attachment))
      return false;
    if (/^(Browser|Page)\.download/.test(method))
      return this.downloads.admits(event, (frameId) => this.sourceOf(frameId));

    const targetId =
      method === 'Target.targetInfoChanged' ? params.targetInfo.targetId : attachment.targetId;
    if (this.isTakenId(targetId) || (!attachment.tab && this.isOutOfSight(event))) {
      this.held.hold({ targetId, attachment, event, deliver });
      return false;
    }
    if (method === 'Page.javascriptDialogClosed') this.showingDialog.delete(attachment);
    return true;
  }

  private readonly onTakenChanged = (): void => {
    this.held.deliver((id) => this.isTakenId(id));
    if (this.parts.taken.isEmpty) return;
    for (const cdpSession of this.tracing) void this.parts.chrome.send(cdpSession, 'Tracing.end');
    this.tracing.clear();
  };

  private isTakenId(targetId: string | undefined): boolean {
    const { taken, targets } = this.parts;
    return !taken.isEmpty && taken.has(targets.get(targetId ?? ''));
  }

  private mustWait({ method, params }: Command, { targetId }: Attachment<Tab>): boolean {
    if (this.parts.taken.isEmpty) return false;
    return (
      REACHES_ANY_TAB.has(method) ||
      [targetId, stringIn(params, 'targetId')].some((id) => this.isTakenId(id))
    );
  }

  private tabWith(frameId: string): Tab | undefined {
    return this.parts.tabs.of(frameId) ?? this.parts.tabs.holding(frameId);
  }

  /** The target that holds this frame, if the agent may see it now. */
  private visibleWith(frameId: string): TargetInfo | undefined {
    const { targets } = this.parts;
    const info = targets.get(frameId) ?? targets.get(this.tabWith(frameId)?.id ?? '');
    return info && !targets.isHidden(info, this.agent) && !this.isTaken(info) ? info : undefined;
  }

  /** Interception on the browser's CDP session meets the requests of every tab. */
  private isOutOfSight({ method, params }: ChromeEvent): boolean {
    const isPaused = method === 'Fetch.requestPaused' || method === 'Fetch.authRequired';
    return isPaused && !this.visibleWith(params.frameId);
  }

  private sourceOf(frameId: string): Source | undefined {
    const tab = this.tabWith(frameId);
    const isAgents = tab && !tab.turn.isPersons && tab.driver?.agent === this.agent;
    const info = isAgents ? this.visibleWith(frameId) : undefined;
    return (
      tab && info && { context: info.browserContextId, isSurelyAgents: tab.turn.agentHasJustActed }
    );
  }

  /** While a client intercepts them, the person's click on a file input would open nothing. */
  private interceptPickers(
    { method, params }: Command,
    attachment: Attachment<Tab>,
    tab: Tab,
  ): Promise<Reply> {
    const apply = () => {
      const wish = tab.turn.isPersons ? { enabled: false } : this.pickerWishes.get(attachment);
      return this.parts.chrome.forward(attachment.cdpSession, method, wish);
    };
    if (!this.pickerWishes.has(attachment)) {
      const follow = () =>
        void apply().then(({ error }) => error && tab.turn.off('passed', follow));
      tab.turn.on('passed', follow);
    }
    this.pickerWishes.set(attachment, params);
    return apply();
  }
}
